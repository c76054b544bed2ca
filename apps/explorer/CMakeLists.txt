# Debian packages cpp-httplib as a library for pkg-config, and others as a header for CMake.
find_package(httplib CONFIG QUIET)
if(NOT httplib_FOUND)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
endif()

chomp_layer(chomp_explorer api.cpp explorer.cpp page.cpp)
foreach(file index.html style.css icon.svg api.js app.js atlas.js bar.js dom.js game.js)
  chomp_embed(chomp_explorer page/${file})
endforeach()
target_link_libraries(chomp_explorer PUBLIC chomp_solver PRIVATE chomp_io fmt::fmt httplib::httplib)
