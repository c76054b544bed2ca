# Compiler settings for the project's own targets.
function(chomp_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow
                                           $<$<BOOL:${CHOMP_WERROR}>:-Werror>)
  # The layers go into shared libraries too, which must not keep their functions from being inlined.
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  # A project that fetches Chomp and sets no build type still wants a fast solver.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # False alarms within std::string.
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU") # It collects its garbage far too often by default.
    target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=400000)
  endif()
  # Most of a small file's time goes to the headers of the standard library, fmt, JSON and Boost.
  # Compiling a target's files together reads them once, so names must be unique within a target.
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${CHOMP_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Marks code in which a run spends little time. To optimise it in full would only slow the build.
function(chomp_glue target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> ${CHOMP_GLUE_OPTIONS})
endfunction()

# Makes a static library. scripts/check_layers.py says which headers each folder may include.
function(chomp_layer target)
  add_library(${target} STATIC ${ARGN})
  chomp_configure(${target})
  # Only include/chomp/ makes anything visible outside a shared library.
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
