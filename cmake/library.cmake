# chomp::chomp, the shared library with its public headers and its CMake package. It links its
# dependencies privately, so a program that uses it needs none of their headers.
add_library(chomp SHARED analysis/chomp.cpp analysis/answer.cpp)
add_library(chomp::chomp ALIAS chomp)
chomp_configure(chomp)
target_compile_definitions(chomp PRIVATE CHOMP_VERSION="${PROJECT_VERSION}")
target_link_libraries(chomp PRIVATE chomp_analysis chomp_storage fmt::fmt)
set_target_properties(chomp PROPERTIES
  VERSION "${PROJECT_VERSION}"
  SOVERSION "${PROJECT_VERSION_MAJOR}")

set(public_root "${PROJECT_BINARY_DIR}/include/public")
target_include_directories(chomp INTERFACE
  "$<BUILD_INTERFACE:${public_root}>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

function(chomp_publish header folder)
  cmake_path(GET header FILENAME name)
  file(MAKE_DIRECTORY "${public_root}/${folder}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${header}" "${public_root}/${folder}/${name}" SYMBOLIC)
  if(PROJECT_IS_TOP_LEVEL)
    install(FILES "${header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/${folder}")
  endif()
endfunction()

chomp_publish(analysis/chomp.hpp chomp)
foreach(name answer board_grid)
  chomp_publish(analysis/${name}.hpp chomp/analysis)
endforeach()
foreach(name cost error monitor position)
  chomp_publish(solver/${name}.hpp chomp/solver)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  include(CMakePackageConfigHelpers)
  set(package_directory "${CMAKE_INSTALL_LIBDIR}/cmake/chomp")
  write_basic_package_version_file(chomp-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(TARGETS chomp EXPORT chomp)
  install(EXPORT chomp NAMESPACE chomp:: FILE chomp-config.cmake DESTINATION "${package_directory}")
  install(FILES "${PROJECT_BINARY_DIR}/chomp-config-version.cmake"
    DESTINATION "${package_directory}")
else()
  install(TARGETS chomp LIBRARY NAMELINK_SKIP)
endif()
