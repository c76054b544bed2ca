#include "apps/mpi/joint_writer.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "chomp/error.hpp"
#include "storage/errors.hpp"
#include "storage/rocks.hpp"
#include "storage/store.hpp"

namespace chomp::mpi {
namespace {

class NodeTable final : public WritableTable {
 public:
  NodeTable(storage::ShardWriter& writer, Layout layout, int rows)
      : writer_(writer),
        shard_(*writer.shard()),
        layout_(layout),
        rows_(rows),
        frame_(rows, kMaxSide) {}

  [[nodiscard]] const Shape& frame() const override { return frame_; }
  [[nodiscard]] Rank solved() const override {
    return layout_.next_in(shard_.number(), shard_.extent(rows_).end);
  }
  [[nodiscard]] std::optional<Tally> known_tally(Rank end) const override {
    const storage::Extent extent = shard_.extent(rows_);
    return extent.end <= end && end <= solved() ? std::optional(extent.tally) : std::nullopt;
  }
  void append(const EncodedBlock& block) override { writer_.append(rows_, block); }
  void commit() override { writer_.commit(); }

 private:
  [[nodiscard]] Block find_block(Rank rank) const override {
    if (layout_.shard_of(rank) == shard_.number()) return shard_.find_block(rows_, rank);
    return {layout_.stripe_of(rank), {}};
  }

  storage::ShardWriter& writer_;
  const storage::Shard& shard_;
  Layout layout_;
  int rows_;
  Shape frame_;
};

}  // namespace

JointWriter::JointWriter(std::filesystem::path path, int stripe_bits, cluster::Network& network,
                         const storage::Upkeep& upkeep)
    : path_(std::move(path)), network_(network), upkeep_(upkeep) {
  const int nodes = network.nodes();
  network.together([&] { on_disk_ = storage::read_manifest(path_); });
  // Node 0 always writes its copy first, so that is the newest.
  const storage::Manifest own = on_disk_.value_or(
      storage::Manifest::fresh(nodes == 1 ? Layout{} : Layout{nodes, stripe_bits}));
  const std::string first = network.gather(network.node() == 0 ? own.to_json().dump() : "").front();
  manifest_ = storage::Manifest::from_json(nlohmann::json::parse(first));

  network.together([&] {
    if (const int shards = own.layout.shards; shards != nodes) {
      throw StoreError(fmt::format(
          "the store {} is divided among {} rank{}, not {}: run with that many, or use a new --db",
          path_.string(), shards, shards == 1 ? "" : "s", nodes));
    }
    if (!own.unfinished_cuts.empty()) {
      throw StoreError(
          fmt::format("a drop from the store {} was stopped: run it again first", path_.string()));
    }
    if (on_disk_ && on_disk_->id != manifest_.id) {
      throw StoreError(fmt::format(
          "at {}, rank {} has a store that rank 0 does not have: shard-0 is missing, or is from "
          "another store; give each rank the disk that it had before",
          path_.string(), network.node()));
    }
  });
  if (!manifest_.records.empty()) network.together([&] { open_shard(); });
}

void JointWriter::open_shard() {
  shard_.emplace(storage::ShardAddress{path_, network_.node(), storage::rocks_options(1)},
                 manifest_, upkeep_);
  storage::check_complete(path_, manifest_,
                          [this](storage::TableId table) { return solved(table); });
}

/// The nodes take turns, since some of them may share a directory.
void JointWriter::write_manifest() {
  for (int turn = 0; turn < network_.nodes(); ++turn) {
    network_.together([&] {
      if (turn != network_.node()) return;
      storage::make_directory(path_);
      storage::DirectoryLock lock(path_);
      lock.lock_for_writing();
      if (const auto found = storage::read_manifest(path_); found != manifest_) {
        if (found != on_disk_) {
          throw StoreError(fmt::format(
              "another solve has changed the store {}: run the command again", path_.string()));
        }
        manifest_.write(path_);
      }
      on_disk_ = manifest_;
    });
  }
}

Rank JointWriter::solved(storage::TableId table) const {
  return layout().next_in(network_.node(), shard_ ? shard_->shard()->extent(table).end : 0);
}

std::shared_ptr<WritableTable> JointWriter::begin(Box box) {
  if (!shard_) {
    write_manifest();
    network_.together([&] { open_shard(); });
  }
  network_.together([&] { shard_->start(manifest_); });
  manifest_.begin(box);
  write_manifest();
  return std::make_shared<NodeTable>(*shard_, layout(), View::as_stored(box).rows);
}

void JointWriter::complete(Box box, Tally tally) {
  manifest_.complete(box, tally);
  write_manifest();
}

}  // namespace chomp::mpi
