# The navsim program. It sees the library's public headers only.
find_package(CLI11 REQUIRED)
find_package(TBB REQUIRED GLOBAL)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

add_executable(navsim)
navsim_target(navsim)
navsim_sources(navsim . serve)
target_include_directories(navsim PRIVATE .)
set_target_properties(navsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(navsim PRIVATE NAVSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(navsim PRIVATE navsim::replay navsim_bench CLI11::CLI11 fmt::fmt
                                     nlohmann_json::nlohmann_json PkgConfig::httplib TBB::tbb)
# Nothing here is hot, and CLI11 and nlohmann take twice as long to compile at -O2.
target_compile_options(navsim PRIVATE $<$<CONFIG:Release>:-O1>)
