cmake_minimum_required(VERSION 3.22)
project(chomp VERSION 1.0.0 DESCRIPTION "An exhaustive solver of the game Chomp" LANGUAGES CXX)

option(CHOMP_BUILD_TESTS "Build the tests and the benchmark tools" OFF)
option(CHOMP_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/layers.cmake)

add_subdirectory(solver)
add_subdirectory(games)
add_subdirectory(storage)
add_subdirectory(analysis)
add_subdirectory(io)
add_subdirectory(apps/cli)

if(CHOMP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
