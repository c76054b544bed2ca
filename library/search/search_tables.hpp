// The tables that searches hold in a store, and the disk that they may take.
#pragma once

#include <optional>

#include "library/search/search_plan.hpp"
#include "storage/holds.hpp"

namespace chomp {

class SearchTables {
 public:
  SearchTables(storage::StoreWriter& writer, const SearchBudget& budget,
               const Resources& resources);

  /// The bytes that all of them together may take. With --keep, those that may still be added.
  [[nodiscard]] double disk_left() const;

  /// Gives up the table of these rows.
  void release(int rows);
  /// The same, unless a larger search has left it. That table may stand for nights of work, so it
  /// goes only if it does not fit --disk.
  void release_unless_larger(int rows);
  /// Says which tables have stayed for that reason.
  void remark_on_larger() const;
  /// Gives up tables that wait for more time, if the step needs their space.
  void make_room(const SearchPlan::Step& step);
  /// With --keep, the tables that an earlier search left are the user's too.
  void hand_over();
  /// Otherwise a hold would be added each time that the table is widened.
  void forget_narrower_holds(int rows);

 private:
  [[nodiscard]] double held_bytes() const;
  [[nodiscard]] std::optional<Box> left_by_larger_search(int rows) const;

  storage::StoreWriter& writer_;
  const storage::Store& store_;
  const SearchBudget& budget_;
  const Resources& resources_;
  const double bytes_before_;
};

}  // namespace chomp
