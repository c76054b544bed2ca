// Writing the results of the related games. In JSON, numbers that can pass 2^53 are strings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/divisors/cuboid.hpp"
#include "games/doble/tournament.hpp"
#include "games/takeaway/takeaway.hpp"
#include "io/write/records.hpp"

namespace chomp::io {

// With no list of winning moves, these two say that the game is a whole cuboid and so a win, but
// that its moves are out of reach.
void write_divisors(Output output, const BigInt& number, const std::vector<BigInt>& named,
                    const std::optional<std::vector<BigInt>>& winning);
void write_cuboid(Output output, const std::vector<int>& sides,
                  const std::optional<std::vector<divisors::Cell>>& winning);

void write_takeaway(Output output, std::uint64_t tokens, takeaway::Rules rules,
                    std::optional<takeaway::Takes> winning);

void write_round(Output output, const doble::Round& round);
/// `commands` names the players, by seat.
void write_standings(Output output, const std::vector<doble::Standing>& standings,
                     const std::vector<std::string>& commands);

/// Writes the rounds of a tournament as TSV.
class RoundLog {
 public:
  explicit RoundLog(std::ostream& stream);
  void write(const doble::Round& round);

 private:
  RecordWriter records_;
  std::uint64_t rounds_ = 0;
};

}  // namespace chomp::io
