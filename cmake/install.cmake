# `cmake --install`: whichever parts were built, and what find_package(navsim) reads.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/navsim)
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/navsim)

# Each component has its own file of targets, so that loading one asks for no other's dependencies.
function(navsim_install component target)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${component})
  install(TARGETS ${target} EXPORT navsim-${component} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT navsim-${component} FILE ${component}-targets.cmake NAMESPACE navsim::
          DESTINATION ${package_folder})
  set(navsim_components ${navsim_components} ${component} PARENT_SCOPE)
endfunction()

set(navsim_components)
navsim_install(engine navsim_engine)
if(NAVSIM_BUILD_REPLAY)
  navsim_install(replay navsim_replay)
endif()
if(NAVSIM_BUILD_C)
  navsim_install(c navsim_c)
  # Its paths are relative to its own folder, so that the prefix can be moved.
  set(pkgconfig_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${pkgconfig_folder} OUTPUT_VARIABLE to_headers)
  configure_file(cmake/navsim.pc.in navsim.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/navsim.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
if(NAVSIM_BUILD_CLI)
  navsim_install(cli navsim)
endif()
install(DIRECTORY lib/include/navsim TYPE INCLUDE)

configure_file(cmake/navsim-config.cmake.in package/navsim-config.cmake @ONLY)
write_basic_package_version_file(package/navsim-config-version.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder})
install(FILES cmake/scenario-tests.cmake cmake/find-scenarios.cmake DESTINATION ${package_folder})

install(FILES README.md LICENSE DESTINATION ${doc_folder})
install(FILES LICENSE DESTINATION ${doc_folder} RENAME copyright)
install(DIRECTORY docs examples scenarios DESTINATION ${doc_folder} REGEX "/(build|node_modules|bin|obj)$" EXCLUDE)
