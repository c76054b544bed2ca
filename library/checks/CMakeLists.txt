# Apart, since it compiles the prover, which is no glue.
chomp_layer(chomp_proof prove.cpp)
target_link_libraries(chomp_proof PUBLIC chomp_storage)

chomp_layer(chomp_checks
  audit.cpp
  audit_boards.cpp
  audit_positions.cpp
  check_bytes.cpp
  check_proofs.cpp
  check_values.cpp
  claims/game_kinds.cpp
  claims/sieve_kinds.cpp
  claims/table_kinds.cpp
  convention.cpp
  true_values.cpp
  verify.cpp)
chomp_glue(chomp_checks)
target_link_libraries(chomp_checks
  PUBLIC chomp_proof chomp_games chomp_tables
  PRIVATE fmt::fmt)
chomp_embed(chomp_checks library/checks/claims/kinds.hpp chomp::embedded_claims claims/catalogue.json)
