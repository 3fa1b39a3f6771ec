# navsim::replay: scenario files, logs, traces and goldens.
navsim_library(replay)
navsim_sources(navsim_replay src/formats src/replay)
target_link_libraries(navsim_replay PUBLIC navsim::engine
                                    PRIVATE fmt::fmt ${navsim_xxhash_target} ${navsim_yaml_target}
                                            ${navsim_utf8proc_target} zstd::libzstd_shared
                                            $<BUILD_INTERFACE:FastFloat::fast_float>
                                            $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# At -O2, GCC vectorises the trace coder's loops only when asked by name.
target_compile_options(navsim_replay PRIVATE -ftree-vectorize)
