find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# One test program from the given folders. It may include the library's private headers.
function(navsim_tests target)
  add_executable(${target})
  navsim_target(${target})
  navsim_sources(${target} ${ARGN})
  target_include_directories(${target} PRIVATE . ${PROJECT_SOURCE_DIR}/lib/src)
  target_link_libraries(${target} PRIVATE navsim::engine glm::glm GTest::gmock GTest::gtest_main rapidcheck)
  # Test bodies gain little from the optimiser, and take three times as long to compile with it.
  target_compile_options(${target} PRIVATE -O0 -ffp-contract=off)
  add_test(NAME ${target} COMMAND ${target} --gtest_brief=1)
  set_tests_properties(${target} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

navsim_tests(grid_tests math grid search bugs)
