chomp_layer(chomp_answers
  computed.cpp
  devices.cpp
  long_positions.cpp
  lookup.cpp
  partial.cpp
  queries.cpp
  record.cpp
  watched_table.cpp
  workspace.cpp)
target_link_libraries(chomp_answers
  PUBLIC chomp_storage
  PRIVATE chomp_card fmt::fmt)

chomp_embed(chomp_answers library/answers/record.hpp chomp::embedded_record
  "${PROJECT_SOURCE_DIR}/results/openings.tsv" "${PROJECT_SOURCE_DIR}/results/proofs.tsv")
