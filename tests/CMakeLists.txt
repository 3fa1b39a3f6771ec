find_package(GTest REQUIRED)

# One test program from the given folders. It may include the library's private headers.
function(navsim_tests target)
  add_executable(${target})
  navsim_target(${target})
  navsim_sources(${target} ${ARGN})
  target_include_directories(${target} PRIVATE . ${PROJECT_SOURCE_DIR}/lib/src)
  target_link_libraries(${target} PRIVATE navsim::engine glm::glm GTest::gmock GTest::gtest_main)
  # Test bodies gain little from the optimiser, and take three times as long to compile with it.
  target_compile_options(${target} PRIVATE -O0 -ffp-contract=off)
  add_test(NAME ${target} COMMAND ${target} --gtest_brief=1)
endfunction()

navsim_tests(grid_tests math grid search bugs session)

if(NAVSIM_BUILD_REPLAY)
  navsim_tests(replay_tests formats replay fuzz)
  target_link_libraries(replay_tests PRIVATE ${navsim_yaml_target} ${navsim_zlib_target} zstd::libzstd_shared fmt::fmt
                                             navsim::replay)
  target_compile_definitions(replay_tests PRIVATE NAVSIM_FUZZ_FINDS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/found"
                                                  NAVSIM_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
  navsim_tests(desync_tests desync)
  target_link_libraries(desync_tests PRIVATE navsim::replay)
  target_compile_definitions(desync_tests PRIVATE NAVSIM_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
endif()

if(NAVSIM_BUILD_CLI)
  add_executable(lockstep_example ${PROJECT_SOURCE_DIR}/examples/lockstep/lockstep.cpp)
  navsim_target(lockstep_example)
  target_link_libraries(lockstep_example PRIVATE navsim::engine)
  target_compile_options(lockstep_example PRIVATE -O0)

  navsim_tests(cli_tests bench cli)
  add_dependencies(cli_tests navsim lockstep_example)
  target_link_libraries(cli_tests PRIVATE navsim_bench navsim_viewer nlohmann_json::nlohmann_json PkgConfig::navsim_stb
                                          ${navsim_zlib_target})
  target_compile_definitions(cli_tests PRIVATE NAVSIM_PROGRAM_FOLDER="$<TARGET_FILE_DIR:navsim>"
                                               NAVSIM_LOCKSTEP_EXAMPLE="$<TARGET_FILE:lockstep_example>"
                                               NAVSIM_DOCS="${PROJECT_SOURCE_DIR}/docs"
                                               NAVSIM_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
  # Debian's own Python, which is the one that sees python3-jsonschema, python3-requests and python3-yaml.
  foreach(script IN ITEMS cli/schema cli/manual clients/requests)
    cmake_path(GET script FILENAME name)
    add_test(NAME ${name}_tests COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/${script}_test.py $<TARGET_FILE:navsim>)
  endforeach()
endif()

if(NAVSIM_BUILD_C)
  navsim_tests(c_api_tests c_api)
  target_link_libraries(c_api_tests PRIVATE navsim::c)
  add_dependencies(c_api_tests navsim_describe)
  add_test(NAME generator_tests COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/bindings/generator_test.py
                                        $<TARGET_FILE:navsim_describe> ${CMAKE_CXX_COMPILER})
endif()

if(NAVSIM_BUILD_FUZZER)
  add_executable(navsim_fuzzer fuzz/driver/fuzzer.cpp fuzz/readers.cpp)
  navsim_target(navsim_fuzzer)
  target_include_directories(navsim_fuzzer PRIVATE . ${PROJECT_SOURCE_DIR}/lib/src)
  target_link_libraries(navsim_fuzzer PRIVATE navsim::replay ${navsim_zlib_target})
  target_link_options(navsim_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
navsim_tests(npc_tests support crowd npc rooms world queries)
