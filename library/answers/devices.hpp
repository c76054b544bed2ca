// The one place that chooses how the sieve is run.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "chomp/device.hpp"
#include "solver/sieve/backend.hpp"

namespace chomp {

/// One run of the sieve.
struct Job {
  enum class Keep {
    Store,       ///< The blocks go to disk.
    Memory,      ///< They stay in memory.
    Byproducts,  ///< They are not wanted, though the back end may need them in memory.
  };

  Shape shape;
  Rank solved = 0;
  Keep keep = Keep::Store;
  int threads = 1;
  double memory = 0;  ///< For the back end, and for the blocks that stay in memory.
};

/// A job with its back end.
struct Choice {
  std::unique_ptr<Backend> backend;
  Estimate cost;
  std::string reason{};  ///< Such as "solving on the CPU, which is quicker for this box".
  bool is_untested = false;
};

/// Throws LimitError, with the cause, if `device` asks for a GPU that cannot be used.
void require_usable(const Device& device);

/// The same, and also if that GPU cannot take such a shape.
Choice choose_backend(const Job& job, const Device& device);

/// The memory that the blocks of `shape` take.
double bytes_in_memory(const Shape& shape);

/// Throws LimitError, with the estimate, if a solve of `shape` cannot fit the ranks or the memory.
void require_fit(const Shape& shape, const Estimate& cost, double memory);
/// The same, and if it cannot fit the free disk at `store`.
void require_fit(const Shape& shape, const Estimate& cost, const Resources& resources,
                 const std::filesystem::path& store);
/// Only the last, for a disk with that many bytes free. `where` ends the message.
void require_disk(const Shape& shape, const Estimate& cost, double bytes, std::string_view where);

}  // namespace chomp
