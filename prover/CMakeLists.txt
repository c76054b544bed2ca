find_package(CLI11 CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

add_executable(chomp_prover main.cpp)
chomp_configure(chomp_prover)
# It gets no include path of the project.
set_target_properties(chomp_prover PROPERTIES
  INCLUDE_DIRECTORIES ""
  OUTPUT_NAME chomp-prove
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(chomp_prover PRIVATE
  CLI11::CLI11 nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX RocksDB::rocksdb-shared)
install(TARGETS chomp_prover)
