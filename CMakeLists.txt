cmake_minimum_required(VERSION 3.25)
project(Casement VERSION 0.1.0 DESCRIPTION "A desktop data explorer" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# The programs find their libraries with no environment activated.
list(TRANSFORM CMAKE_PREFIX_PATH APPEND /lib OUTPUT_VARIABLE CMAKE_BUILD_RPATH)

if(NOT MSVC)
    string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
    # Aggregates leave their last members to default values on purpose.
    add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
endif()

find_package(Qt6 6.8 REQUIRED COMPONENTS Core Concurrent Network Widgets Svg Test)
find_package(Arrow REQUIRED)
find_package(Parquet REQUIRED)
find_package(FastFloat REQUIRED)
find_library(AwsCore aws-cpp-sdk-core REQUIRED)
find_library(Orc orc REQUIRED)
find_library(ReadStat readstat REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Libraries REQUIRED IMPORTED_TARGET expat libarchive libhwy libhwy-contrib libisal libpq quazip1-qt6
                  simdutf sqlite3 uchardet)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
