# navsim::engine: what a game embeds.
navsim_library(engine)
navsim_sources(navsim_engine src/math src/grid src/search src/crowd src/bugs src/bugs/cooperative src/rooms
               src/world src/queries src/session)
foreach(folder IN ITEMS state commands orders groups posts searches movers traffic facing arrivals doors stuck proximity)
  navsim_sources(navsim_engine src/npc/${folder})
endforeach()
option(NAVSIM_ASSERTS "Check the engine's invariants as it runs, and the whole world after each tick" OFF)
if(NAVSIM_ASSERTS)
  target_compile_definitions(navsim_engine PUBLIC $<BUILD_INTERFACE:NAVSIM_ASSERTS>)
endif()
# Highway includes this file once for each instruction set.
set_source_files_properties(src/world/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Highway 1.0.3 reads this macro but never defines it, and then refuses -march=native on Ice Lake, Zen 4 and later.
set_source_files_properties(src/world/kernels.cpp PROPERTIES COMPILE_DEFINITIONS HWY_BASELINE=HWY_ENABLED_BASELINE)
target_include_directories(navsim_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# glm and xxHash are compiled in, so a user of the installed library needs neither.
target_link_libraries(navsim_engine PRIVATE hwy::hwy ${navsim_utf8proc_target}
                                            $<BUILD_INTERFACE:glm::glm> $<BUILD_INTERFACE:${navsim_xxhash_target}>)

# GCC 12's vectoriser fuses multiply-adds in spite of -ffp-contract=off. -fno-math-errno only lets sqrt be
# one instruction.
target_compile_options(navsim_engine PRIVATE -fno-math-errno $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)

# At -O2, GCC leaves small accessors out of line in a unit this large, which costs a tenth of a tick.
target_compile_options(navsim_engine PRIVATE
                       $<$<CXX_COMPILER_ID:GNU>:--param=early-inlining-insns=32>
                       $<$<CXX_COMPILER_ID:GNU>:--param=max-inline-insns-single=200>)
