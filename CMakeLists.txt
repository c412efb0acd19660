cmake_minimum_required(VERSION 3.25)
project(searchbench VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "searchbench runs on Linux only")
endif()
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(SEARCHBENCH_TESTS "Build the tests" OFF)
option(SEARCHBENCH_BENCHMARKS "Build the Google Benchmark programs" OFF)
option(SEARCHBENCH_WERROR "Treat warnings as errors" OFF)
set(SEARCHBENCH_SANITIZE "" CACHE STRING "Value for -fsanitize=")

include(cmake/Dependencies.cmake)
include(cmake/CompileOptions.cmake)
include(cmake/Unity.cmake)
include(cmake/Testing.cmake)
include(cmake/AddPlugin.cmake)

add_subdirectory(solvers)
add_subdirectory(harness)
if(SEARCHBENCH_TESTS)
  # For the linter. A test builds them against the installed package.
  add_subdirectory(examples EXCLUDE_FROM_ALL)
endif()
include(cmake/Install.cmake)
