// The journal of `chomp search`: what it has found, and which tables it has yet to give back.
//
// It is the file search/journal in a store. Lines are only added. Each is JSON, a tab and the
// CRC-32 of the JSON: see docs/search.md.
#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "solver/table/block.hpp"
#include "storage/directory_lock.hpp"

namespace chomp::storage {

struct SolvedBoard {
  Box board;
  Tally tally;
  std::vector<Bite> openings;
};

/// A table that a search is using, as it was before.
struct Loan {
  Rank end = 0;           ///< How far it was solved.
  int widest = 0;         ///< The widest box that was listed in it.
  std::set<int> added{};  ///< The widths that only the search has listed.
};

class Journal {
 public:
  enum class Mode { Read, Write };

  /// It is empty if the file is absent. Throws StoreError if that is damaged. To write, the store
  /// must be there, and no other process may be writing the journal.
  Journal(const std::filesystem::path& store, Mode mode);

  /// The boards with that many rows, from the square on.
  [[nodiscard]] std::span<const SolvedBoard> boards(int rows) const;
  /// The last width of those; rows - 1 if there are none.
  [[nodiscard]] int complete_to(int rows) const;
  /// By number of rows.
  [[nodiscard]] const std::map<int, Loan>& loans() const { return loans_; }

  // Each is durable when it returns.

  /// They must be the next ones.
  void add(std::span<const SolvedBoard> boards);
  /// Replaces the loan of that table. Nothing ends it.
  void set_loan(int rows, const std::optional<Loan>& loan);

 private:
  void apply(const nlohmann::json& entry);
  void append(const std::vector<nlohmann::json>& entries);

  std::filesystem::path path_;
  std::optional<DirectoryLock> lock_;
  std::size_t bytes_ = 0;  // Of whole lines. A kill may leave part of another.
  std::map<int, std::vector<SolvedBoard>> boards_;
  std::map<int, Loan> loans_;
};

}  // namespace chomp::storage
