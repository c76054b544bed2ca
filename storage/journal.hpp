// The journal of `chomp search`: what it has found.
//
// It is the file search/journal in a store. Lines are only added. Each is JSON, a tab and the
// CRC-32 of the JSON: see docs/search.md.
#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <vector>

#include "chomp/monitor.hpp"
#include "chomp/search.hpp"

namespace chomp::storage {

class Journal {
 public:
  /// It is empty if the file is absent. Throws StoreError if that is damaged.
  Journal(const std::filesystem::path& store, const Resources& resources);

  /// The boards with that many rows, from the square on.
  [[nodiscard]] std::span<const SearchedBoard> boards(int rows) const;
  /// The last width of those; rows - 1 if there are none.
  [[nodiscard]] int complete_to(int rows) const;

  /// The same for those that are proved.
  [[nodiscard]] int proved_to(int rows) const;

  /// They must be the next ones, and are durable when it returns. Only the store's writer may.
  void add(std::span<const SearchedBoard> boards);
  /// Records that the listed boards with those rows are proved, up to this one.
  void add_proved(Box board);

 private:
  void append(const std::string& text);
  void read_entry(const nlohmann::json& entry);

  std::filesystem::path path_;
  std::size_t bytes_ = 0;  // Of whole lines. A kill may leave part of another.
  std::map<int, std::vector<SearchedBoard>> boards_;
  std::map<int, int> proved_;  // By rows.
};

}  // namespace chomp::storage
