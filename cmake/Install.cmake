# A relocatable installation and its packages. Folders are fixed below the prefix, because the
# program finds its parts by them.
include(CMakePackageConfigHelpers)
set(package_dir lib/cmake/bni)

install(TARGETS bni bni_sdk EXPORT bni RUNTIME DESTINATION bin)
install(TARGETS bni-worker DESTINATION ${BNI_WORKER_DIR})
install(DIRECTORY sdk/include/ DESTINATION include)

install(EXPORT bni NAMESPACE bni:: FILE bniTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(bniConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(DIRECTORY sdk/cmake/ DESTINATION ${package_dir} PATTERN *.in EXCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/bniConfigVersion.cmake DESTINATION ${package_dir})
configure_file(sdk/cmake/bni.pc.in bni.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/bni.pc DESTINATION lib/pkgconfig)

install(DIRECTORY examples datasets DESTINATION ${BNI_SHARE_DIR} USE_SOURCE_PERMISSIONS
  PATTERN __pycache__ EXCLUDE PATTERN catalogue.json EXCLUDE)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/bni)
install(DIRECTORY docs plugins DESTINATION share/doc/bni
  FILES_MATCHING PATTERN *.md PATTERN *.png PATTERN *.schema.json)
install(FILES ${PROJECT_BINARY_DIR}/manual/bni.1 DESTINATION share/man/man1)
install(FILES ${PROJECT_BINARY_DIR}/manual/bni.bash DESTINATION share/bash-completion/completions RENAME bni)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The bni authors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "graphviz, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++, cmake")
include(CPack)
