# navsim::engine: what a game embeds.
# A host that has its own copy of a dependency defines the target first.
if(NOT TARGET glm::glm)
  find_package(glm REQUIRED GLOBAL)
endif()
if(NOT TARGET hwy::hwy)
  find_package(hwy REQUIRED GLOBAL)
endif()
if(NOT TARGET PkgConfig::xxhash)
  pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
endif()
if(NOT TARGET PkgConfig::utf8proc)
  pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
endif()

add_library(navsim_engine STATIC)
add_library(navsim::engine ALIAS navsim_engine)
navsim_target(navsim_engine)
navsim_sources(navsim_engine src/math src/grid src/search src/crowd src/npc src/bugs src/rooms src/world)
# Highway includes this file once for each instruction set.
set_source_files_properties(src/crowd/steering.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(navsim_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(navsim_engine PRIVATE glm::glm hwy::hwy PkgConfig::utf8proc PkgConfig::xxhash)

# The same bits everywhere, whatever flags the host's build passes down. GCC 12's vectoriser fuses
# multiply-adds in spite of -ffp-contract=off. -fno-math-errno only lets sqrt be one instruction.
target_compile_options(navsim_engine PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno
                                             $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)

# At -O2, GCC leaves small accessors out of line in a unit this large, which costs a tenth of a tick.
target_compile_options(navsim_engine PRIVATE
                       $<$<CXX_COMPILER_ID:GNU>:--param=early-inlining-insns=32>
                       $<$<CXX_COMPILER_ID:GNU>:--param=max-inline-insns-single=200>)
