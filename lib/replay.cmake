# navsim::replay: scenario files, logs, traces and goldens.
find_package(fmt REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(yaml-cpp REQUIRED GLOBAL)
find_package(zstd REQUIRED GLOBAL)

add_library(navsim_replay STATIC)
add_library(navsim::replay ALIAS navsim_replay)
navsim_target(navsim_replay)
navsim_sources(navsim_replay src/formats src/replay)
target_include_directories(navsim_replay PRIVATE src)
target_link_libraries(navsim_replay PUBLIC navsim::engine
                                    PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::xxhash yaml-cpp
                                            zstd::libzstd_shared)

# The loader must see NaN to refuse it, whatever flags the host's build passes down. At -O2, GCC
# vectorises the trace coder's loops only when asked by name.
target_compile_options(navsim_replay PRIVATE -fno-fast-math -ffp-contract=off -ftree-vectorize)
