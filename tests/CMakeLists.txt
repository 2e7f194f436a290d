add_library(casement-test-driver STATIC ui/driver.cpp)
target_link_libraries(casement-test-driver PUBLIC casement-ui Qt6::Test)

add_executable(bench-ui bench/ui.cpp)
target_link_libraries(bench-ui PRIVATE casement-test-driver)

if(NOT MSVC)
    # Test code gains nothing from the optimiser, which doubles its build time.
    add_compile_options(-O0)
endif()

file(GLOB supportSources CONFIGURE_DEPENDS support/*.cpp)
add_library(casement-test-support STATIC ${supportSources})
target_link_libraries(casement-test-support PUBLIC casement-core Qt6::Test)
target_compile_definitions(casement-test-support PUBLIC CASEMENT_SOURCE="${PROJECT_SOURCE_DIR}"
                           CASEMENT_CLI="$<TARGET_FILE:casement-cli>")
add_dependencies(casement-test-support casement-cli)

# Each *test.cpp is a program, named like its path: core/csv/casestest.cpp is core-csv-cases.
file(GLOB_RECURSE testSources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *test.cpp)
foreach(source ${testSources})
    string(REGEX REPLACE "test\\.cpp$" "" name ${source})
    string(REPLACE "/" "-" name ${name})
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE casement-test-support)
    if(name MATCHES "^ui-")
        target_link_libraries(${name} PRIVATE casement-test-driver)
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8" TIMEOUT 300)
endforeach()
