file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(casement-ui STATIC ${sources})
set_target_properties(casement-ui PROPERTIES AUTOMOC ON)
target_link_libraries(casement-ui PUBLIC casement-core Qt6::Concurrent Qt6::Widgets Qt6::Svg)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(casement-ui resources BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
set_source_files_properties(window/aboutdialog.cpp PROPERTIES COMPILE_DEFINITIONS CASEMENT_VERSION="${PROJECT_VERSION}")
