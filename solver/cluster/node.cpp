#include "chomp/solver/cluster/node.hpp"

#include <algorithm>
#include <set>

#include "chomp/solver/cluster/depot.hpp"
#include "chomp/solver/cluster/parcels.hpp"
#include "chomp/solver/estimate.hpp"
#include "chomp/solver/sieve/segment_solver.hpp"

namespace chomp::cluster {
namespace {

struct Task {
  Segment segment;
  std::size_t awaited = 0;       ///< Pieces while it waits, and parcels while it fetches.
  std::vector<Span> children{};  ///< Rising.
  std::vector<std::shared_ptr<Parcel>> parcels{};  ///< One for each child.
};

/// A thread's scratch space. It reads only the lists that its task holds.
class Worker final : ListSource {
 public:
  Worker(const SegmentPlan& plan, const ShadowPolicy& policy, ShadowCache& shadows)
      : solver_(plan, policy, shadows, *this) {}

  std::span<const Offset> solve(const Task& task) {
    task_ = &task;
    return solver_.solve(task.segment);
  }

 private:
  std::shared_ptr<const PList> get(Span segment) override {
    const auto child = std::ranges::lower_bound(task_->children, segment.first, {}, &Span::first);
    if (child == task_->children.end() || *child != segment)
      throw std::logic_error("a child's list was not fetched");
    return task_->parcels[child - task_->children.begin()]->list();
  }

  const Task* task_ = nullptr;
  SegmentSolver solver_;
};

class Node {
 public:
  /// Every node has all of its ranks below `start`.
  Node(Share& share, Box box, const Tuning& tuning, Network& network, Rank start)
      : node_(network.node()),
        nodes_(network.nodes()),
        tuning_(tuning),
        plan_(box, tuning.segment_size),
        total_(plan_.ranker().total()),
        policy_(plan_, tuning),
        shadows_(tuning.shadow_bytes),
        errands_(tuning.threads),
        post_(network),
        depot_(share, node_, {start, total_}, tuning, post_, errands_),
        parcels_(post_, tuning.layout, tuning.list_bytes, estimate_rarity(box)),
        start_(start),
        admitted_(plan_.segment_at(start).span.first) {}
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node() { errands_.cancel(); }

  std::uint64_t run(const Monitor& monitor) {
    for (bool finished = false; finished_nodes_ < nodes_;) {
      admit();
      post_.receive([this](int from, Letter letter) { read(from, std::move(letter)); });
      start_fetching();
      depot_.attend();
      if (!finished && admitted_ >= total_ && tasks_.empty() && depot_.complete()) {
        finished = true;
        for (int node = 0; node < nodes_; ++node) post_.send(node, {Subject::Finished});
      }
      post_.flush();
      if (!post_.has_own_letters()) errands_.pause();
      errands_.collect();
      if (monitor) report(monitor);
    }
    return post_.sent_bytes();
  }

 private:
  /// Below this, all of the node's segments are solved.
  [[nodiscard]] Rank front() const {
    return tasks_.empty() ? std::min(admitted_, total_) : tasks_.begin()->first;
  }

  void report(const Monitor& monitor) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_report_ < std::chrono::milliseconds(20)) return;
    last_report_ = now;
    monitor(solve_progress(plan_.ranker(), {start_, std::max(start_, front())}, tuning_));
  }

  void read(int from, Letter letter) {
    const Span piece = letter.piece;
    switch (letter.subject) {
      case Subject::Keep:
        return depot_.keep(piece, unpack(std::move(letter.blocks)));
      case Subject::Watch:
        return depot_.watch(from, piece);
      case Subject::Present:
        return release_dependents(piece);
      case Subject::Fetch:
        return depot_.fetch(from, piece);
      case Subject::Blocks:
        return parcels_.receive(piece, std::move(letter.blocks));
      case Subject::Finished:
        ++finished_nodes_;
    }
  }

  // Waiting.

  void admit() {
    while (tasks_.size() < tuning_.window) {
      admitted_ = tuning_.layout.next_in(node_, admitted_);
      if (admitted_ >= total_) return;
      Segment segment = plan_.segment_at(admitted_);
      const Span span = segment.span;
      // Otherwise the segment only reaches into this stripe.
      if (span.first == admitted_) watch_dependencies(tasks_[span.first] = {std::move(segment)});
      admitted_ = span.end;
    }
  }

  void watch_dependencies(Task& task) {
    for (const Span dependency : plan_.dependencies(task.segment)) {
      tuning_.layout.for_each_piece(dependency, [&](int node, Span piece) {
        std::vector<Task*>& dependents = dependents_[piece.first];
        if (dependents.empty()) post_.send(node, {Subject::Watch, piece});
        dependents.push_back(&task);
        ++task.awaited;
      });
    }
    if (task.awaited == 0) ready_.insert(task.segment.span.first);
  }

