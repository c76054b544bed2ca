// As much of the CUDA runtime as cuda_card.cpp calls, on top of EmulatedCard. It refuses the
// launches that CUDA's manual forbids. The environment describes the machine:
//
//     MOCK_CUDA_DRIVER=11040      the driver's version, or 0 for none
//     MOCK_CUDA_CARDS=N           the number of cards
//     MOCK_CUDA_FAILING_CALL=N    that one call fails, counted from 1
//     MOCK_CUDA_ROOM=BYTES        all that can be allocated on the card, whatever seems free
//     MOCK_CUDA_FORKED=1          the process was forked from one that had used CUDA
#include <cuda_runtime_api.h>

#include <climits>
#include <cstdlib>
#include <cstring>
#include <map>

#include "solver/sieve/gpu/cuda_kernels.hpp"
#include "tests/support/emulated_card.hpp"

namespace {

using chomp::gpu::Card;
using chomp::gpu::kLanes;

constexpr int kSharedBytes = 64 << 10;
constexpr int kStaticSharedBytes = 16;
constexpr int kThreadsAtOnce = 2 * kLanes;

struct Runtime {
  chomp::test::EmulatedCard card;
  std::map<void*, Card::Memory> memory;
  std::size_t dynamic_shared_bytes = 48 << 10;
  long calls = 0;
} runtime;

long setting(const char* name, long fallback) {
  const char* const value = std::getenv(name);
  return value == nullptr ? fallback : std::stol(value);
}

/// `work` returns false if the call is not valid.
cudaError_t call(const std::function<bool()>& work) {
  if (++runtime.calls == setting("MOCK_CUDA_FAILING_CALL", 0)) return cudaErrorLaunchFailure;
  return work() ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t allocate(void** pointer, std::size_t bytes, Card::Place place) {
  runtime.card.room = setting("MOCK_CUDA_ROOM", LONG_MAX);
  const std::optional<Card::Memory> memory = runtime.card.allocate(bytes, place);
  if (!memory) return cudaErrorMemoryAllocation;
  return call([&] { return runtime.memory.emplace(*pointer = memory->get(), *memory).second; });
}

}  // namespace

const void* chomp::gpu::level_kernel() {
  return &kSharedBytes;
}

const void* chomp::gpu::probe_kernel() {
  return &kThreadsAtOnce;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

const char* cudaGetErrorString(cudaError_t error) {
  if (error == cudaErrorNoDevice) return "no CUDA-capable device is detected";
  return error == cudaErrorLaunchFailure ? "unspecified launch failure" : "invalid argument";
}

cudaError_t cudaDriverGetVersion(int* version) {
  *version = static_cast<int>(setting("MOCK_CUDA_DRIVER", CUDART_VERSION));
  return call([] { return true; });
}

cudaError_t cudaGetDeviceCount(int* count) {
  if (setting("MOCK_CUDA_FORKED", 0) == 1) return cudaErrorInitializationError;
  if (setting("MOCK_CUDA_DRIVER", CUDART_VERSION) / 1000 < CUDART_VERSION / 1000) {
    return cudaErrorInsufficientDriver;
  }
  *count = static_cast<int>(setting("MOCK_CUDA_CARDS", 1));
  return *count == 0 ? cudaErrorNoDevice : call([] { return true; });
}

cudaError_t cudaSetDevice(int number) {
  return call([&] { return number < setting("MOCK_CUDA_CARDS", 1); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int /*number*/) {
  std::strncpy(properties->name, "mock", sizeof properties->name);
  properties->sharedMemPerBlockOptin = kSharedBytes;
  properties->multiProcessorCount = 2;
  return call([] { return true; });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* /*kernel*/) {
  attributes->sharedSizeBytes = kStaticSharedBytes;
  attributes->maxThreadsPerBlock = kThreadsAtOnce;
  return call([] { return true; });
}

cudaError_t cudaFuncSetAttribute(const void* /*kernel*/, cudaFuncAttribute /*attribute*/,
                                 int bytes) {
  runtime.dynamic_shared_bytes = bytes;
  return call([&] { return bytes + kStaticSharedBytes <= kSharedBytes; });
}

/// Only one block fits, so that a larger block is better.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* /*kernel*/,
                                                          int threads, size_t bytes) {
  *blocks = threads <= kThreadsAtOnce && bytes <= runtime.dynamic_shared_bytes ? 1 : 0;
  return call([] { return true; });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  *free = *total = runtime.card.free_bytes();
  return call([] { return true; });
}

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return allocate(pointer, bytes, Card::Place::Card);
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  if (flags != cudaHostAllocMapped) return cudaErrorInvalidValue;
  return allocate(pointer, bytes, Card::Place::Host);
}

cudaError_t cudaFree(void* pointer) {
  return runtime.memory.erase(pointer) == 1 ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaFreeHost(void* pointer) {
  return cudaFree(pointer);
}

cudaError_t cudaDeviceSynchronize() {
  while (!runtime.card.has_finished()) {
  }
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind /*kind*/) {
  return call([&] { return runtime.card.copy(to, from, bytes), true; });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  *stream = reinterpret_cast<cudaStream_t>(&runtime);
  return call([&] { return flags == cudaStreamNonBlocking; });
}

cudaError_t cudaStreamDestroy(cudaStream_t /*stream*/) {
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return call([&] { return stream != nullptr || cudaDeviceSynchronize() == cudaSuccess; });
}

/// Into other memory than pinned, a real copy would be slow.
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind /*kind*/,
                            cudaStream_t stream) {
  return call([&] {
    runtime.card.copy_aside(to, from, bytes);
    return stream != nullptr && runtime.memory.contains(to);
  });
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  return call([&] { return runtime.card.clear(to, bytes), value == 0; });
}

cudaError_t cudaStreamQuery(cudaStream_t /*stream*/) {
  if (!runtime.card.has_finished()) return cudaDeviceSynchronize(), cudaErrorNotReady;
  return call([] { return true; });
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t /*stream*/) {
  using namespace chomp::gpu;
  return call([&] {
    const auto warps = static_cast<int>(grid.x * block.x / kLanes);
    if (warps == 0 || block.x % kLanes != 0 || block.x > kThreadsAtOnce) return false;
    if (kernel == probe_kernel())
      return runtime.card.start(*static_cast<Probe*>(*arguments), warps), true;
    const Level& level = *static_cast<Level*>(*arguments);
    runtime.card.start(level, warps);
    return shared_bytes <= runtime.dynamic_shared_bytes &&
           shared_bytes >= block.x / kLanes * sizeof(Word) * shared_words(level.sieve.segment_bits);
  });
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
