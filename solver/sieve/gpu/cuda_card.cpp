// card.hpp on the CUDA runtime. That is linked statically, and loads the driver on its first call,
// so the program starts on a machine without one.
#include <cuda_runtime_api.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "chomp/error.hpp"
#include "solver/sieve/gpu/card.hpp"
#include "solver/sieve/gpu/cuda_kernels.hpp"

namespace chomp::gpu {
namespace {

std::string cuda_version(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

class CudaCard final : public Card {
 public:
  explicit CudaCard(int number) : name_(fmt::format("GPU {}", number)) {
    require_card(number);
    check(cudaSetDevice(number));
    check(cudaGetDeviceProperties(&properties_, number));
    name_ += fmt::format(" ({})", properties_.name);
    cudaFuncAttributes kernel{};
    check(cudaFuncGetAttributes(&kernel, level_kernel()));
    shared_bytes_ = properties_.sharedMemPerBlockOptin - kernel.sharedSizeBytes;
    block_warps_ = kernel.maxThreadsPerBlock / kLanes;
    check(cudaFuncSetAttribute(level_kernel(), cudaFuncAttributeMaxDynamicSharedMemorySize,
                               static_cast<int>(shared_bytes_)));
    cudaStream_t aside = nullptr;
    check(cudaStreamCreateWithFlags(&aside, cudaStreamNonBlocking));
    aside_ = {aside, cudaStreamDestroy};
    verb_ = "failed";
  }

  [[nodiscard]] std::string name() const override { return name_; }

  [[nodiscard]] std::size_t free_bytes() const override {
    // The driver needs some for itself, and rounds each allocation up.
    constexpr std::size_t kReserve = std::size_t{512} << 20U;
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total));
    return free - std::min(free, kReserve);
  }

  [[nodiscard]] int most_warps(int segment_bits) const override {
    const Grid grid = fullest_grid(segment_bits);
    return grid.blocks * grid.warps;
  }

  std::optional<Memory> allocate(std::size_t bytes, Place place) override {
    void* memory = nullptr;
    const cudaError_t error = place == Place::Card
                                  ? cudaMalloc(&memory, bytes)
                                  : cudaHostAlloc(&memory, bytes, cudaHostAllocMapped);
    if (error == cudaErrorMemoryAllocation) return std::nullopt;  // Later calls still work.
    check(error);
    // Freeing fails only after an earlier fault, which the call that met it has reported.
    if (place == Place::Card) return Memory(memory, cudaFree);
    return Memory(memory, [](void* pinned) {
      cudaDeviceSynchronize();
      cudaFreeHost(pinned);
    });
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    check(cudaStreamSynchronize(nullptr));  // A copy to the card may still be on its way.
  }
  void copy_aside(void* to, const void* from, std::size_t bytes) override {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, aside_.get()));
    check(cudaStreamSynchronize(aside_.get()));
  }
  void clear(void* to, std::size_t bytes) override { check(cudaMemset(to, 0, bytes)); }

  void start(const Level& level, int warps) override {
    const int bits = level.sieve.segment_bits;
    if (bits != grid_bits_) grid_ = fullest_grid(bits);
    grid_bits_ = bits;
    const int block = std::min(grid_.warps, warps);
    const int blocks = std::min(warps / block, static_cast<int>(level.count - 1) / block + 1);
    launch(level_kernel(), level, {blocks, block}, bitmap_bytes(bits) * block);
  }
  void start(const Probe& probe, int warps) override {
    launch(probe_kernel(), probe, {warps, 1}, 0);
  }

  bool has_finished() override {
    const cudaError_t state = cudaStreamQuery(nullptr);
    if (state == cudaErrorNotReady) return false;
    check(state);
    return true;
  }
  void pause() override { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }

 private:
  struct Grid {
    int blocks = 0;
    int warps = 0;  // In each block.
  };

  [[noreturn]] void fail(std::string_view cause) const {
    throw LimitError(fmt::format("{} {}: {}", name_, verb_, cause));
  }
  void check(cudaError_t error) const {
    if (error == cudaErrorInitializationError) {
      fail(std::string(cudaGetErrorString(error)) +
           ". CUDA does not survive a fork: in Python, start workers by the method \"spawn\"");
    }
    if (error != cudaSuccess) fail(cudaGetErrorString(error));
  }

  /// CUDA's own message for a missing driver says that the driver is too old.
  void require_card(int number) const {
    int driver = 0;
    check(cudaDriverGetVersion(&driver));
    if (driver == 0) fail("no NVIDIA driver is installed");
    int cards = 0;
    const cudaError_t error = cudaGetDeviceCount(&cards);
    if (error == cudaErrorInsufficientDriver) {
      fail(fmt::format("the NVIDIA driver is too old: it has CUDA {}, and this chomp needs {}",
                       cuda_version(driver), cuda_version(CUDART_VERSION)));
    }
    check(error);
    if (number >= cards) fail(fmt::format("there are only {}, counted from 0", cards));
  }

  static std::size_t bitmap_bytes(int segment_bits) {
    return sizeof(Word) * shared_words(segment_bits);
  }

  /// The size of block that lets the most warps run at once.
  [[nodiscard]] Grid fullest_grid(int segment_bits) const {
    const std::size_t bytes = bitmap_bytes(segment_bits);
    Grid best;
    for (int warps = 1; warps <= block_warps_ && warps * bytes <= shared_bytes_; ++warps) {
      int blocks = 0;
      check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, level_kernel(), warps * kLanes,
                                                          warps * bytes));
      blocks *= properties_.multiProcessorCount;
      if (blocks * warps > best.blocks * best.warps) best = {blocks, warps};
    }
    if (best.blocks == 0) fail("it has too little shared memory");
    return best;
  }

  template <typename Launch>
  void launch(const void* kernel, Launch argument, Grid grid, std::size_t shared_bytes) const {
    void* arguments[] = {&argument};
    check(cudaLaunchKernel(kernel, dim3(grid.blocks), dim3(grid.warps * kLanes), arguments,
                           shared_bytes, nullptr));
  }

  std::string name_;
  std::string_view verb_ = "cannot be used";
  cudaDeviceProp properties_{};
  std::shared_ptr<CUstream_st> aside_;  // It does not wait for the kernels' stream.
  std::size_t shared_bytes_ = 0;        // The most that a block can have.
  int block_warps_ = 0;                 // The same.
  int grid_bits_ = 0;
  Grid grid_;  // The fullest for segments of grid_bits_.
};

}  // namespace

std::shared_ptr<Card> open_card(int number) {
  return std::make_shared<CudaCard>(number);
}

/// Make this true once scripts/test-gpu has passed on a real card.
bool cards_are_tested() {
  return false;
}

}  // namespace chomp::gpu
