#include "apps/mpi/joint_solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "apps/mpi/node_crew.hpp"
#include "chomp/error.hpp"
#include "solver/cluster/cluster_backend.hpp"
#include "storage/store_writer.hpp"
#include "workspace/workspace.hpp"

namespace chomp::mpi {
namespace {

using nlohmann::json;
using Move = std::array<int, 4>;  // The board, then the bite.

/// What a node finds among its own P-positions. A winning opening is one P-position, so it is found
/// by the node that keeps it, and no block has to travel.
json survey(const View& own, const Resources& resources) {
  std::vector<Move> moves;
  openings(own, resources).for_each([&](Box board, const std::vector<Bite>& bites) {
    for (const auto [row, col] : bites) moves.push_back({board.rows, board.cols, row, col});
  });
  const Tally tally = own.tally_from_table(resources);
  return {{"count", tally.count}, {"digest", tally.digest}, {"moves", moves}};
}

JointResult combine(const View& own, const std::vector<std::string>& surveys) {
  JointResult result{own.tally_from_theorem(), Openings(own.shape())};
  for (const std::string& text : surveys) {
    const json part = json::parse(text);
    result.tally += {part.at("count"), part.at("digest")};
    result.sent_bytes += part.at("sent").get<std::uint64_t>();
    for (const auto [rows, cols, row, col] : part.at("moves").get<std::vector<Move>>()) {
      add_opening(result.openings[{rows, cols}], {row, col});
    }
  }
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
  const Box part = View::sieved_part(box).bounds();
  const NodeCrew crew(network);
  storage::Store own_part = storage::Store::unread(store);
  storage::StoreWriter writer(own_part, crew.new_layout(options.stripe_bits), options.upkeep, crew);
  const Layout layout = writer.layout();
  cluster::ClusterBackend backend(network, layout, resources, options.segment_size,
                                  [&](Span span) { return writer.read(part.rows, span); });
  network.together([&] {
    const Rank solved = own_part.solved(Shape(part).frame());
    Cost cost = backend.cost(part, layout.next_in(network.node(), solved));
    cost.disk_bytes *= options.disk_sharers;
    require_fit(box, cost, resources, store);
  });

  const std::string device = fmt::format("cpu, MPI with {} rank(s)", network.nodes());
  const auto table = writer.begin(box, Holder::User, {storage::maker_on(device)});
  network.together([&] {
    if (writer.layout() == layout) return;
    throw StoreError(fmt::format("another solve has just made the store {}: run the command again",
                                 store.string()));
  });
  backend.extend(*table, part, resources.monitor);
  const View own(table, box);
  json found;
  network.together([&] { found = survey(own, resources); });
  found["sent"] = backend.sent_bytes();
  JointResult result = combine(own, network.gather(found.dump()));
  writer.complete(box, result.tally);
  return result;
}

}  // namespace chomp::mpi
