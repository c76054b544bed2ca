// The P-lists that a node has at hand or has sent for. They travel as compressed blocks, and the
// first worker to read one decodes it.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "chomp/solver/cluster/post.hpp"
#include "chomp/solver/layout.hpp"
#include "chomp/solver/sieve/p_list.hpp"

namespace chomp::cluster {

/// The P-list of one segment.
class Parcel {
 public:
  /// Its memory counts in `total`.
  Parcel(Span span, std::atomic<std::size_t>& total) : span_(span), total_(total) {}
  Parcel(const Parcel&) = delete;
  Parcel& operator=(const Parcel&) = delete;
  ~Parcel() { weigh(0); }

  /// For any thread, once the parcel has arrived.
  std::shared_ptr<const PList> list();

 private:
  friend class Parcels;

  void weigh(std::size_t bytes);

  Span span_;
  std::atomic<std::size_t>& total_;
  std::size_t bytes_ = 0;
  std::vector<PackedBlock> blocks_;
  std::once_flag decoded_;
  std::shared_ptr<const PList> list_;

  // Only the node's own thread touches these.
  Rank missing_ = 0;  // The ranks whose blocks are still to come.
  bool wanted_again_ = false;
  std::vector<std::function<void()>> on_arrival_;
};

/// For the node's own thread. Parcels must not outlive it.
class Parcels {
 public:
  /// `rarity` is the expected number of positions for each P-position.
  Parcels(Post& post, Layout layout, std::size_t capacity, double rarity)
      : post_(post), layout_(layout), capacity_(capacity), rarity_(rarity) {}

  /// The parcel of a solved segment, which is kept for as long as it is held. Calls `arrived` when
  /// it may be read, which may be at once.
  std::shared_ptr<Parcel> request(Span segment, const std::function<void()>& arrived);
  /// Takes in the reply to a Fetch.
  void receive(Span piece, std::vector<PackedBlock> blocks);
  /// Adds a list that this node has solved.
  void add(std::shared_ptr<const PList> list);

  /// Drops parcels that were not wanted lately. Returns whether the rest are within the capacity.
  bool make_room();

 private:
  std::shared_ptr<Parcel> insert(Span segment);

  Post& post_;
  Layout layout_;
  std::size_t capacity_;
  double rarity_;
  std::atomic<std::size_t> bytes_ = 0;
  std::unordered_map<Rank, std::shared_ptr<Parcel>> parcels_;  // By their first rank.
  std::unordered_map<Rank, Parcel*> expected_;  // By the first rank of a piece that is on its way.
  std::deque<Rank> clock_;
};

}  // namespace chomp::cluster
