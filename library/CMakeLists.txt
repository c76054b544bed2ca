# Each folder is a static library. The programs link chomp_library, which has the members of Solver.
add_subdirectory(answers)
add_subdirectory(tables)
add_subdirectory(games)
add_subdirectory(checks)

chomp_layer(chomp_library
  boxes.cpp
  call.cpp
  checks.cpp
  figures.cpp
  games.cpp
  play/open_row.cpp
  play/perfect_play.cpp
  positions.cpp
  search/search.cpp
  search/search_plan.cpp
  search/search_tables.cpp
  store.cpp
  values.cpp)
chomp_glue(chomp_library)
target_link_libraries(chomp_library PUBLIC chomp_checks)

# Apart, so that the plain program has no code for clusters.
chomp_layer(chomp_joint cluster/joint_solve.cpp)
chomp_glue(chomp_joint)
target_link_libraries(chomp_joint PUBLIC chomp_cluster chomp_library)

# chomp::chomp, the shared library with its public headers and its CMake package. It links its
# dependencies privately, so a program that uses it needs none of their headers.
add_library(chomp SHARED)
# Of the copies of an inline function, the linker takes the first. So the glue comes last.
foreach(layer solver cluster proof games answers storage checks library joint version)
  target_sources(chomp PRIVATE $<TARGET_OBJECTS:chomp_${layer}>)
endforeach()
add_library(chomp::chomp ALIAS chomp)
target_compile_features(chomp PUBLIC cxx_std_20)
target_link_libraries(chomp PRIVATE chomp_joint)
target_link_options(chomp PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_include_directories(chomp INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(chomp PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
  VERSION "${PROJECT_VERSION}"
  SOVERSION "${PROJECT_VERSION_MAJOR}")

if(PROJECT_IS_TOP_LEVEL)
  include(CMakePackageConfigHelpers)
  set(package_directory "${CMAKE_INSTALL_LIBDIR}/cmake/chomp")
  write_basic_package_version_file(chomp-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/chomp" TYPE INCLUDE)
  install(TARGETS chomp EXPORT chomp)
  install(EXPORT chomp NAMESPACE chomp:: FILE chomp-config.cmake DESTINATION "${package_directory}")
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/chomp-config-version.cmake"
    DESTINATION "${package_directory}")
else()
  install(TARGETS chomp LIBRARY NAMELINK_SKIP)
endif()
