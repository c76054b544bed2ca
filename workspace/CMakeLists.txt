chomp_layer(chomp_workspace
  computed.cpp
  devices.cpp
  lookup.cpp
  record.cpp
  watched_table.cpp
  workspace.cpp)
target_link_libraries(chomp_workspace
  PUBLIC chomp_storage
  PRIVATE chomp_card fmt::fmt)

# The record is the lines of these files, less their headers.
file(GLOB recorded CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/results/openings/*.tsv")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recorded})
set(openings "")
foreach(file IN LISTS recorded)
  file(READ "${file}" lines)
  string(REGEX REPLACE "^rows[^\n]*" "" lines "${lines}")
  string(APPEND openings "${lines}")
endforeach()
file(CONFIGURE OUTPUT openings.tsv CONTENT "@openings@" @ONLY)
chomp_embed(chomp_workspace workspace/record.hpp chomp::embedded_record
  "${CMAKE_CURRENT_BINARY_DIR}/openings.tsv")
