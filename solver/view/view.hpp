// A solved shape as the caller asked for it, whatever the table that holds it looks like. The two
// symmetries of Chomp are used here, and nowhere else.
//
// Transposing keeps a position's value, so only one of the two is solved. Of boxes, it is the one
// with rows <= cols:
//
//     asked 3x2    # #      stored as 2x3    # # #      The move (3,2) there is (2,3) here.
//                  # #                       # # #
//                  # #
//
// A square is solved without its last column. A position that reaches that column either
//
//     # # # #    is lower than it is wide,          # # # #    or is as high as it is wide. Then
//     # # #      and its transpose is stored,       # # #      it is P only if it is a bare hook,
//     #                                             # #        since the bite (2,2) leaves a hook
//                                                   #          with equal arms.
#pragma once

#include <array>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "solver/machine/threads.hpp"
#include "solver/table/byproducts.hpp"
#include "solver/table/table_reader.hpp"
#include "solver/table/table_scan.hpp"

namespace chomp {

/// Of a solved span of the table's own ranks. It reads all of its blocks.
Tally tally_in(const Table& table, Span span, const Resources& resources,
               const char* stage = "counting");

class View {
 public:
  class Reader;
  class Stream;

  /// The way round in which it is solved and listed. Digests depend on it, so it must never change.
  static Box as_stored(Box box) { return box.upright(); }
  static Shape as_stored(const Shape& shape);
  /// What has to be sieved to solve `shape`.
  static Shape sieved_part(const Shape& shape);
  /// Whether the tally of that part is not yet that of `shape`, so that counting takes a scan.
  static bool needs_counting(const Shape& shape) {
    return shape.is_box() && shape.rows() == shape.cols();
  }
  /// The shape of all the boards that `table` answers for, either way round.
  static Shape boards_in(const Table& table);
  /// The opening, and the same on the board that is equal to this one by symmetry.
  static std::array<std::pair<Box, Bite>, 2> equivalents(Box board, Bite opening);
  /// The openings of `board`, if `known` has them either way round.
  static std::optional<std::vector<Bite>> look_up(const Openings& known, Box board);

  /// Reads `shape` from the table that a solve of it makes, and from what that solve found.
  View(std::shared_ptr<const Table> table, const Shape& shape, Byproducts byproducts = {});
  /// Of all the ways in which `tables` hold `shape`, the one that is least to read.
  static std::optional<View> find(const Tables& tables, const Shape& shape);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  /// Whether some of its values come from a theorem, and not from the table.
  [[nodiscard]] bool is_derived() const { return derived_; }

  // A survey goes through part() of the table as it lies there. It then passes its result to
  // present(), and gets that for shape().

  [[nodiscard]] const std::shared_ptr<const Table>& table() const { return table_; }
  [[nodiscard]] const Shape& part() const { return part_; }
  [[nodiscard]] Openings present(Openings openings) const;
  [[nodiscard]] Census present(Census census) const;
  /// What is known of part() without a survey.
  [[nodiscard]] const Byproducts& byproducts() const { return byproducts_; }

  /// Goes through the P-positions of part() on several threads. Each piece of the scan starts as
  /// `empty`, takes add(piece, cursor) for each position, and goes to `collect`, one at a time.
  template <typename Piece, typename Add, typename Collect>
  void scan(const Resources& resources, const Piece& empty, Add add, Collect collect) const;

  /// The shape's P-count and digest, as docs/store.md defines them. Unless they are on record, this
  /// may read all of it.
  [[nodiscard]] Tally tally(const Resources& resources) const;
  [[nodiscard]] bool is_counted() const { return recorded_.has_value(); }
  void record_tally(Tally tally) { recorded_ = tally; }
  /// Its two parts. The first adds up over tables that each have some of the P-positions.
  [[nodiscard]] Tally tally_from_table(const Resources& resources) const;
  [[nodiscard]] Tally tally_from_theorem() const {
    return {needs_counting(shape_) ? 1U : 0U, 0};
  }  // The hook.

 private:
  View(std::shared_ptr<const Table> table, Shape shape, Shape part, bool transposed);

