# navsim::<name>, a static library that a game may link into a program or into a shared library.
function(navsim_library name)
  add_library(navsim_${name} STATIC)
  add_library(navsim::${name} ALIAS navsim_${name})
  navsim_target(navsim_${name})
  target_include_directories(navsim_${name} PRIVATE src)
  set_target_properties(navsim_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # NAVSIM_ENGINE_FLAGS and NAVSIM_REPLAY_FLAGS: a debug build of a game can have an optimised engine.
  string(TOUPPER NAVSIM_${name}_FLAGS flags)
  separate_arguments(flags NATIVE_COMMAND "${${flags}}")
  target_compile_options(navsim_${name} PRIVATE ${flags})
  # Without this, position-independent code may not inline one of the library's functions into another.
  target_compile_options(navsim_${name} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  # The same bits everywhere, a loader that sees NaN, and errors that can be thrown, whatever flags the game's
  # build passes down. Link-time optimisation would move this code into functions that have the game's flags.
  target_compile_options(navsim_${name} PRIVATE -fno-fast-math -ffp-contract=off -fno-lto -fexceptions)
endfunction()

include(engine.cmake)
if(NAVSIM_BUILD_REPLAY)
  include(replay.cmake)
endif()
if(NAVSIM_BUILD_C OR NAVSIM_BUILD_PYTHON)
  include(c_api.cmake)
endif()
if(NAVSIM_BUILD_CLI)
  include(toolkit.cmake)
endif()
