# The navsim program. It sees the libraries' public headers only.
find_package(CLI11 REQUIRED)
find_package(TBB REQUIRED GLOBAL)

add_executable(navsim)
navsim_target(navsim)
navsim_sources(navsim .)
set_target_properties(navsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(navsim PRIVATE NAVSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(navsim PRIVATE navsim_picture navsim_viewer navsim_server navsim_bench CLI11::CLI11 TBB::tbb
                                     FastFloat::fast_float)
# Nothing here is hot, and CLI11 and nlohmann take twice as long to compile at -O2.
target_compile_options(navsim PRIVATE $<$<CONFIG:Release>:-O1>)