  [[nodiscard]] bool is_held() const { return table_->held().contains(part_); }
  /// The table's positions as far as part() reaches.
  [[nodiscard]] Shape scanned() const { return table_->frame().cut_to(part_.cols()); }
  [[nodiscard]] Rank tails_for_scan(const Resources& resources) const;
  /// The P-positions of a square's part that have all its rows, if `all` is the count of the part.
  [[nodiscard]] std::uint64_t count_full_height(std::uint64_t all,
                                                const Resources& resources) const;
  /// Bounds for the table's rows that keep a scan within part(), and within `ranges`.
  [[nodiscard]] std::vector<RowRange> within_part(std::vector<RowRange> ranges = {}) const;
  template <typename T, typename Transpose>
  BoardGrid<T> present(BoardGrid<T> stored, Transpose transpose, const T& of_square) const;

  std::shared_ptr<const Table> table_;
  Shape shape_;
  Shape part_;
  bool transposed_;  // The table's rows are the shape's columns.
  bool derived_;     // The shape is a square, and part_ lacks its last column.
  Byproducts byproducts_;
  std::optional<Tally> recorded_;
};

/// Finds single positions in a table, also in one that is not finished. For one thread. If it
/// covers a position, it covers all that can be reached from there.
class View::Reader {
 public:
  Reader(std::shared_ptr<const Table> table, std::size_t cache_bytes)
      : reader_(std::move(table), cache_bytes) {}

  /// Unknown if the table does not cover the position.
  Outcome outcome(const Position& position);
  /// Sorted; nothing if the table does not cover the position. Throws StoreError if the position's
  /// own value contradicts those of its children.
  std::optional<std::vector<Bite>> winning_moves(const Position& position);

 private:
  [[nodiscard]] bool holds(const Position& position) const;
  /// The position's transpose, if the table holds that.
  [[nodiscard]] std::optional<Position> held_transpose(const Position& position) const;
  /// Whether the position is as wide as it is high, and the table holds all narrower ones.
  [[nodiscard]] bool can_derive(const Position& position) const;
  std::vector<Bite> probe_children(const Position& position);

  TableReader reader_;
};

/// Lists the P-positions a few at a time, in constant memory. They come in lexicographic order of
/// the rows if the table holds the shape as it was asked, and else of the columns. Of a square, the
/// positions of full width may come last, in the order of their columns.
class View::Stream {
 public:
  using Visit = std::function<void(std::span<const int>)>;

  /// `ranges` bounds the lengths of the first rows.
  explicit Stream(const View& view, std::vector<RowRange> ranges = {});

  /// Visits the next positions, if any, each padded with zeros to the shape's rows. Returns false
  /// once there are no more.
  bool advance(const Visit& visit);

 private:
  static View as_asked_if_held(const View& view);
  void offer(std::span<const int> rows, bool transpose, const Visit& visit);

  View view_;
  std::shared_ptr<const Unranker> unranker_;
  std::vector<RowRange> ranges_;        // Of the shape's rows.
  std::vector<RowRange> table_ranges_;  // Of the table's rows, for skipping.
  std::vector<int> rows_;
  Rank next_ = 0;
  bool deriving_ = false;  // In the second pass over a square.
};

template <typename Piece, typename Add, typename Collect>
void View::scan(const Resources& resources, const Piece& empty, Add add, Collect collect) const {
  const Unranker ranks(scanned(), tails_for_scan(resources));
  const std::vector<RowRange> ranges = within_part();
  // Mostly the height alone says whether a position belongs, and that is much quicker to get.
  const bool by_height = part_.is_box() || part_ == scanned();
  std::mutex mutex;
  parallel_spans({0, ranks.ranker().total()}, kScanGrain, resources, "counting", [&](Span span) {
    Piece piece = empty;
    const auto scan_where = [&](auto belongs) {
      scan_table(*table_, ranks, span, ranges, [&](RankCursor& position) {
        if (belongs(position)) add(piece, position);
      });
    };
    if (by_height) {
      scan_where([rows = part_.rows()](RankCursor& position) { return position.height() <= rows; });
    } else {
      scan_where([this](RankCursor& position) { return part_.fits(position.rows()); });
    }
    const std::scoped_lock lock(mutex);
    collect(piece);
  });
}

}  // namespace chomp
