# What the two libraries use. The imported targets are not global, so a game that adds navsim sees none of
# them. A game that has its own copy of one defines the target first.

function(navsim_find_package target package)
  if(NOT TARGET ${target})
    find_package(${package} REQUIRED)
  endif()
endfunction()

# For a library that Debian describes to pkg-config alone. `target` is the name that its own build gives it.
function(navsim_find_module target module)
  if(NOT TARGET ${target})
    find_package(PkgConfig REQUIRED)
    pkg_search_module(navsim_${module} REQUIRED IMPORTED_TARGET lib${module} ${module}-0.1)  # yaml is the second.
    set(target PkgConfig::navsim_${module})
  endif()
  set(navsim_${module}_target ${target} PARENT_SCOPE)
endfunction()

navsim_find_package(glm::glm glm)
navsim_find_package(hwy::hwy hwy)
navsim_find_module(utf8proc::utf8proc utf8proc)
navsim_find_module(xxHash::xxhash xxhash)

if(NAVSIM_BUILD_REPLAY)
  navsim_find_package(fmt::fmt fmt)
  navsim_find_package(nlohmann_json::nlohmann_json nlohmann_json)
  navsim_find_module(yaml yaml)
  navsim_find_package(zstd::libzstd_shared zstd)
endif()
if(NAVSIM_BUILD_CLI)
  find_package(PkgConfig REQUIRED)
endif()
