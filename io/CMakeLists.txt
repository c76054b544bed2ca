chomp_layer(chomp_io
  answers.cpp
  drawing.cpp
  game_notation.cpp
  game_results.cpp
  json.cpp
  line_reader.cpp
  notation.cpp
  openings_file.cpp
  perfect_play.cpp
  position_file.cpp
  position_list.cpp
  records.cpp
  results.cpp
  text.cpp
  typeset.cpp
  values.cpp
  verdicts.cpp
  plot/grids.cpp
  plot/openings.cpp
  plot/svg.cpp)
target_link_libraries(chomp_io
  PUBLIC chomp_analysis nlohmann_json::nlohmann_json
  PRIVATE Boost::headers fmt::fmt)
