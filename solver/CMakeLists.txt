chomp_layer(chomp_solver
  block.cpp
  estimate.cpp
  position.cpp
  ranks.cpp
  table.cpp
  table_reader.cpp
  table_scan.cpp
  theorems.cpp
  threads.cpp
  cluster/depot.cpp
  cluster/errands.cpp
  cluster/network.cpp
  cluster/node.cpp
  cluster/parcels.cpp
  cluster/post.cpp
  dense/bitmap.cpp
  dense/dense_sieve.cpp
  dense/leaf_masks.cpp
  grundy/by_sets.cpp
  grundy/by_sieve.cpp
  grundy/wavefront.cpp
  reference/numbering.cpp
  reference/rules.cpp
  sieve/list_cache.cpp
  sieve/p_list.cpp
  sieve/segment_solver.cpp
  sieve/segments.cpp
  sieve/shadow_cache.cpp
  sieve/shadow_policy.cpp
  sieve/sieve.cpp
  sieve/task_graph.cpp
  sieve/tuning.cpp
  three_rows/sheet.cpp
  three_rows/three_rows.cpp
  three_rows/walk.cpp)
target_link_libraries(chomp_solver PRIVATE Boost::headers fmt::fmt hwy::hwy TBB::tbb)

# Apart, so that no program loads OpenMP: with OMP_PROC_BIND set, it pins the process to one core.
add_library(chomp_textbook STATIC EXCLUDE_FROM_ALL reference/textbook.cpp)
chomp_configure(chomp_textbook)
target_link_libraries(chomp_textbook PUBLIC chomp_solver PRIVATE OpenMP::OpenMP_CXX)

# Leaves are arrays of vectors, so vectors must have a fixed size. On Arm that means NEON.
target_compile_definitions(chomp_solver PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
