#include "chomp/storage/joint_writer.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "chomp/solver/error.hpp"
#include "chomp/storage/errors.hpp"
#include "chomp/storage/rocks.hpp"
#include "chomp/storage/store.hpp"

namespace chomp::storage {
namespace {

class ShardShare final : public cluster::Share {
 public:
  ShardShare(ShardWriter& shard, int rows) : shard_(shard), rows_(rows) {}

  [[nodiscard]] int rows() const override { return rows_; }
  [[nodiscard]] Rank end() const override { return shard_.shard()->extent(rows_).end; }
  [[nodiscard]] std::vector<cluster::PackedBlock> read(Span span) const override {
    return shard_.packed_blocks(rows_, span);
  }
  void append(const EncodedBlock& block) override { shard_.append(rows_, block); }
  void commit() override { shard_.commit(); }

 private:
  ShardWriter& shard_;
  int rows_;
};

class OwnPositions final : public Table {
 public:
  OwnPositions(std::shared_ptr<const Shard> shard, Layout layout, int rows)
      : shard_(std::move(shard)), layout_(layout), rows_(rows) {}

  [[nodiscard]] int rows() const override { return rows_; }
  [[nodiscard]] Rank solved() const override {
    return layout_.next_in(shard_->number(), shard_->extent(rows_).end);
  }
  [[nodiscard]] std::optional<Tally> known_tally(Rank end) const override {
    const Extent extent = shard_->extent(rows_);
    return extent.end <= end && end <= solved() ? std::optional(extent.tally) : std::nullopt;
  }

 private:
  [[nodiscard]] Block find_block(Rank rank) const override {
    if (layout_.shard_of(rank) == shard_->number()) return shard_->find_block(rows_, rank);
    return {layout_.stripe_of(rank), {}};
  }

  std::shared_ptr<const Shard> shard_;
  Layout layout_;
  int rows_;
};

}  // namespace

JointWriter::JointWriter(std::filesystem::path path, int stripe_bits, cluster::Network& network,
                         const Upkeep& upkeep)
    : path_(std::move(path)), network_(network), upkeep_(upkeep) {
  const int nodes = network.nodes();
  network.together([&] { on_disk_ = read_manifest(path_); });
  // Node 0 always writes its copy first, so that is the newest.
  const Manifest own =
      on_disk_.value_or(Manifest::fresh(nodes == 1 ? Layout{} : Layout{nodes, stripe_bits}));
  const std::string first = network.gather(network.node() == 0 ? own.to_json().dump() : "").front();
  manifest_ = Manifest::from_json(nlohmann::json::parse(first));

  network.together([&] {
    if (const int shards = own.layout.shards; shards != nodes) {
      throw StoreError(fmt::format(
          "the store {} is divided among {} rank{}, not {}: run with that many, or use a new --db",
          path_.string(), shards, shards == 1 ? "" : "s", nodes));
    }
    if (on_disk_ && on_disk_->id != manifest_.id) {
      throw StoreError(fmt::format(
          "at {}, rank {} has a store that rank 0 does not have: shard-0 is missing, or is from "
          "another store; give each rank the disk that it had before",
          path_.string(), network.node()));
    }
  });
  if (!manifest_.boxes.empty()) network.together([&] { open_shard(); });
}

void JointWriter::open_shard() {
  shard_.emplace(ShardAddress{path_, network_.node(), rocks_options(1)}, manifest_, upkeep_);
  check_complete_boxes(path_, manifest_, [this](int rows) { return solved(rows); });
}

/// The nodes take turns, since some of them may share a directory.
void JointWriter::write_manifest() {
  for (int turn = 0; turn < network_.nodes(); ++turn) {
    network_.together([&] {
      if (turn != network_.node()) return;
      make_directory(path_);
      DirectoryLock lock(path_);
      lock.lock_for_writing();
      if (const auto found = read_manifest(path_); found != manifest_) {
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

Rank JointWriter::solved(int rows) const {
  return layout().next_in(network_.node(), shard_ ? shard_->shard()->extent(rows).end : 0);
}

std::unique_ptr<cluster::Share> JointWriter::begin(Box box) {
  if (!shard_) {
    write_manifest();
    network_.together([&] { open_shard(); });
  }
  network_.together([&] { shard_->start(manifest_); });
  manifest_.begin(box);
  write_manifest();
  return std::make_unique<ShardShare>(*shard_, box.rows);
}

void JointWriter::complete(Box box, Tally tally) {
  manifest_.complete(box, tally);
  write_manifest();
}

std::shared_ptr<const Table> JointWriter::own_positions(int rows) const {
  return std::make_shared<OwnPositions>(shard_->shard(), layout(), rows);
}

}  // namespace chomp::storage
