// How the nodes of a cluster reach each other. This is all that the solver knows of MPI.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace chomp::cluster {

/// One node's end. Only one thread of the node uses it.
class Network {
 public:
  struct Packet {
    int from = 0;
    std::string bytes;
  };

  virtual ~Network() = default;

  [[nodiscard]] virtual int node() const = 0;
  [[nodiscard]] virtual int nodes() const = 0;

  /// Neither waits. Packets from one node to another keep their order.
  virtual void send(int node, std::string bytes) = 0;
  virtual std::optional<Packet> receive() = 0;
  /// The bytes that were sent but are still held here.
  [[nodiscard]] virtual std::size_t backlog() const = 0;

  /// Every node calls it, and gets what each gave, by node.
  virtual std::vector<std::string> gather(const std::string& own) = 0;

  /// Every node calls it. If `step` fails on any, all throw the error of the lowest such node,
  /// which names that node unless they all failed.
  void together(const std::function<void()>& step);
  /// Whether together() has thrown. After any other failure the other nodes are left waiting.
  [[nodiscard]] bool failed_together() const { return failed_together_; }

 private:
  bool failed_together_ = false;
};

}  // namespace chomp::cluster
