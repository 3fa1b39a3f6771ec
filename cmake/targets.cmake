# What all of navsim's targets share.

# Each library and program is one unit: its files share most of their templates, which are most of a build's time.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

option(NAVSIM_PRECOMPILE "Precompile the commonest headers, which shortens a build without unity" OFF)

function(navsim_target target)
  if(NAVSIM_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional>
                                                <ostream> <span> <string> <unordered_map> <variant> <vector>
                                                [["navsim/world.hpp"]])
  endif()
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD_MODE GROUP)
  if(NOT PROJECT_IS_TOP_LEVEL)
    # A game's warnings, which may be errors, are for its own code.
    set_target_properties(${target} PROPERTIES SYSTEM ON)
    target_compile_options(${target} PRIVATE -w)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                                           $<$<BOOL:${NAVSIM_WERROR}>:-Werror>)
  # Clang 19 warns of a deprecated call inside libstdc++ 12's own stable_sort. GCC still checks ours.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  # Indices are 64-bit integers in places, and the limits on a world keep them within a 32-bit size_t.
  target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Emscripten>:-Wno-shorten-64-to-32>)
endfunction()

# Adds every .cpp file of the folders. A unity build compiles them all as one unit.
function(navsim_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
    set_source_files_properties(${files} PROPERTIES UNITY_GROUP all)
    target_sources(${target} PRIVATE ${files})
  endforeach()
endfunction()
