# Debian packages cpp-httplib as a library for pkg-config, and others as a header for CMake.
find_package(httplib CONFIG QUIET)
if(NOT httplib_FOUND)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
endif()

chomp_layer(chomp_explorer api.cpp explorer.cpp host_names.cpp)
file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.svg page/*.js)
chomp_embed(chomp_explorer apps/explorer/page.hpp chomp::explorer::embedded_page ${page})
chomp_glue(chomp_explorer)
target_link_libraries(chomp_explorer PRIVATE chomp_shell httplib::httplib)
