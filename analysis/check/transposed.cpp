#include <fmt/format.h>

#include "chomp/analysis/census.hpp"
#include "chomp/analysis/check.hpp"
#include "chomp/analysis/openings.hpp"
#include "chomp/analysis/solve.hpp"
#include "chomp/solver/error.hpp"

namespace chomp {

CheckResult check_transposed(const std::filesystem::path& store, Box box,
                             const Resources& resources) {
  const auto stored = find_solved(box, store);
  const Box tall = box.upright().transposed();
  if (!stored) throw LimitError(fmt::format("not solved: run chomp solve {}", to_string(box)));
  if (tall.rows == tall.cols) throw InputError("a square is its own transpose: check its values");
  if (tall.rows > kMaxTableRows) {
    throw LimitError(fmt::format("a transposed solve is limited to {} rows", kMaxTableRows));
  }
  const auto table = std::make_shared<MemoryTable>(tall.rows);
  extend_in_memory(*table, tall.cols, resources);
  const SolvedBox again = SolvedBox::find({table}, box).value();

  const Tally tally = tally_of(again, resources);
  const Openings stored_openings = openings(*stored, resources);
  bool same = tally == tally_of(*stored, resources);
  openings(again, resources).for_each([&](Box board, const std::vector<Bite>& moves) {
    same = same && moves == stored_openings[board];
  });
  return {"transposed", to_string(box), tally.count, same,
          fmt::format("a second solve, as {}, gives {} count, digest {} openings", to_string(tall),
                      same ? "the same" : "another", same ? "and" : "or")};
}

}  // namespace chomp
