chomp_layer(chomp_workspace
  devices.cpp
  lookup.cpp
  workspace.cpp)
target_link_libraries(chomp_workspace
  PUBLIC chomp_storage
  PRIVATE chomp_card fmt::fmt)