  void release_dependents(Span piece) {
    const auto entry = dependents_.extract(piece.first);
    for (Task* const task : entry.mapped()) {
      if (--task->awaited == 0) ready_.insert(task->segment.span.first);
    }
  }

  // Fetching.

  /// The lowest unsolved segment of all is some node's front, and no limit holds that back for
  /// long. So the nodes cannot block each other.
  [[nodiscard]] bool may_start(Rank first) {
    constexpr int kAheadOfEachThread = 128;
    if (under_way_ >= kAheadOfEachThread * tuning_.threads) return false;
    if (depot_.full() && (first != front() || depot_.saving())) return false;
    return parcels_.make_room() || under_way_ == 0;
  }

  void start_fetching() {
    while (!ready_.empty() && may_start(*ready_.begin())) {
      Task& task = tasks_.at(ready_.extract(ready_.begin()).value());
      ++under_way_;
      const std::function<void()> arrived = [this, &task] {
        if (--task.awaited == 0) errands_.compute([this, &task] { return solve(task); });
      };
      task.children = lists_to_read(task.segment, plan_, policy_, shadows_);
      task.awaited = task.children.size() + 1;
      for (const Span child : task.children)
        task.parcels.push_back(parcels_.request(child, arrived));
      arrived();
    }
  }

  // Solving.

  /// On a worker.
  Errands::Sequel solve(const Task& task) {
    std::unique_ptr<Worker> worker;
    if (!spare_workers_.try_pop(worker))
      worker = std::make_unique<Worker>(plan_, policy_, shadows_);
    const Span span = task.segment.span;
    const std::span<const Offset> found = worker->solve(task);
    auto list = std::make_shared<const PList>(span, found);
    std::vector<std::vector<EncodedBlock>> pieces;
    tuning_.layout.for_each_piece(span, [&](int /*node*/, Span piece) {
      const auto from = [&](Rank rank) {
        return std::ranges::lower_bound(found, rank - span.first);
      };
      pieces.push_back(encode_blocks(piece, span.first, {from(piece.first), from(piece.end)}));
    });
    spare_workers_.push(std::move(worker));
    return [this, list = std::move(list), pieces = std::move(pieces)]() mutable {
      finish(std::move(list), std::move(pieces));
    };
  }

  void finish(std::shared_ptr<const PList> list, std::vector<std::vector<EncodedBlock>> pieces) {
    auto blocks = pieces.begin();
    tuning_.layout.for_each_piece(list->span(), [&](int node, Span piece) {
      if (node == node_) return depot_.keep(piece, std::move(*blocks++));
      post_.send(node, {Subject::Keep, piece, pack(*blocks++)});
    });
    tasks_.erase(list->span().first);
    --under_way_;
    shadows_.expire(front());
    parcels_.add(std::move(list));
  }

  const int node_;
  const int nodes_;
  const Tuning& tuning_;
  const SegmentPlan plan_;
  const Rank total_;
  const ShadowPolicy policy_;
  ShadowCache shadows_;
  tbb::concurrent_queue<std::unique_ptr<Worker>> spare_workers_;
  Errands errands_;

  // Only the node's own thread touches these.
  Post post_;
  Depot depot_;
  Parcels parcels_;
  const Rank start_;
  Rank admitted_;
  std::map<Rank, Task> tasks_;  // The unsolved ones that were admitted, by their first rank.
  std::map<Rank, std::vector<Task*>> dependents_;  // By the first rank of the piece they wait for.
  std::set<Rank> ready_;
  int under_way_ = 0;  // Fetching or solving.
  int finished_nodes_ = 0;
  std::chrono::steady_clock::time_point last_report_;
};

Rank least_of_all(Network& network, Rank own) {
  for (const std::string& other : network.gather(std::to_string(own))) {
    own = std::min<Rank>(own, std::stoull(other));
  }
  return own;
}

}  // namespace

std::uint64_t extend(Share& share, int width, Tuning tuning, Network& network,
                     const Monitor& monitor) {
  const Box box{share.rows(), width};
  // Nodes may differ in threads and memory, but all must cut the same segments.
  tuning.segment_size = least_of_all(network, tuning.segment_size);
  const Rank start = least_of_all(network, tuning.layout.next_in(network.node(), share.end()));
  if (start >= box_size(box)) return 0;
  return Node(share, box, tuning, network, start).run(monitor);
}

}  // namespace chomp::cluster
