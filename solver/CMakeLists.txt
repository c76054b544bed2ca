chomp_layer(chomp_solver
  arms/arms.cpp
  cells/layers.cpp
  cells/partitions.cpp
  cells/tails.cpp
  core/answer.cpp
  core/device.cpp
  core/names.cpp
  core/position.cpp
  core/ranks.cpp
  core/shape.cpp
  core/theorems.cpp
  core/units.cpp
  cost/cost_model.cpp
  cost/marking.cpp
  dense/bitmap.cpp
  dense/dense_sieve.cpp
  dense/leaf_masks.cpp
  dense/leaves.cpp
  dense/wave_plan.cpp
  grundy/by_sets.cpp
  grundy/by_sieve.cpp
  machine/limits.cpp
  machine/threads.cpp
  reference/rules.cpp
  sieve/cpu/cpu_backend.cpp
  sieve/cpu/cpu_sieve.cpp
  sieve/cpu/marks.cpp
  sieve/cpu/segment_solver.cpp
  sieve/cpu/shadows.cpp
  sieve/gpu/gpu_backend.cpp
  sieve/gpu/gpu_sieve.cpp
  sieve/gpu/plan.cpp
  sieve/gpu/settings.cpp
  sieve/gpu/tile_codec.cpp
  sieve/list_cache.cpp
  sieve/scheduler.cpp
  sieve/segments.cpp
  sieve/tuning.cpp
  table/block.cpp
  table/codec.cpp
  table/list.cpp
  table/table.cpp
  table/table_reader.cpp
  table/table_scan.cpp
  three_rows/long_rows.cpp
  three_rows/lower_rows.cpp
  three_rows/three_rows.cpp
  three_rows/walk.cpp
  view/reader.cpp
  view/stream.cpp
  view/view.cpp)
target_link_libraries(chomp_solver PRIVATE Boost::headers fmt::fmt hwy::hwy TBB::tbb)
set_target_properties(chomp_solver PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
# Highway includes these in themselves, once for each instruction set.
set_source_files_properties(dense/bitmap.cpp dense/dense_sieve.cpp table/codec.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
# Leaves are arrays of vectors, so vectors must have a fixed size. On Arm that means NEON. Each
# instruction set takes its time to compile, and the few processors that end at SSSE3 can do without.
target_compile_definitions(chomp_solver PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# What stands behind sieve/gpu/card.hpp. A program that has its own leaves this library unused.
if(CHOMP_WITH_CUDA)
  chomp_layer(chomp_card sieve/gpu/cuda_card.cpp)
  add_library(chomp_kernels STATIC sieve/gpu/cuda_kernels.cu)
  target_include_directories(chomp_kernels PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_features(chomp_kernels PRIVATE cuda_std_17)
  target_compile_options(chomp_kernels PRIVATE --expt-relaxed-constexpr -lineinfo
    $<$<BOOL:${CHOMP_WERROR}>:--Werror=all-warnings>)
  set_target_properties(chomp_kernels PROPERTIES CUDA_RUNTIME_LIBRARY None)
  target_link_libraries(chomp_card PRIVATE chomp_kernels CUDA::cudart_static fmt::fmt)
else()
  chomp_layer(chomp_card sieve/gpu/no_card.cpp)
endif()

# The plain program does not link it.
chomp_layer(chomp_cluster
  cluster/cluster_backend.cpp
  cluster/fetcher.cpp
  cluster/keeper.cpp
  cluster/network.cpp)
target_link_libraries(chomp_cluster PUBLIC chomp_solver PRIVATE Boost::headers)
