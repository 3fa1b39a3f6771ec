# The half of navsim_add_scenario_tests that runs inside CTest.
cmake_policy(VERSION 3.25)

function(navsim_find_scenarios name program scenarios golden options)
  # The program alone can tell a scenario from an included file or a blueprint. `check` runs none of them.
  execute_process(COMMAND "${program}" check "${scenarios}" --json OUTPUT_VARIABLE json ERROR_QUIET)
  string(JSON count ERROR_VARIABLE error LENGTH "${json}" results)
  if(NOT count)
    # No scenario, or no program yet. This test fails, and says which.
    add_test("${name}" "${program}" verify "${scenarios}" --golden "${golden}" ${options})
    return()
  endif()

  math(EXPR last "${count} - 1")
  foreach(index RANGE ${last})
    string(JSON file GET "${json}" results ${index} file)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${scenarios}" OUTPUT_VARIABLE test)
    cmake_path(REMOVE_EXTENSION test LAST_ONLY)
    add_test("${name}/${test}" "${program}" verify "${file}" --root "${scenarios}" --golden "${golden}" ${options})
  endforeach()
endfunction()
