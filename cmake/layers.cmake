# Compiler settings for the project's own targets.
function(chomp_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow
                                           $<$<BOOL:${CHOMP_WERROR}>:-Werror>)
  # The layers go into shared libraries too, which must not keep their functions from being inlined.
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  # A project that fetches Chomp and sets no build type still wants a fast solver.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # False alarms within std::string.
  endif()
endfunction()

# Makes the current folder a library. Its headers, <chomp/FOLDER/...>, are visible only to targets
# that link it, so a dependency against the order of the folders does not compile.
function(chomp_layer target)
  add_library(${target} STATIC ${ARGN})
  chomp_configure(${target})
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  set(root "${PROJECT_BINARY_DIR}/include/${target}")
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY "${root}/chomp/${parent}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/chomp/${folder}" SYMBOLIC)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${root}>")
endfunction()
