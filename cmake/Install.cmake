include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mode13)
install(TARGETS mode13 EXPORT mode13Targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/mode13 TYPE INCLUDE)
install(EXPORT mode13Targets NAMESPACE mode13:: DESTINATION ${package_folder})
write_basic_package_version_file(mode13ConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/mode13Config.cmake cmake/Dependencies.cmake
  ${PROJECT_BINARY_DIR}/mode13ConfigVersion.cmake DESTINATION ${package_folder})

install(TARGETS mode13_cli)
install(FILES docs/mode13.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/mode13)
install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/mode13)
install(FILES LICENSE TYPE DOC RENAME copyright)

# The program writes its own man page and completion, so it has to run here.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT mode13.1 mode13.bash DEPENDS mode13_cli
    COMMAND mode13_cli manual man > mode13.1
    COMMAND mode13_cli manual completion > mode13.bash)
  add_custom_target(mode13_manual ALL DEPENDS mode13.1 mode13.bash)
  install(FILES ${PROJECT_BINARY_DIR}/mode13.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/mode13.bash RENAME mode13
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The mode13 authors")
set(CPACK_PACKAGE_DESCRIPTION
  "A JSON scene goes in; deterministic PNG frames or a GIF come out, with no GPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only those who link the library need these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "pkg-config, libdeflate-dev, libexif-dev, libfmt-dev, libgif-dev, libhwy-dev, libtbb-dev, \
libturbojpeg0-dev, libxxhash-dev")
include(CPack)
