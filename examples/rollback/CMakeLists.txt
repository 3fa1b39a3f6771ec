cmake_minimum_required(VERSION 3.25)
project(rollback LANGUAGES CXX)

set(NAVSIM_URL "" CACHE STRING "A git URL to build navsim from, in place of an installed one")
set(NAVSIM_TAG main CACHE STRING "The commit, tag or branch to take from it")
set(NAVSIM_PROGRAM "" CACHE FILEPATH "A navsim program for the tests, which spares building one")

if(NAVSIM_URL)
  set(NAVSIM_BUILD_REPLAY ON)  # For the Recorder.
  if(NOT NAVSIM_PROGRAM)
    set(NAVSIM_BUILD_CLI ON)  # For the scenario tests.
  endif()
  include(FetchContent)
  FetchContent_Declare(navsim GIT_REPOSITORY ${NAVSIM_URL} GIT_TAG ${NAVSIM_TAG})
  FetchContent_MakeAvailable(navsim)
else()
  find_package(navsim 1.0 REQUIRED)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE navsim::replay)

enable_testing()
navsim_add_scenario_tests(navigation SCENARIOS scenarios GOLDEN golden PROGRAM ${NAVSIM_PROGRAM} OPTIONS --strict)
