chomp_layer(chomp_analysis
  census.cpp
  info.cpp
  lookup.cpp
  machine.cpp
  openings.cpp
  parallel.cpp
  query.cpp
  solve.cpp
  solved_box.cpp
  units.cpp)
target_link_libraries(chomp_analysis
  PUBLIC chomp_solver
  PRIVATE chomp_storage Boost::headers fmt::fmt OpenMP::OpenMP_CXX TBB::tbb)
