chomp_layer(chomp_analysis
  answer.cpp
  atlas.cpp
  census.cpp
  chomp.cpp
  cuboids.cpp
  export.cpp
  first_row.cpp
  grundy.cpp
  info.cpp
  joint_solve.cpp
  lookup.cpp
  machine.cpp
  openings.cpp
  parallel.cpp
  play.cpp
  query.cpp
  solve.cpp
  solved_box.cpp
  three_rows.cpp
  units.cpp
  check/bytes.cpp
  check/transposed.cpp
  check/values.cpp
  verify/audit.cpp
  verify/catalogue.cpp
  verify/game_kinds.cpp
  verify/sieve_kinds.cpp
  verify/verify.cpp)
set_property(SOURCE chomp.cpp PROPERTY COMPILE_DEFINITIONS CHOMP_VERSION="${PROJECT_VERSION}")
chomp_embed(chomp_analysis verify/catalogue.json)
target_link_libraries(chomp_analysis
  PUBLIC chomp_games chomp_storage
  PRIVATE Boost::headers fmt::fmt TBB::tbb)
