# The libraries behind `navsim render`, `view` and `serve`. They are linked into the program, and not installed.
function(navsim_toolkit_library name)
  add_library(navsim_${name} STATIC)
  navsim_target(navsim_${name})
  navsim_sources(navsim_${name} src/${name})
  target_include_directories(navsim_${name} PRIVATE src)
  target_link_libraries(navsim_${name} ${ARGN})
  # Little here is hot, and nlohmann takes twice as long to compile at -O2.
  target_compile_options(navsim_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

pkg_check_modules(navsim_stb REQUIRED IMPORTED_TARGET GLOBAL stb)

navsim_toolkit_library(display PUBLIC navsim::replay fmt::fmt nlohmann_json::nlohmann_json)
navsim_toolkit_library(picture PUBLIC navsim_display PRIVATE PkgConfig::navsim_stb ${navsim_utf8proc_target})
# The viewer uses yaml-cpp for its base64 encoder.
navsim_toolkit_library(viewer PUBLIC navsim_display PRIVATE ${navsim_zlib_target} ${navsim_yaml_target})
navsim_toolkit_library(server PUBLIC navsim_display PRIVATE navsim_viewer ${navsim_httplib_target})

find_file(NAVSIM_FONT DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF DOC "The font of labels in pictures")
target_compile_definitions(navsim_picture PRIVATE NAVSIM_FONT="${NAVSIM_FONT}")

# The viewer's files become string literals, so that building needs no Node.js.
file(GLOB web_files CONFIGURE_DEPENDS src/viewer/web/*.js src/viewer/web/*.css src/viewer/web/*.html)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web_files})
set(literals "")
foreach(file IN LISTS web_files)
  file(READ ${file} text)
  cmake_path(GET file FILENAME name)
  string(APPEND literals "WebFile{\"${name}\", R\"navsim(${text})navsim\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/web_files.inc CONTENT "@literals@" @ONLY)
target_include_directories(navsim_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
