file(GLOB cliSources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(casement-cli ${cliSources})
target_link_libraries(casement-cli PRIVATE casement-core)
target_compile_definitions(casement-cli PRIVATE CASEMENT_VERSION="${PROJECT_VERSION}")
