// The back end for one machine's cores. Workers solve segments, while the calling thread writes
// them to the table in rank order.
#pragma once

#include "solver/sieve/backend.hpp"
#include "solver/sieve/tuning.hpp"

namespace chomp {

/// If the monitor throws, the finished work is committed first.
class CpuBackend final : public Backend {
 public:
  CpuBackend(int threads, std::uint64_t memory) : threads_(threads), memory_(memory) {}

  [[nodiscard]] Estimate cost(const Shape& shape, Rank solved) const override;
  Byproducts extend(WritableTable& table, const Shape& shape, const Monitor& monitor) override;

 private:
  int threads_;
  std::uint64_t memory_;
};

/// CpuBackend::extend() with settings of the caller's choice, to rows of length `width`.
void extend(WritableTable& table, int width, const Tuning& tuning, const Monitor& monitor = {});

}  // namespace chomp
