// The processes that write a store together. Each has its own shards, and the store's directory may
// be one that they share, or one on each member's own disk.
#pragma once

#include <filesystem>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "solver/table/layout.hpp"

namespace chomp::storage {

/// As it stands, a process that is alone and writes every shard. chomp-mpi overrides it.
class Crew {
 public:
  using Step = std::function<void()>;

  virtual ~Crew() = default;

  /// Member 0 leads: its manifest is the true one.
  [[nodiscard]] virtual int member() const { return 0; }
  [[nodiscard]] virtual int members() const { return 1; }
  /// The shards that this member writes. Throws StoreError if the crew cannot write that layout.
  [[nodiscard]] virtual std::vector<int> shards(const std::filesystem::path& /*store*/,
                                                Layout layout) const {
    std::vector<int> all(layout.shards);
    std::iota(all.begin(), all.end(), 0);
    return all;
  }

  // Every member calls these, in the same order.

  /// If `step` fails on one member, it fails on all.
  virtual void together(const Step& step) const { step(); }
  /// What the leader gave.
  [[nodiscard]] virtual std::string from_leader(const std::string& own) const { return own; }
};

inline const Crew kAlone;

}  // namespace chomp::storage
