# The half of navsim_add_scenario_tests that runs inside CTest.
cmake_policy(VERSION 3.25)

# Whether `navsim verify FILE` looks for the golden in the file's subfolder by itself. It does below a folder
# called `scenarios`, unless that holds the goldens too.
function(navsim_knows_subfolders result scenarios golden)
  file(REAL_PATH "${scenarios}" scenarios)
  file(REAL_PATH "${golden}" golden)
  set(${result} FALSE PARENT_SCOPE)
  if("${scenarios}/" MATCHES "^(.*/scenarios)/")
    cmake_path(IS_PREFIX CMAKE_MATCH_1 "${golden}" holds_goldens)
    if(NOT holds_goldens)
      set(${result} TRUE PARENT_SCOPE)
    endif()
  endif()
endfunction()

function(navsim_find_scenarios name program scenarios golden options)
  # The program alone can tell a scenario from an included file or a blueprint. `check` runs none of them.
  execute_process(COMMAND "${program}" check "${scenarios}" --json OUTPUT_VARIABLE json ERROR_QUIET)
  string(JSON count ERROR_VARIABLE error LENGTH "${json}" results)
  if(NOT count)
    # No scenario, or no program yet. This test fails, and says which.
    add_test("${name}" "${program}" verify "${scenarios}" --golden "${golden}" ${options})
    return()
  endif()

  navsim_knows_subfolders(knows_subfolders "${scenarios}" "${golden}")
  math(EXPR last "${count} - 1")
  foreach(index RANGE ${last})
    string(JSON file GET "${json}" results ${index} file)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${scenarios}" OUTPUT_VARIABLE test)
    cmake_path(REMOVE_EXTENSION test LAST_ONLY)
    set(subfolder "")
    if(NOT knows_subfolders)
      cmake_path(GET test PARENT_PATH subfolder)
    endif()
    add_test("${name}/${test}" "${program}" verify "${file}" --golden "${golden}/${subfolder}" ${options})
  endforeach()
endfunction()
