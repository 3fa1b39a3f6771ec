cmake_minimum_required(VERSION 3.25)
project(navsim VERSION 0.1.0 DESCRIPTION "A deterministic navigation engine" LANGUAGES CXX)

option(NAVSIM_BUILD_REPLAY "Build navsim::replay: scenario files, logs, goldens" ${PROJECT_IS_TOP_LEVEL})
option(NAVSIM_BUILD_CLI "Build the navsim program" ${PROJECT_IS_TOP_LEVEL})
option(NAVSIM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NAVSIM_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/targets.cmake)
find_package(PkgConfig REQUIRED)

add_subdirectory(lib)
if(NAVSIM_BUILD_CLI)
  add_subdirectory(cli)
endif()
if(NAVSIM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
