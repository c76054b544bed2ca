chomp_layer(chomp_io
  answers.cpp
  drawing.cpp
  line_reader.cpp
  notation.cpp
  position_file.cpp
  records.cpp
  results.cpp
  text.cpp)
target_link_libraries(chomp_io
  PUBLIC chomp_analysis nlohmann_json::nlohmann_json
  PRIVATE Boost::headers fmt::fmt)
