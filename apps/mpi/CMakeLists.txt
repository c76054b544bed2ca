chomp_layer(chomp_mpi mpi_network.cpp)
target_link_libraries(chomp_mpi PUBLIC chomp_solver MPI::MPI_CXX)

add_executable(chomp_mpi_program main.cpp)
chomp_configure(chomp_mpi_program)
target_link_libraries(chomp_mpi_program PRIVATE chomp_cli chomp_mpi fmt::fmt)
set_target_properties(chomp_mpi_program PROPERTIES
  OUTPUT_NAME chomp-mpi
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Its own component, so that the .deb needs no MPI.
install(TARGETS chomp_mpi_program RUNTIME COMPONENT mpi EXCLUDE_FROM_ALL)
