// Writing rounds and standings.
#pragma once

#include "apps/cli/doble/tournament.hpp"
#include "io/write/records.hpp"

namespace chomp::io {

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
