# The comparison with other libraries, behind ci/peers. None of it is linked into navsim.
find_package(Boost REQUIRED)
find_path(DETOUR_INCLUDE DetourCrowd.h PATH_SUFFIXES recastnavigation REQUIRED)

add_executable(navsim_peers)
navsim_target(navsim_peers)
navsim_sources(navsim_peers .)
target_include_directories(navsim_peers SYSTEM PRIVATE ${DETOUR_INCLUDE})
target_link_libraries(navsim_peers PRIVATE navsim_bench fmt::fmt Boost::headers DetourCrowd Detour)
# The peer's templates get the best flags that there are; navsim keeps those that it ships with.
target_compile_options(navsim_peers PRIVATE -O3 -march=native)
