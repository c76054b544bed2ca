chomp_layer(chomp_cli
  command.cpp
  command_line.cpp
  context.cpp
  guardian.cpp
  position_input.cpp
  process.cpp
  progress_bar.cpp
  commands/check.cpp
  commands/count.cpp
  commands/divisors.cpp
  commands/doble.cpp
  commands/export.cpp
  commands/grundy.cpp
  commands/info.cpp
  commands/perfect_play.cpp
  commands/query.cpp
  commands/solve.cpp
  commands/table.cpp
  commands/takeaway.cpp
  commands/three_rows.cpp
  commands/verify.cpp)
target_link_libraries(chomp_cli PUBLIC chomp_io PRIVATE Boost::headers CLI11::CLI11 fmt::fmt)
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS CHOMP_VERSION="${PROJECT_VERSION}")

add_executable(chomp_program main.cpp)
chomp_configure(chomp_program)
target_link_libraries(chomp_program PRIVATE chomp_cli)
set_target_properties(chomp_program PROPERTIES
  OUTPUT_NAME chomp
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
