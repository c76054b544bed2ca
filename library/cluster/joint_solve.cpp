#include "library/cluster/joint_solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "chomp/error.hpp"
#include "library/call.hpp"
#include "library/cluster/node_crew.hpp"
#include "library/tables/openings.hpp"
#include "solver/cluster/cluster_backend.hpp"
#include "solver/machine/limits.hpp"
#include "storage/store_writer.hpp"

namespace chomp::cluster {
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

Result combine(const View& own, const std::vector<std::string>& surveys) {
  const Shape& box = own.shape();
  Result result{{box.bounds(), box.size().value() - 1, own.tally_from_theorem().count, 0},
                Openings(box)};
  for (const std::string& text : surveys) {
    const json part = json::parse(text);
    result.summary.p_positions += part.at("count").get<std::uint64_t>();
    result.summary.digest += part.at("digest").get<std::uint64_t>();
    result.sent_bytes += part.at("sent").get<std::uint64_t>();
    for (const auto [rows, cols, row, col] : part.at("moves").get<std::vector<Move>>()) {
      add_opening(result.openings[{rows, cols}], {row, col});
    }
  }
  return result;
}

}  // namespace

Result solve_jointly(Box box, const std::filesystem::path& store, Network& network,
                     const Resources& resources, const Options& options,
                     const storage::Upkeep& upkeep) {
  const std::vector<std::string> boxes = network.gather(to_string(box));
  network.together([&] {
    validate(box);
    if (boxes.front() != to_string(box)) throw InputError("the ranks were given different boxes");
  });
  const Box part = View::sieved_part(box).bounds();
  const NodeCrew crew(network);
  storage::Store own_part = storage::Store::unread(store);
  storage::StoreWriter writer(own_part, crew.new_layout(options.stripe_bits), upkeep, crew);
  const Layout layout = writer.layout();
  ClusterBackend backend(network, layout, resources, options.segment_size,
                         [&](Span span) { return writer.read(part.rows, span); });
  Estimate cost;
  json own_need;
  network.together([&] {
    const Rank solved = own_part.solved(Shape(part).frame());
    cost = backend.cost(part, layout.next_in(network.node(), solved));
    own_need = {{"disk", disk_identity(store)}, {"bytes", std::min(cost.disk_bytes, 1e300)}};
  });
  const std::vector<std::string> needs = network.gather(own_need.dump());
  network.together([&] {
    // The shards on one file system share its free space.
    cost.disk_bytes = 0;
    for (const std::string& text : needs) {
      const json need = json::parse(text);
      if (need.at("disk") == own_need.at("disk")) cost.disk_bytes += need.at("bytes").get<double>();
    }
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
  Result result = combine(own, network.gather(found.dump()));
  writer.complete(box, {result.summary.p_positions, result.summary.digest});
  return result;
}

}  // namespace chomp::cluster

namespace chomp {

cluster::Result Solver::solve_jointly(Box box, cluster::Network& network,
                                      const cluster::Options& options) const {
  network.together([&] {
    if (state_->device.kind != Device::Kind::Gpu) return;
    throw LimitError("chomp-mpi solves on CPUs only: for one GPU, run chomp solve --device gpu");
  });
  Resources share = with_defaults(state_->resources, options.machine_sharers);
  if (state_->resources.threads == 0)
    share.threads = std::max(1, share.threads / options.core_sharers);
  return cluster::solve_jointly(box, store(), network, share, options);
}

}  // namespace chomp
