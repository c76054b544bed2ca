// Bringing the lists that a segment will read into the cache, from the nodes that keep them. They
// travel as blocks, and the segment's worker joins those into lists.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "solver/cluster/network.hpp"
#include "solver/sieve/cpu/cpu_sieve.hpp"

namespace chomp::cluster {

/// For the thread that uses the network. The sieve's workers must stop before it is destroyed.
class Fetcher {
 public:
  Fetcher(CpuSieve& sieve, Box box, Layout layout, Messenger& messenger)
      : sieve_(sieve),
        bytes_per_rank_(cost::block_bytes(box, 1)),
        layout_(layout),
        messenger_(messenger) {}

  /// The segments that were passed to fetch_for(), and not yet to finish().
  [[nodiscard]] std::size_t under_way() const { return inputs_.size(); }
  /// Whether the cache can take all that is on its way.
  bool has_room() { return sieve_.lists().make_room(expected_bytes_); }

  /// Sends for what the cache lacks, and starts the segment when all of it has come.
  void fetch_for(const Segment& segment);
  /// Takes in the reply to a Fetch.
  void receive(Span piece, std::vector<PackedBlock> blocks);
  /// Lets go of the lists of a segment that is solved.
  void finish(Span segment);

 private:
  struct Inputs;

  /// One list that was not in the cache. All the segments that want it meanwhile share it.
  struct Download {
    Span span;
    Rank missing = 0;  ///< The ranks whose blocks are still to come.
    std::vector<PackedBlock> blocks{};
    std::vector<Inputs*> waiting{};
    int users = 0;
    std::mutex joining{};
    ListCache::List list{};
  };
  /// What one segment reads. The cache drops no list while it is held here.
  struct Inputs {
    const Segment* segment = nullptr;
    std::vector<ListCache::List> cached{};
    std::vector<Download*> downloads{};
    int awaited = 1;
  };

  Download& download(Span segment);
  void count_down(Inputs& inputs);
  /// On a worker.
  void join(Download& download);
  [[nodiscard]] std::size_t expected_bytes(Span segment) const;

  CpuSieve& sieve_;
  double bytes_per_rank_;
  Layout layout_;
  Messenger& messenger_;
  std::unordered_map<Rank, Inputs> inputs_;  // Both by the segment's first rank.
  std::map<Rank, Download> downloads_;
  std::atomic<std::size_t> expected_bytes_ = 0;  // Of the downloads that are not joined.
};

}  // namespace chomp::cluster
