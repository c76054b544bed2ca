chomp_layer(chomp_tables
  atlas.cpp
  by_cells.cpp
  grundy.cpp
  openings.cpp
  p_positions.cpp
  periods.cpp
  remoteness.cpp
  stats.cpp
  three_rows.cpp)
target_link_libraries(chomp_tables
  PUBLIC chomp_answers chomp_io
  PRIVATE Boost::headers fmt::fmt)
