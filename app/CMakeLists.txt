add_compile_definitions(CASEMENT_VERSION="${PROJECT_VERSION}")

add_executable(casement window/main.cpp)
target_link_libraries(casement PRIVATE casement-ui)

file(GLOB cliSources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(casement-cli ${cliSources})
target_link_libraries(casement-cli PRIVATE casement-core)
