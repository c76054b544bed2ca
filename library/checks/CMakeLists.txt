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
  prove.cpp
  true_values.cpp
  verify.cpp)
target_link_libraries(chomp_checks
  PUBLIC chomp_games chomp_tables
  PRIVATE fmt::fmt)
chomp_embed(chomp_checks library/checks/claims/kinds.hpp chomp::embedded_claims claims/catalogue.json)
