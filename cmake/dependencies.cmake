# What the two libraries use. The imported targets are not global, so a game that adds navsim sees none of
# them. A game that has its own copy of one defines the target first.

function(navsim_find_package target package)
  if(NOT TARGET ${target})
    find_package(${package} REQUIRED)
  endif()
endfunction()

# For a library whose CMake package is missing on Debian, or names its target differently from one version to the
# next. `target` is the name that its own build gives it. Sets navsim_<name>_target to what should be linked.
function(navsim_find_module name target module)
  if(NOT TARGET ${target})
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(navsim_${module} REQUIRED IMPORTED_TARGET ${module})
    set(target PkgConfig::navsim_${module})
  endif()
  set(navsim_${name}_target ${target} PARENT_SCOPE)
endfunction()

set(NAVSIM_SOURCES "" CACHE PATH "The dependencies' sources, to build them too; see from-source.cmake")
if(NAVSIM_SOURCES)
  include(${CMAKE_CURRENT_LIST_DIR}/from-source.cmake)
endif()

navsim_find_package(glm::glm glm)
navsim_find_package(hwy::hwy hwy)
navsim_find_module(utf8proc utf8proc::utf8proc libutf8proc)
navsim_find_module(xxhash xxHash::xxhash libxxhash)

if(NAVSIM_BUILD_REPLAY)
  navsim_find_package(fmt::fmt fmt)
  navsim_find_package(nlohmann_json::nlohmann_json nlohmann_json)
  navsim_find_module(yaml yaml-cpp::yaml-cpp yaml-cpp)
  navsim_find_package(FastFloat::fast_float FastFloat)
  navsim_find_package(zstd::libzstd_shared zstd)
  navsim_find_module(pugixml pugixml::pugixml pugixml)
  navsim_find_module(png PNG::PNG libpng)
  navsim_find_module(zlib ZLIB::ZLIB zlib)
endif()
if(NAVSIM_BUILD_CLI)
  find_package(PkgConfig REQUIRED)
  # conda-forge describes cpp-httplib only to CMake, and Debian only to pkg-config.
  find_package(httplib QUIET)
  navsim_find_module(httplib httplib::httplib cpp-httplib)
endif()
