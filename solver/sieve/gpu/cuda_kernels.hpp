// The kernels as nvcc has compiled them, for cudaLaunchKernel().
#pragma once

namespace chomp::gpu {

/// Its one argument is a Level. It needs shared_words() of shared memory for each warp.
const void* level_kernel();
/// Its one argument is a Probe.
const void* probe_kernel();

}  // namespace chomp::gpu
