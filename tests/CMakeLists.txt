add_library(casement-test-driver STATIC ui/driver.cpp)
target_link_libraries(casement-test-driver PUBLIC casement-ui Qt6::Test)

add_executable(bench-ui bench/ui.cpp)
target_link_libraries(bench-ui PRIVATE casement-test-driver)
target_compile_definitions(bench-ui PRIVATE CASEMENT_SOURCE="${PROJECT_SOURCE_DIR}")

add_library(casement-fuzz-targets OBJECT fuzz/targets.cpp fuzz/fuzzer.cpp)
target_link_libraries(casement-fuzz-targets PUBLIC casement-core)
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE casement-fuzz-targets -fsanitize=fuzzer)
endif()

if(NOT MSVC)
    # Test code gains nothing from the optimiser, which doubles its build time.
    add_compile_options(-O0)
endif()

add_library(casement-test-faults MODULE support/faults/faults.cpp)
target_link_libraries(casement-test-faults PRIVATE ${CMAKE_DL_LIBS})
target_compile_options(casement-test-faults PRIVATE -fno-sanitize=all)
target_link_options(casement-test-faults PRIVATE -fno-sanitize=all)

file(GLOB supportSources CONFIGURE_DEPENDS support/*.cpp)
add_library(casement-test-support STATIC ${supportSources})
target_link_libraries(casement-test-support PUBLIC casement-core Qt6::Test)
target_compile_definitions(casement-test-support PUBLIC CASEMENT_SOURCE="${PROJECT_SOURCE_DIR}"
                           CASEMENT_CLI="$<TARGET_FILE:casement-cli>"
                           CASEMENT_FAULTS="$<TARGET_FILE:casement-test-faults>")
add_dependencies(casement-test-support casement-cli casement-test-faults)

add_custom_target(core-tests)

# Each *test.cpp is a program, named like its path: core/csv/casestest.cpp is core-csv-cases.
file(GLOB_RECURSE testSources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *test.cpp)
foreach(source ${testSources})
    string(REGEX REPLACE "test\\.cpp$" "" name ${source})
    string(REPLACE "/" "-" name ${name})
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE casement-test-support)
    if(name MATCHES "^ui-|-window$")
        target_link_libraries(${name} PRIVATE casement-test-driver)
    elseif(name MATCHES "^core-")
        add_dependencies(core-tests ${name})
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8" TIMEOUT 900)
endforeach()
target_link_libraries(fuzz-replay PRIVATE casement-fuzz-targets)
