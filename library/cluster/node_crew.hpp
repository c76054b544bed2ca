// The nodes of a cluster as the crew that writes a store, a shard each.
#pragma once

#include <fmt/format.h>

#include "chomp/error.hpp"
#include "solver/cluster/network.hpp"
#include "storage/crew.hpp"

namespace chomp::cluster {

class NodeCrew final : public storage::Crew {
 public:
  explicit NodeCrew(Network& network) : network_(network) {}

  /// That of a store that these nodes make.
  [[nodiscard]] Layout new_layout(int stripe_bits) const {
    return members() == 1 ? Layout{} : Layout{members(), stripe_bits};
  }

  [[nodiscard]] int member() const override { return network_.node(); }
  [[nodiscard]] int members() const override { return network_.nodes(); }
  [[nodiscard]] std::vector<int> shards(const std::filesystem::path& store,
                                        Layout layout) const override {
    if (layout.shards == members()) return {member()};
    throw StoreError(fmt::format(
        "the store {} is divided among {} rank{}, not {}: run with that many, or use a new --db",
        store.string(), layout.shards, layout.shards == 1 ? "" : "s", members()));
  }

  void together(const Step& step) const override { network_.together(step); }
  [[nodiscard]] std::string from_leader(const std::string& own) const override {
    return network_.gather(member() == 0 ? own : "").front();
  }

 private:
  Network& network_;
};

}  // namespace chomp::cluster
