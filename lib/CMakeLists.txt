include(engine.cmake)
if(NAVSIM_BUILD_REPLAY)
  include(replay.cmake)
endif()
