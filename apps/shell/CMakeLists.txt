find_package(CLI11 CONFIG REQUIRED)

chomp_layer(chomp_shell
  command.cpp
  command_line.cpp
  context.cpp
  process.cpp
  progress_bar.cpp)
chomp_glue(chomp_shell)
target_link_libraries(chomp_shell PUBLIC chomp_library PRIVATE CLI11::CLI11)
