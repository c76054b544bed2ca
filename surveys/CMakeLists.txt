chomp_layer(chomp_surveys
  atlas.cpp
  by_cells.cpp
  copy.cpp
  drop.cpp
  grundy.cpp
  info.cpp
  openings.cpp
  p_positions.cpp
  perfect_play.cpp
  periods.cpp
  remoteness.cpp
  search.cpp
  search_plan.cpp
  stats.cpp
  three_rows.cpp)
target_link_libraries(chomp_surveys
  PUBLIC chomp_workspace
  PRIVATE Boost::headers fmt::fmt)
