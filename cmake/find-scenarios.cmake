# The half of navsim_add_scenario_tests that runs inside CTest.
cmake_policy(VERSION 3.25)

# The `results` of `navsim verify`, which alone knows a scenario from an included file or a blueprint.
# Given no goldens, it names each scenario and runs none.
function(navsim_list_scenarios results program golden)
  execute_process(COMMAND "${program}" verify ${ARGN} --golden "${golden}/.none" --json
                  OUTPUT_VARIABLE json ERROR_QUIET)
  string(JSON json ERROR_VARIABLE error GET "${json}" results)
  set(${results} "${json}" PARENT_SCOPE)
endfunction()

function(navsim_find_scenarios name program scenarios golden options)
  navsim_list_scenarios(in_folder "${program}" "${golden}" "${scenarios}")
  if(NOT in_folder)
    # No scenario, or no program yet. This test fails, and says which.
    add_test("${name}" "${program}" verify "${scenarios}" --golden "${golden}" ${options})
    return()
  endif()
  string(JSON count LENGTH "${in_folder}")
  foreach(number RANGE 1 ${count})
    math(EXPR index "${number} - 1")
    string(JSON result GET "${in_folder}" ${index})
    string(JSON scenario GET "${result}" scenario)
    string(JSON file GET "${result}" file)
    string(JSON verdict GET "${result}" verdict)
    if(verdict STREQUAL "error")
      # Two scenarios with one name are a mistake that neither shows alone.
      add_test("${name}/${scenario}" "${program}" verify "${scenarios}" --golden "${golden}"
               --shard ${number}/${count})
      continue()
    endif()

    # A file that is named alone keeps only its subfolders below a `scenarios`. Any others go into --golden.
    set(subfolders "")
    if(scenario MATCHES "/")
      navsim_list_scenarios(alone "${program}" "${golden}" "${file}")
      string(JSON name_alone GET "${alone}" 0 scenario)
      string(FIND "${scenario}" "${name_alone}" start REVERSE)
      string(SUBSTRING "${scenario}" 0 ${start} subfolders)
    endif()
    add_test("${name}/${scenario}" "${program}" verify "${file}" --golden "${golden}/${subfolders}" ${options})
  endforeach()
endfunction()
