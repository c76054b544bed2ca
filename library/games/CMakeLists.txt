chomp_layer(chomp_games
  divisors/cuboid.cpp
  divisors/cuboid_search.cpp
  divisors/divisor_game.cpp
  divisors/factors.cpp
  takeaway/takeaway.cpp)
target_link_libraries(chomp_games PUBLIC chomp_answers chomp_io)
