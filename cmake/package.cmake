# The .deb. dpkg-shlibdeps reads its dependencies from the binaries.
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Chomp project" CACHE STRING "The maintainer of the package")
set(CPACK_PACKAGE_DESCRIPTION
  "It computes tables of winning moves, verifies published results and answers\nqueries from a store.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
