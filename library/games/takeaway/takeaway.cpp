#include "library/games/takeaway/takeaway.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chomp/error.hpp"

namespace chomp::takeaway {

Takes legal_takes(std::uint64_t tokens, Rules rules) {
  if (tokens == 0) throw InputError("there must be at least one token");
  if (rules.min == 0 || rules.min > rules.max) {
    throw InputError(
        fmt::format("takes from {} to {} are impossible: the least must be at least 1, "
                    "and at most the greatest",
                    rules.min, rules.max));
  }
  return {std::min(rules.min, tokens), std::min(rules.max, tokens)};
}

std::optional<Takes> winning_takes(std::uint64_t tokens, Rules rules) {
  const Takes legal = legal_takes(tokens, rules);
  // From 1 to min + max. If that sum overflows, it is more than the tokens.
  const std::uint64_t cycle = rules.min + rules.max;
  const std::uint64_t rest = cycle < rules.max ? tokens : (tokens - 1) % cycle + 1;
  if (rules.last_wins) {
    if (rest > rules.max) return std::nullopt;
    return Takes{std::max(legal.from, rest), rest + std::min(rules.min - 1, legal.to - rest)};
  }
  if (rest <= rules.min) return std::nullopt;
  return Takes{std::max(legal.from, rest - rules.min), std::min(legal.to, rest - 1)};
}

std::vector<std::vector<std::uint64_t>> retrograde(std::uint64_t last, Rules rules) {
  std::vector<std::vector<std::uint64_t>> winning(last + 1);
  for (std::uint64_t tokens = 1; tokens <= last; ++tokens) {
    for (std::uint64_t take = rules.min; take <= rules.max && take < tokens; ++take) {
      if (winning[tokens - take].empty()) winning[tokens].push_back(take);
    }
    if (rules.last_wins && tokens <= rules.max) winning[tokens].push_back(tokens);
  }
  return winning;
}

}  // namespace chomp::takeaway
