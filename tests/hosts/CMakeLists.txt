# Small games' worth of host, which ci/cross builds in place of the much larger command-line program.
find_package(Threads REQUIRED)

add_executable(resume_host resume_host.cpp)
navsim_target(resume_host)
target_link_libraries(resume_host PRIVATE navsim::engine)

if(NAVSIM_BUILD_REPLAY)
  add_executable(golden_host golden_host.cpp)
  navsim_target(golden_host)
  target_link_libraries(golden_host PRIVATE navsim::replay Threads::Threads)
endif()

if(NAVSIM_BUILD_REPLAY AND NOT CMAKE_CROSSCOMPILING)
  # Without inlining, the linker is offered this host's own copy of every template that it uses.
  add_executable(fast_math_host golden_host.cpp host_math.cpp)
  navsim_target(fast_math_host)
  target_compile_options(fast_math_host PRIVATE -O2 -fno-inline -ffast-math -march=native)
  target_link_options(fast_math_host PRIVATE -ffast-math)  # Flushes denormals to zero, for the whole process.
  target_link_libraries(fast_math_host PRIVATE navsim::replay glm::glm Threads::Threads)
endif()

# ci/package builds these as projects of their own. They are named here for clang-tidy.
file(GLOB games ${PROJECT_SOURCE_DIR}/examples/*/*.cpp ${PROJECT_SOURCE_DIR}/tests/package/*/*.cpp)
add_library(games OBJECT EXCLUDE_FROM_ALL ${games})
navsim_target(games)
target_link_libraries(games PRIVATE navsim::engine)
