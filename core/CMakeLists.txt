file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(casement-core STATIC ${sources})
target_include_directories(casement-core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(casement-core PUBLIC Qt6::Core Qt6::Network Arrow::arrow_shared Parquet::parquet_shared
                      PkgConfig::Libraries FastFloat::fast_float ${AwsCore} ${Orc} ${ReadStat})
if(NOT MSVC)
    # Their plain loops are worth vectorising.
    set_source_files_properties(expr/arithmetic.cpp expr/comparison.cpp expr/filter.cpp query/columnkeys.cpp
                                query/groups.cpp query/rowkeys.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()
# Arrow's headers use "signals" as a name.
target_compile_definitions(casement-core PUBLIC QT_NO_KEYWORDS)
