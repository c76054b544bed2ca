#include "chomp/solver/cluster/post.hpp"

#include <boost/endian/arithmetic.hpp>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace chomp::cluster {
namespace {

namespace endian = boost::endian;

constexpr std::size_t kFullBatch = 1U << 20U;

struct LetterHead {
  endian::little_uint8_t subject;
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
  std::memcpy(&head, take(batch, sizeof head).data(), sizeof head);
  return head;
}

Letter take_letter(std::string_view& batch) {
  const auto head = take<LetterHead>(batch);
  Letter letter{static_cast<Subject>(head.subject.value()), {head.first, head.end}};
  while (letter.blocks.size() < head.blocks) {
    const auto block = take<BlockHead>(batch);
    letter.blocks.push_back({block.first, std::string(take(batch, block.bytes))});
  }
  return letter;
}

}  // namespace

void Post::send(int node, Letter letter) {
  if (node == network_.node()) return to_self_.push_back(std::move(letter));
  std::string& batch = batches_[node];
  const std::size_t before = batch.size();
  put(batch, LetterHead{static_cast<std::uint8_t>(letter.subject), letter.piece.first,
                        letter.piece.end, static_cast<std::uint32_t>(letter.blocks.size())});
  for (const auto& [first, bytes] : letter.blocks) {
    put(batch, BlockHead{first, static_cast<std::uint32_t>(bytes.size())});
    batch += bytes;
  }
  batched_ += batch.size() - before;
  if (batch.size() >= kFullBatch) flush(node);
}

void Post::flush(int node) {
  if (batches_[node].empty()) return;
  batched_ -= batches_[node].size();
  sent_bytes_ += batches_[node].size();
  network_.send(node, std::exchange(batches_[node], {}));
}

void Post::flush() {
  for (int node = 0; node < network_.nodes(); ++node) flush(node);
}

void Post::receive(const std::function<void(int, Letter)>& read) {
  while (const auto message = network_.receive()) {
    for (std::string_view batch = message->bytes; !batch.empty();) {
      read(message->from, take_letter(batch));
    }
  }
  for (; !to_self_.empty(); to_self_.pop_front()) {
    read(network_.node(), std::move(to_self_.front()));
  }
}

}  // namespace chomp::cluster
