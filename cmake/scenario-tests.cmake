# navsim_add_scenario_tests(NAME [SCENARIOS folder] [GOLDEN folder] [PROGRAM file] [OPTIONS verify-option...])
#
# Makes each scenario a CTest test, NAME/<file>, which runs `navsim verify`. The target NAME_update
# records the goldens. The folders are `scenarios` and `golden` by default, in the current source folder.
# The program is navsim::cli by default.
function(navsim_add_scenario_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SCENARIOS;GOLDEN;PROGRAM" OPTIONS)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "navsim_add_scenario_tests takes NAME [SCENARIOS folder] [GOLDEN folder] [PROGRAM file] "
                        "[OPTIONS ...], and not '${arg_UNPARSED_ARGUMENTS}'")
  endif()
  if(NOT DEFINED arg_PROGRAM)
    if(NOT TARGET navsim::cli)
      message(FATAL_ERROR "navsim_add_scenario_tests needs the navsim program: give its PROGRAM, name the component "
                          "`cli` in find_package, or set NAVSIM_BUILD_CLI before FetchContent or add_subdirectory")
    endif()
    set(arg_PROGRAM $<TARGET_FILE:navsim::cli>)
  endif()
  if(NOT DEFINED arg_SCENARIOS)
    set(arg_SCENARIOS scenarios)
  endif()
  if(NOT DEFINED arg_GOLDEN)
    set(arg_GOLDEN golden)
  endif()
  cmake_path(ABSOLUTE_PATH arg_SCENARIOS NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_GOLDEN NORMALIZE)

  add_custom_target(${name}_update ${arg_PROGRAM} verify ${arg_SCENARIOS} --root ${arg_SCENARIOS}
                    --golden ${arg_GOLDEN} --update VERBATIM)

  # CTest looks for the scenarios each time it starts, so a new one needs no new configuration.
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}-scenarios)
  file(GENERATE OUTPUT ${script}-$<CONFIG>.cmake CONTENT
       "include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/find-scenarios.cmake]==])
navsim_find_scenarios([==[${name}]==] [==[${arg_PROGRAM}]==]
                      [==[${arg_SCENARIOS}]==] [==[${arg_GOLDEN}]==] [==[${arg_OPTIONS}]==])\n")
  get_property(has_many_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(has_many_configurations)
    set(configuration "\${CTEST_CONFIGURATION_TYPE}")
  else()
    set(configuration "${CMAKE_BUILD_TYPE}")
  endif()
  file(WRITE ${script}.cmake
       "include(\"\${CMAKE_CURRENT_LIST_DIR}/${name}-scenarios-${configuration}.cmake\" OPTIONAL RESULT_VARIABLE found)
if(NOT found)
  add_test([==[${name}]==] NOT_AVAILABLE)  # CTest then asks for -C.
endif()\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script}.cmake)
endfunction()
