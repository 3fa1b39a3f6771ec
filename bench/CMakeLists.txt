# The benchmarks behind `navsim bench`, and the history behind `navsim trend`. They see the libraries' public headers only.
find_package(benchmark REQUIRED)

add_library(navsim_bench STATIC)
navsim_target(navsim_bench)
navsim_sources(navsim_bench .)
target_include_directories(navsim_bench PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(navsim_bench PUBLIC navsim_display PRIVATE navsim_server ${navsim_httplib_target} benchmark::benchmark)
