# Cross-compiles the engine for 64-bit Windows, against the libraries that ci/cross prepares.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/windows-root)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${root}/include)

# Held to one vector target, Highway is only headers, like glm and xxHash.
set(CMAKE_CXX_FLAGS_INIT "-DHWY_COMPILE_ONLY_STATIC -DUTF8PROC_STATIC")
foreach(target IN ITEMS glm::glm hwy::hwy utf8proc::utf8proc xxHash::xxhash)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED GLOBAL)
  endif()
endforeach()
set_target_properties(utf8proc::utf8proc PROPERTIES INTERFACE_LINK_LIBRARIES ${root}/utf8proc.o)
