# Builds the libraries' dependencies from Debian's source packages, which are unpacked in NAVSIM_SOURCES. Their
# headers are the installed ones.
#
# In a cross build, these take the place of the packages. In a native build, navsim_dependencies links them into a
# shared library, which then runs on a machine that has none of them.
enable_language(C)

if(CMAKE_CROSSCOMPILING)
  # /usr/include itself would hide the target's own C library.
  set(headers ${PROJECT_BINARY_DIR}/debian-headers)
  file(MAKE_DIRECTORY ${headers})
  foreach(name IN ITEMS fast_float fmt glm hwy nlohmann png.h pngconf.h pnglibconf.h pugiconfig.hpp pugixml.hpp
                        utf8proc.h xxhash.h yaml-cpp zconf.h zlib.h zstd.h zstd_errors.h)
    file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
  endforeach()
  include_directories(SYSTEM ${headers})
  # Held to one vector target, Highway is only headers.
  add_compile_definitions(HWY_COMPILE_ONLY_STATIC UTF8PROC_STATIC YAML_CPP_STATIC_DEFINE)
  foreach(target IN ITEMS glm::glm hwy::hwy nlohmann_json::nlohmann_json FastFloat::fast_float)
    add_library(${target} INTERFACE IMPORTED)
  endforeach()
else()
  add_library(navsim_dependencies INTERFACE)
endif()

# `target` is the name that the package's own build gives it. The rest are patterns of its files.
function(navsim_from_source package target)
  list(TRANSFORM ARGN PREPEND ${NAVSIM_SOURCES}/${package}/)
  file(GLOB files ${ARGN})
  add_library(source_${package} STATIC EXCLUDE_FROM_ALL ${files})
  set_target_properties(source_${package} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  target_compile_options(source_${package} PRIVATE -w -ffunction-sections -fdata-sections)
  if(CMAKE_CROSSCOMPILING)
    add_library(${target} ALIAS source_${package})
  else()
    target_link_libraries(navsim_dependencies INTERFACE $<LINK_LIBRARY:WHOLE_ARCHIVE,source_${package}>)
  endif()
endfunction()

navsim_from_source(utf8proc utf8proc::utf8proc utf8proc.c)
navsim_from_source(xxhash xxHash::xxhash xxhash.c)
navsim_from_source(fmtlib fmt::fmt src/format.cc)
navsim_from_source(yaml-cpp yaml-cpp::yaml-cpp src/*.cpp)
set_target_properties(source_yaml-cpp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT CMAKE_CROSSCOMPILING)
  navsim_from_source(highway hwy::hwy hwy/targets.cc hwy/per_target.cc)
  target_include_directories(source_highway PRIVATE ${NAVSIM_SOURCES}/highway)
endif()

# For levels and traces, which WebAssembly does not read.
if(EMSCRIPTEN)
  foreach(target IN ITEMS pugixml::pugixml ZLIB::ZLIB PNG::PNG zstd::libzstd_shared)
    add_library(${target} INTERFACE IMPORTED)
  endforeach()
else()
  navsim_from_source(pugixml pugixml::pugixml src/pugixml.cpp)
  navsim_from_source(zlib ZLIB::ZLIB adler32.c crc32.c deflate.c inf*.c trees.c zutil.c)
  navsim_from_source(libpng1.6 PNG::PNG png.c pngerror.c pngget.c pngmem.c pngr*.c pngset.c pngtrans.c pngw*.c)
  target_compile_definitions(source_libpng1.6 PRIVATE PNG_ARM_NEON_OPT=0)
  target_link_libraries(source_libpng1.6 PRIVATE $<$<BOOL:${CMAKE_CROSSCOMPILING}>:source_zlib>)
  navsim_from_source(libzstd zstd::libzstd_shared lib/common/*.c lib/compress/*.c lib/decompress/*.c)
  target_compile_definitions(source_libzstd PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE DYNAMIC_BMI2=0)
endif()
