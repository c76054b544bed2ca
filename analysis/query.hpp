// Answering positions from a store, from the theorems or by a short solve in memory.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "chomp/analysis/answer.hpp"
#include "chomp/analysis/lookup.hpp"
#include "chomp/solver/estimate.hpp"
#include "chomp/solver/monitor.hpp"

namespace chomp {

/// For one thread. It never creates or changes a store, and sees it as it was when opened. What it
/// computes it keeps for later positions.
class Oracle {
 public:
  /// With no store at `store`, only theorems and short solves answer.
  explicit Oracle(const std::filesystem::path& store, const Resources& resources = {});
  explicit Oracle(Tables tables, const Resources& resources = {});

  Answer query(const Position& position);
  /// The same as query(position).outcome, with one probe.
  Outcome outcome(const Position& position);

  [[nodiscard]] const Tables& tables() const { return tables_; }

 private:
  /// Solves a box around `bounds` in memory, if that takes about a second at most.
  bool compute(Box bounds);
  [[nodiscard]] std::size_t cache_bytes() const;

  Resources resources_;
  Tables tables_;
  Lookup stored_;
  std::map<int, std::shared_ptr<MemoryTable>> memory_tables_;  // By number of rows.
  Lookup computed_;
};

}  // namespace chomp
