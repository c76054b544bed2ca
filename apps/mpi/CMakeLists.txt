if(CHOMP_BUILD_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI 3.0 QUIET COMPONENTS CXX)
endif()
if(NOT MPI_FOUND)
  return()
endif()

add_executable(chomp_mpi_program main.cpp mpi_network.cpp)
chomp_configure(chomp_mpi_program)
chomp_glue(chomp_mpi_program)
target_link_libraries(chomp_mpi_program PRIVATE chomp_joint chomp_shell MPI::MPI_CXX)
set_target_properties(chomp_mpi_program PROPERTIES
  OUTPUT_NAME chomp-mpi
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Its own component, so that the .deb needs no MPI.
install(TARGETS chomp_mpi_program RUNTIME COMPONENT mpi EXCLUDE_FROM_ALL)
