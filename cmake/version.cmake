# Defines what include/chomp/version.hpp declares. Every build runs this file as a script, which
# writes the source anew only if the commit has changed.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  set(source "${PROJECT_BINARY_DIR}/version.cpp")
  add_custom_target(chomp_version_source
    COMMAND "${CMAKE_COMMAND}" "-DVERSION=${PROJECT_VERSION}" "-DOUTPUT=${source}"
            -P "${CMAKE_CURRENT_LIST_FILE}"
    BYPRODUCTS "${source}"
    VERBATIM)
  chomp_layer(chomp_version "${source}")
  set_target_properties(chomp_version PROPERTIES UNITY_BUILD OFF)
  add_dependencies(chomp_version chomp_version_source)
  return()
endif()

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
if(EXISTS "${root}/.git")
  execute_process(COMMAND git describe --always --dirty --exclude=*
    WORKING_DIRECTORY "${root}"
    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
else()
  # git archive puts the hash into this file.
  file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/commit.txt" commit REGEX "^[0-9a-f]+$")
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT [[
#include "chomp/version.hpp"

std::string_view chomp::version() { return "@VERSION@"; }
std::string_view chomp::commit() { return "@commit@"; }
]])
