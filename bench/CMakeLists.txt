add_executable(task_graph task_graph.cpp)
chomp_configure(task_graph)
target_link_libraries(task_graph PRIVATE chomp_io fmt::fmt)
