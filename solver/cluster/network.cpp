#include "solver/cluster/network.hpp"

#include <algorithm>
#include <boost/endian/arithmetic.hpp>
#include <stdexcept>
#include <utility>

#include "chomp/error.hpp"

namespace chomp::cluster {
namespace {

namespace endian = boost::endian;

constexpr std::size_t kFullBatch = 1U << 20U;

struct MessageHead {
  endian::little_uint8_t kind;
  endian::little_uint64_t first;
  endian::little_uint64_t end;
  endian::little_uint32_t blocks;
};

struct BlockHead {
  endian::little_uint64_t first;
  endian::little_uint32_t bytes;
};

template <typename Head>
void put(std::string& batch, const Head& head) {
  batch.append(reinterpret_cast<const char*>(&head), sizeof head);
}

std::string_view take(std::string_view& batch, std::size_t count) {
  if (count > batch.size()) throw std::runtime_error("a message between nodes is cut short");
  return std::exchange(batch, batch.substr(count)).substr(0, count);
}

template <typename Head>
Head take(std::string_view& batch) {
  Head head{};
  take(batch, sizeof head).copy(reinterpret_cast<char*>(&head), sizeof head);
  return head;
}

Message take_message(std::string_view& batch) {
  const auto head = take<MessageHead>(batch);
  Message message{static_cast<Kind>(head.kind.value()), {head.first, head.end}};
  while (message.blocks.size() < head.blocks) {
    const auto block = take<BlockHead>(batch);
    message.blocks.push_back({block.first, std::string(take(batch, block.bytes))});
  }
  return message;
}

}  // namespace

void Network::together(const std::function<void()>& step) {
  std::string own;  // A letter for the kind of error, then its message.
  try {
    step();
  } catch (const InputError& error) {
    own = std::string("I") + error.what();
  } catch (const LimitError& error) {
    own = std::string("L") + error.what();
  } catch (const std::runtime_error& error) {
    own = std::string("S") + error.what();
  }
  const std::vector<std::string> failures = gather(own);
  const auto first = std::ranges::find_if_not(failures, &std::string::empty);
  if (first == failures.end()) return;
  failed_together_ = true;
  std::string message = first->substr(1);
  if (std::ranges::any_of(failures, &std::string::empty)) {
    message = "rank " + std::to_string(first - failures.begin()) + ": " + message;
  }
  if (first->front() == 'I') throw InputError(message);
  if (first->front() == 'L') throw LimitError(message);
  throw StoreError(message);
}

void Messenger::send(int node, Message message) {
  if (node == network_.node()) return to_self_.push_back(std::move(message));
  std::string& batch = batches_[node];
  const std::size_t before = batch.size();
  put(batch, MessageHead{static_cast<std::uint8_t>(message.kind), message.piece.first,
                         message.piece.end, static_cast<std::uint32_t>(message.blocks.size())});
  for (const auto& [first, bytes] : message.blocks) {
    put(batch, BlockHead{first, static_cast<std::uint32_t>(bytes.size())});
    batch += bytes;
  }
  batched_ += batch.size() - before;
  if (batch.size() >= kFullBatch) flush(node);
}

void Messenger::flush(int node) {
  if (batches_[node].empty()) return;
  batched_ -= batches_[node].size();
  sent_bytes_ += batches_[node].size();
  network_.send(node, std::exchange(batches_[node], {}));
}

void Messenger::flush() {
  for (int node = 0; node < network_.nodes(); ++node) flush(node);
}

void Messenger::receive(const std::function<void(int, Message)>& read) {
  while (const auto packet = network_.receive()) {
    for (std::string_view batch = packet->bytes; !batch.empty();) {
      read(packet->from, take_message(batch));
    }
  }
  for (; !to_self_.empty(); to_self_.pop_front()) {
    read(network_.node(), std::move(to_self_.front()));
  }
}

}  // namespace chomp::cluster
