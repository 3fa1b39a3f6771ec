# Cross-compiles the engine for 64-bit Windows, against the headers that ci/cross links into place.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
cmake_path(SET CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/windows/include)

# Headers are all that the engine needs of its dependencies, if Highway is held to one target.
set(CMAKE_CXX_FLAGS_INIT "-O2 -DHWY_COMPILE_ONLY_STATIC")
foreach(target IN ITEMS glm::glm hwy::hwy PkgConfig::xxhash)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED GLOBAL)
  endif()
endforeach()
