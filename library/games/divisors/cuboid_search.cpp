// A position is a set of cells, as bits. They are visited in an order that puts every subset first,
// and only the P-positions are kept, which are few enough to stay in cache. Neighbouring positions
// are mostly won by the same bite, so the bites are tried in the order of their last success.
#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "chomp/error.hpp"
#include "library/games/divisors/cuboid.hpp"

namespace chomp::divisors {
namespace {

template <std::size_t Bits>
class Search {
  using Cells = std::bitset<Bits>;

 public:
  Search(const std::vector<Cell>& cells, const Resources& resources)
      : resources_(resources), spared_(cells.size()), bites_(cells.size() - 1) {
    for (std::size_t bite = 0; bite < cells.size(); ++bite) {
      whole_.set(bite);
      for (std::size_t i = 0; i < cells.size(); ++i)
        spared_[bite][i] = !removes(cells[bite], cells[i]);
    }
    std::iota(bites_.begin(), bites_.end(), 1);
  }

  /// The indices of the winning bites.
  std::vector<std::size_t> run() {
    constexpr std::uint64_t kBytesPerPosition = 2 + Bits / 128;  // Fewer than 1 in 25 is P.
    std::unordered_map<Cells, std::uint64_t> counted;
    total_ = count(Cells(whole_).reset(0), 1, counted);
    if (resources_.memory != 0 && total_ * kBytesPerPosition > resources_.memory) {
      throw LimitError(fmt::format("its {} positions need about {} MB: raise --memory", total_,
                                   1 + total_ * kBytesPerPosition / 1'000'000));
    }
    visit(Cells(1), Cells(whole_).reset(0), 1);
    std::erase_if(bites_,
                  [&](std::size_t bite) { return !p_positions_.contains(whole_ & spared_[bite]); });
    std::sort(bites_.begin(), bites_.end());
    return bites_;
  }

 private:
  // In both recursions the cells before `next` are decided, and `open` holds those that may still
  // be added. The first of them is either left out, with all beyond it, or taken.

  std::uint64_t count(Cells open, std::size_t next,
                      std::unordered_map<Cells, std::uint64_t>& counted) {
    if (open.none()) return 1;
    if (const auto known = counted.find(open); known != counted.end()) return known->second;
    while (!open[next]) ++next;
    const std::uint64_t sum = count(open & spared_[next], next + 1, counted) +
                              count(Cells(open).reset(next), next + 1, counted);
    if (sum > kMaxCuboidPositions) {
      throw LimitError(fmt::format("in three or more dimensions, the limit is {} positions",
                                   fmt::group_digits(kMaxCuboidPositions)));
    }
    return counted[open] = sum;
  }

  void visit(Cells position, Cells open, std::size_t next) {
    for (; open.any(); ++next) {
      while (!open[next]) ++next;
      visit(position, open & spared_[next], next + 1);
      position.set(next);
      open.reset(next);
    }
    solve(position);
  }

  void solve(const Cells& position) {
    const auto winner = std::find_if(bites_.begin(), bites_.end(), [&](std::size_t bite) {
      return position[bite] && p_positions_.contains(position & spared_[bite]);
    });
    if (winner == bites_.end()) {
      p_positions_.insert(position);
    } else {
      std::rotate(bites_.begin(), winner, winner + 1);
    }
    if (++solved_ % 65536 == 0) {
      resources_.report("solving", static_cast<double>(solved_), static_cast<double>(total_));
    }
  }

  const Resources& resources_;
  Cells whole_;
  std::vector<Cells> spared_;  // By bite.
  std::vector<std::size_t> bites_;
  std::unordered_set<Cells> p_positions_;
  std::uint64_t total_ = 0;
  std::uint64_t solved_ = 0;
};

}  // namespace

std::vector<Cell> search_cuboid(const Cuboid& cuboid, const Resources& resources) {
  const std::vector<Cell> cells = cuboid.cells();
  std::vector<Cell> moves;
  for (const std::size_t bite : cells.size() <= 128 ? Search<128>(cells, resources).run()
                                                    : Search<kMaxCells>(cells, resources).run()) {
    moves.push_back(cells[bite]);
  }
  return moves;
}

}  // namespace chomp::divisors
