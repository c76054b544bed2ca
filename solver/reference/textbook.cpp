#include "solver/reference/textbook.hpp"

#include <algorithm>
#include <numeric>

namespace chomp::reference {

Textbook::Textbook(const Rows& shape, int threads) : numbering_(shape), is_p_(numbering_.count()) {
  std::vector<std::vector<std::uint32_t>> layers(std::reduce(shape.begin(), shape.end()) + 1);
  for (std::uint32_t number = 1; number < numbering_.count(); ++number) {
    const Rows position = numbering_.position(number);
    layers[std::reduce(position.begin(), position.end())].push_back(number);
  }
  const auto is_p = [this](std::uint64_t number) { return is_p_[number] != 0; };
  for (const std::vector<std::uint32_t>& layer : layers) {
#pragma omp parallel for num_threads(threads) schedule(dynamic, 256) if (layer.size() > 1024)
    for (const std::uint32_t number : layer) {
      is_p_[number] = any_child(numbering_, numbering_.position(number), is_p) ? 0 : 1;
    }
  }
}

std::vector<std::uint64_t> Textbook::p_positions() const {
  std::vector<std::uint64_t> numbers;
  for (std::uint64_t number = 0; number < is_p_.size(); ++number) {
    if (is_p_[number] != 0) numbers.push_back(number);
  }
  return numbers;
}

std::vector<Bite> Textbook::winning_moves(Rows position) const {
  position.resize(numbering_.rows());
  std::vector<Bite> moves;
  for (int row = 0; row < numbering_.rows(); ++row) {
    for (int kept = row == 0 ? 1 : 0; kept < position[row]; ++kept) {
      std::uint64_t child = 0;
      for (int i = 0; i < numbering_.rows(); ++i) {
        child += numbering_.weight(i, i < row ? position[i] : std::min(position[i], kept));
      }
      if (is_p_[child] != 0) moves.push_back({row + 1, kept + 1});
    }
  }
  return moves;
}

}  // namespace chomp::reference
