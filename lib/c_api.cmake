# navsim_host, which the other languages share, and navsim::c, the shared library over it.
navsim_library(host)
navsim_sources(navsim_host src/host)
target_include_directories(navsim_host INTERFACE src)
target_link_libraries(navsim_host PUBLIC navsim::replay)

# Makes a shared library or module export only the symbols that match the pattern, so that a process can also have
# navsim's C++ libraries, or other versions of their dependencies.
function(navsim_seal target exported)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
    file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${exported}; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:--gc-sections LINKER:--as-needed)
  endif()
  if(TARGET navsim_dependencies)
    # These objects come before the shared libraries of the same code, which the linker then drops.
    target_link_libraries(${target} PRIVATE navsim_dependencies)
    target_link_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-static-libstdc++ -static-libgcc> -s)
  endif()
endfunction()

if(NAVSIM_BUILD_C)
  if(EMSCRIPTEN)
    add_library(navsim_c OBJECT)
  else()
    add_library(navsim_c SHARED)
    navsim_seal(navsim_c "navsim_*")
  endif()
  add_library(navsim::c ALIAS navsim_c)
  navsim_target(navsim_c)
  navsim_sources(navsim_c src/c_api)
  set_target_properties(navsim_c PROPERTIES OUTPUT_NAME navsim VERSION ${PROJECT_VERSION} SOVERSION 1
                                            DEFINE_SYMBOL NAVSIM_EXPORTS INTERFACE_COMPILE_FEATURES "")
  target_include_directories(navsim_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_compile_definitions(navsim_c PRIVATE NAVSIM_VERSION="${PROJECT_VERSION}")
  target_compile_options(navsim_c PRIVATE -fno-fast-math -fexceptions)
  target_link_libraries(navsim_c PRIVATE navsim_host)
endif()
