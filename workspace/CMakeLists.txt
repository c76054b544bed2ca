chomp_layer(chomp_workspace
  lookup.cpp
  workspace.cpp)
target_link_libraries(chomp_workspace
  PUBLIC chomp_storage
  PRIVATE fmt::fmt)
