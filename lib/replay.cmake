# navsim::replay: scenario files, logs, traces and goldens.
navsim_library(replay)
navsim_sources(navsim_replay src/formats src/formats/levels src/replay)
target_link_libraries(navsim_replay PUBLIC navsim::engine
                                    PRIVATE fmt::fmt ${navsim_xxhash_target} ${navsim_yaml_target}
                                            ${navsim_utf8proc_target} zstd::libzstd_shared
                                            ${navsim_pugixml_target} ${navsim_png_target} ${navsim_zlib_target}
                                            $<BUILD_INTERFACE:FastFloat::fast_float>
                                            $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# At -O2, GCC vectorises the trace coder's loops only when asked by name.
target_compile_options(navsim_replay PRIVATE -ftree-vectorize)

# GCC 12's vectoriser would fuse the multiply-adds of a rotation, and a wall could then differ between machines.
set_source_files_properties(src/formats/levels/shapes.cpp PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
