#pragma once

#include <barrier>
#include <deque>
#include <future>
#include <map>
#include <mutex>

#include "chomp/error.hpp"
#include "solver/cluster/network.hpp"
#include "tests/support/helpers.hpp"

namespace chomp::test {

/// Nodes as threads. A message overtakes those of other senders, and waits for a random time.
class ThreadCluster {
 public:
  explicit ThreadCluster(int nodes) : nodes_(nodes), barrier_(nodes), given_(nodes) {}

  /// Returns how many nodes threw `Failure`.
  template <typename Failure = Interrupted>
  int run(const std::function<void(cluster::Network&)>& work) {
    std::vector<std::future<void>> running(nodes_);
    for (int node = 0; node < nodes_; ++node) {
      running[node] = std::async(std::launch::async, [&, node] {
        End end(*this, node);
        work(end);
      });
    }
    int failures = 0;
    for (auto& node : running) {
      try {
        node.get();
      } catch (const Failure&) {
        ++failures;
      }
    }
    return failures;
  }

 private:
  class End final : public cluster::Network {
   public:
    End(ThreadCluster& all, int node) : all_(all), node_(node), random_(node) {}

    [[nodiscard]] int node() const override { return node_; }
    [[nodiscard]] int nodes() const override { return all_.nodes_; }
    void send(int node, std::string bytes) override {
      const std::scoped_lock lock(all_.mutex_);
      all_.queues_[{node_, node}].push_back(std::move(bytes));
    }
    std::optional<Packet> receive() override {
      const std::scoped_lock lock(all_.mutex_);
      for (int tries = 0; tries < nodes(); ++tries) {
        const int from = random_.between(0, nodes() - 1);
        auto& queue = all_.queues_[{from, node_}];
        if (queue.empty()) continue;
        Packet message{from, std::move(queue.front())};
        queue.pop_front();
        return message;
      }
      return std::nullopt;
    }
    [[nodiscard]] std::size_t backlog() const override {
      const std::scoped_lock lock(all_.mutex_);
      std::size_t messages = 0;
      for (int to = 0; to < nodes(); ++to) messages += all_.queues_[{node_, to}].size();
      return messages << 20U;  // As if each were large, so that the node has to hold back.
    }
    std::vector<std::string> gather(const std::string& own) override {
      all_.given_[node_] = own;
      all_.barrier_.arrive_and_wait();
      std::vector<std::string> given = all_.given_;
      all_.barrier_.arrive_and_wait();
      return given;
    }

   private:
    ThreadCluster& all_;
    int node_;
    Random random_;
  };

  int nodes_;
  std::barrier<> barrier_;
  std::vector<std::string> given_;
  std::mutex mutex_;
  std::map<std::pair<int, int>, std::deque<std::string>> queues_;
};

}  // namespace chomp::test
