#include "chomp/analysis/joint_solve.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "chomp/analysis/census.hpp"
#include "chomp/analysis/machine.hpp"
#include "chomp/analysis/solve.hpp"
#include "chomp/solver/cluster/node.hpp"
#include "chomp/solver/error.hpp"
#include "chomp/storage/joint_writer.hpp"

namespace chomp {
namespace {

using nlohmann::json;
using Move = std::array<int, 4>;  // The board, then the bite.

/// What a node finds among its own P-positions. A winning opening is one P-position, so it is found
/// by the node that keeps it, and no block has to travel.
json survey(const SolvedBox& own, const Resources& resources) {
  std::vector<Move> moves;
  openings(own, resources).for_each([&](Box board, const std::vector<Bite>& bites) {
    for (const auto [row, col] : bites) moves.push_back({board.rows, board.cols, row, col});
  });
  const Tally tally = tally_of(own, resources);
  return {{"count", tally.count}, {"digest", tally.digest}, {"moves", moves}};
}

JointResult combine(Box box, const std::vector<std::string>& surveys) {
  JointResult result{{}, Openings(box)};
  for (const std::string& text : surveys) {
    const json part = json::parse(text);
    result.tally += {part.at("count"), part.at("digest")};
    result.sent_bytes += part.at("sent").get<std::uint64_t>();
    for (const auto [rows, cols, row, col] : part.at("moves").get<std::vector<Move>>()) {
      add_opening(result.openings[{rows, cols}], {row, col});
    }
  }
  // The hook of a square is in no shard, so every node has added it and its opening.
  if (box.rows == box.cols) result.tally.count -= surveys.size() - 1;
  return result;
}

}  // namespace

JointResult solve_jointly(Box box, const std::filesystem::path& store, cluster::Network& network,
                          const Resources& resources, const JointOptions& options) {
  const std::vector<std::string> boxes = network.gather(to_string(box));
  network.together([&] {
    validate(box);
    if (boxes.front() != to_string(box)) throw InputError("the ranks were given different boxes");
  });
  const Resources allowed = with_defaults(resources);
  const Box upright = box.upright();
  const Box part = sieved_part(upright);
  storage::JointWriter writer(store, options.stripe_bits, network, options.upkeep);
  network.together([&] {
    Estimate cost = estimate_solve(part, writer.solved(part.rows), allowed.threads, allowed.memory,
                                   writer.layout());
    cost.disk_bytes *= options.disk_sharers;
    require_fit(box, cost, store, allowed);
  });

  Tuning tuning = tune(part, allowed.threads, allowed.memory, writer.layout());
  tuning.segment_size = std::min(tuning.segment_size, options.segment_size);
  const std::uint64_t sent =
      cluster::extend(*writer.begin(upright), part.cols, tuning, network, allowed.monitor);

  json own;
  network.together([&] {
    // Spelled out, so that every node reads a square the same way however far its stripes reach.
    own = survey({box, writer.own_positions(part.rows), part, box != upright, part != upright},
                 allowed);
  });
  own["sent"] = sent;
  JointResult result = combine(box, network.gather(own.dump()));
  writer.complete(upright, result.tally);
  return result;
}

}  // namespace chomp
