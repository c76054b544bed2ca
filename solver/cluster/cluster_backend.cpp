#include "solver/cluster/cluster_backend.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "solver/cluster/fetcher.hpp"
#include "solver/cost/cost_model.hpp"

namespace chomp::cluster {
namespace {

using namespace std::chrono_literals;

class Node {
 public:
  /// Every node has all of its ranks below `start`.
  Node(WritableTable& table, const ReadBlocks& read, Box box, const Tuning& tuning,
       Network& network, Rank start)
      : tuning_(tuning),
        messenger_(network),
        keeper_(table, read, {start, box_size(box).value()}, tuning, messenger_),
        sieve_(
            box, start, tuning,
            [](Span) -> PList { throw std::logic_error("a child's list was not fetched"); },
            [this](int node, Span piece) {
              messenger_.send(node, {Kind::Watch, piece});
            }),
        fetcher_(sieve_, box, tuning.layout, messenger_) {}
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node() { sieve_.scheduler().stop(); }

  std::uint64_t run(const Monitor& monitor) {
    Scheduler& scheduler = sieve_.scheduler();
    const int nodes = tuning_.layout.shards;
    for (bool finished = false; finished_nodes_ < nodes;) {
      while (scheduler.admit()) {
      }
      messenger_.receive([this](int from, Message message) { read(from, std::move(message)); });
      while (const Segment* const segment =
                 scheduler.take_ready([this](Rank first) { return may_fetch(first); })) {
        fetcher_.fetch_for(*segment);
      }
      keeper_.attend();
      if (!finished && sieve_.is_finished() && keeper_.is_complete()) {
        finished = true;
        for (int node = 0; node < nodes; ++node) messenger_.send(node, {Kind::Finished});
      }
      messenger_.flush();
      // MPI cannot wake a thread, so the node has to poll. But each waking costs a worker its
      // caches: at 19x19, polling every 2 ms took 8% longer.
      if (!messenger_.has_own_messages())
        scheduler.wait(scheduler.is_short_of_work() ? 500us : 10ms);
      for (SolvedSegment& segment : sieve_.collect()) deliver(segment);
      if (monitor) monitor(sieve_.progress());
    }
    return messenger_.sent_bytes();
  }

 private:
  void read(int from, Message message) {
    switch (message.kind) {
      case Kind::Keep:
        return keeper_.keep(message.piece, unpack(std::move(message.blocks)));
      case Kind::Watch:
      case Kind::Fetch:
        return keeper_.answer(from, message.kind, message.piece);
      case Kind::Solved:
        return sieve_.scheduler().arrived(message.piece);
      case Kind::Blocks:
        return fetcher_.receive(message.piece, std::move(message.blocks));
      case Kind::Finished:
        ++finished_nodes_;
    }
  }

  /// The lowest unsolved segment of all is some node's front, and no limit holds that back for
  /// long. So the nodes cannot block each other.
  bool may_fetch(Rank first) {
    constexpr std::size_t kAheadOfEachThread = 128;
    if (fetcher_.under_way() >= kAheadOfEachThread * tuning_.threads) return false;
    if (keeper_.is_full() && (first != sieve_.scheduler().front() || keeper_.is_committing())) {
      return false;
    }
    return fetcher_.has_room() || fetcher_.under_way() == 0;
  }

  void deliver(SolvedSegment& segment) {
    auto next = segment.blocks.begin();
    tuning_.layout.for_each_piece(segment.span, [&](int node, Span piece) {
      std::vector<EncodedBlock> blocks;
      while (next != segment.blocks.end() && next->span.end <= piece.end) {
        blocks.push_back(std::move(*next++));
      }
      if (node == tuning_.node) return keeper_.keep(piece, std::move(blocks));
      messenger_.send(node, {Kind::Keep, piece, pack(blocks)});
    });
    fetcher_.finish(segment.span);
    sieve_.saved(segment);
  }

  const Tuning& tuning_;
  Messenger messenger_;
  Keeper keeper_;
  CpuSieve sieve_;
  Fetcher fetcher_;
  int finished_nodes_ = 0;
};

Rank least_of_all(Network& network, Rank own) {
  for (const std::string& other : network.gather(std::to_string(own))) {
    own = std::min<Rank>(own, std::stoull(other));
  }
  return own;
}

}  // namespace

std::uint64_t extend(WritableTable& table, const ReadBlocks& read, int width, Tuning tuning,
                     Network& network, const Monitor& monitor) {
  const Box box{table.rows(), width};
  tuning.node = network.node();
  // Nodes may differ in threads and memory, but all must cut the same segments.
  tuning.segment_size = least_of_all(network, tuning.segment_size);
  const Rank start = least_of_all(network, table.solved());
  if (start >= box_size(box)) return 0;
  return Node(table, read, box, tuning, network, start).run(monitor);
}

ClusterBackend::ClusterBackend(Network& network, Layout layout, const Resources& resources,
                               Rank largest_segment, ReadBlocks read)
    : network_(network),
      layout_(layout),
      threads_(resources.threads),
      memory_(resources.memory),
      largest_segment_(largest_segment),
      read_(std::move(read)) {}

Estimate ClusterBackend::cost(const Shape& shape, Rank solved) const {
  return {estimate_tuned(shape, solved, threads_, memory_, layout_)};
}

Byproducts ClusterBackend::extend(WritableTable& table, const Shape& shape,
                                  const Monitor& monitor) {
  Tuning tuning = tune(shape, threads_, memory_ - std::min(memory_, cost::kNetworkBytes), layout_);
  tuning.segment_size = std::min(tuning.segment_size, largest_segment_);
  sent_bytes_ += cluster::extend(table, read_, shape.cols(), tuning, network_, monitor);
  return {};
}

}  // namespace chomp::cluster
