chomp_layer(chomp_games
  divisors/cuboid.cpp
  divisors/cuboid_search.cpp
  divisors/divisor_game.cpp
  divisors/factors.cpp
  doble/program.cpp
  doble/round.cpp
  doble/tournament.cpp
  takeaway/takeaway.cpp)
target_link_libraries(chomp_games
  PUBLIC chomp_workspace Boost::headers
  PRIVATE fmt::fmt PkgConfig::libuv)
