# `cpack`: one Debian package of all that `cmake --install` installs.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The navsim authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Paths, crowds and NPC behaviour on grids, with the same bits on every machine.
It has the navsim program, the C++ and C libraries and headers for a game,
their CMake package, and the manual.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

# dpkg-shlibdeps finds the libraries that the program loads. Listed here are the font of its PNG labels, and
# what find_package(navsim) looks for.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "fonts-dejavu-core, libfmt-dev, libhwy-dev, libpng-dev, libpugixml-dev, libutf8proc-dev, libxxhash-dev, \
libyaml-cpp-dev, libzstd-dev, pkg-config, zlib1g-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.25), g++ (>= 4:12)")
include(CPack)
