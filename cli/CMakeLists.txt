# The navsim program. It sees the library's public headers only.
find_package(CLI11 REQUIRED)
find_package(TBB REQUIRED GLOBAL)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(pictures REQUIRED IMPORTED_TARGET GLOBAL stb libutf8proc zlib libcrypto)
find_file(NAVSIM_FONT DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF DOC "The font of labels in pictures")

# The viewer's files become string literals, so that building needs no Node.js.
file(GLOB web_files CONFIGURE_DEPENDS viewer/web/*.js viewer/web/*.css viewer/web/*.html)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web_files})
set(literals "")
foreach(file IN LISTS web_files)
  file(READ ${file} text)
  cmake_path(GET file FILENAME name)
  string(APPEND literals "WebFile{\"${name}\", R\"navsim(${text})navsim\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/web_files.inc CONTENT "@literals@" @ONLY)

add_executable(navsim)
navsim_target(navsim)
navsim_sources(navsim . footage picture serve viewer)
target_include_directories(navsim PRIVATE . ${CMAKE_CURRENT_BINARY_DIR}/generated)
set_target_properties(navsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(navsim PRIVATE NAVSIM_VERSION="${PROJECT_VERSION}" NAVSIM_FONT="${NAVSIM_FONT}")
target_link_libraries(navsim PRIVATE navsim::replay navsim_bench CLI11::CLI11 fmt::fmt
                                     nlohmann_json::nlohmann_json PkgConfig::httplib PkgConfig::pictures TBB::tbb)
# Nothing here is hot, and CLI11 and nlohmann take twice as long to compile at -O2.
target_compile_options(navsim PRIVATE $<$<CONFIG:Release>:-O1>)
