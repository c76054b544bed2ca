// The class Warp of kernel.hpp on a real card. This is the only file that nvcc compiles.
#include <cub/warp/warp_scan.cuh>

#include "solver/sieve/gpu/cuda_kernels.hpp"
#include "solver/sieve/gpu/kernel.hpp"

namespace chomp::gpu {
namespace {

class CudaWarp {
 public:
  __device__ explicit CudaWarp(Word* bitmap) : bitmap_(bitmap) {}

  __device__ static int lane() { return threadIdx.x % kLanes; }
  __device__ static int number() { return (blockIdx.x * blockDim.x + threadIdx.x) / kLanes; }
  __device__ static int count() { return gridDim.x * blockDim.x / kLanes; }
  __device__ Word* bitmap() const { return bitmap_; }

  template <typename T>
  __device__ static T shuffle(T value, int lane) {
    return __shfl_sync(kAllLanes, value, lane);
  }
  __device__ static const Word* shuffle(const Word* pointer, int lane) {
    return reinterpret_cast<const Word*>(shuffle(reinterpret_cast<std::uintptr_t>(pointer), lane));
  }
  __device__ static Word ballot(bool vote) { return __ballot_sync(kAllLanes, vote); }
  __device__ static int sum_through_lane(int value) {
    // A scan of a whole warp uses shuffles, and leaves this storage alone.
    __shared__ cub::WarpScan<int>::TempStorage unused;
    cub::WarpScan<int>(unused).InclusiveSum(value, value);
    return value;
  }
  __device__ static void sync() { __syncwarp(); }

  template <typename T>
  __device__ static T load(const T* from) {
    return *from;
  }
  template <typename T>
  __device__ static void store(T* to, T value) {
    *to = value;
  }
  __device__ static void set_bits(Word* word, Word bits) { atomicOr(word, bits); }
  __device__ static std::uint32_t add(std::uint32_t* counter, std::uint32_t amount) {
    return atomicAdd(counter, amount);
  }
  __device__ static std::uint64_t add(std::uint64_t* counter, std::uint64_t amount) {
    return atomicAdd(reinterpret_cast<unsigned long long*>(counter), amount);
  }

  __device__ static int ones(Word word) { return __popc(word); }
  __device__ static int lowest_one(Word word) { return __ffs(word) - 1; }
  __device__ static void prefetch(const Word* pointer) {
    asm volatile("prefetch.L2 [%0];" ::"l"(pointer));
  }

 private:
  static constexpr unsigned kAllLanes = ~0U;

  Word* bitmap_;
};

template <typename Launch>
__global__ void kernel(const __grid_constant__ Launch launch) {
  extern __shared__ Word bitmaps[];
  CudaWarp warp(bitmaps + threadIdx.x / kLanes * shared_words(launch.sieve.segment_bits));
  run_kernel(warp, launch);
}

}  // namespace

const void* level_kernel() {
  return reinterpret_cast<const void*>(kernel<Level>);
}

const void* probe_kernel() {
  return reinterpret_cast<const void*>(kernel<Probe>);
}

}  // namespace chomp::gpu
