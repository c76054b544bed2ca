#include "apps/cli/doble/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/write/json.hpp"

namespace chomp::io {

void write_round(Output output, const doble::Round& round) {
  if (output.format == Format::Json) {
    return write_json(output,
                      {{"winning_number", round.winning_number.str()}, {"winners", round.winners}});
  }
  write_record(output, {{"winning_number", round.winning_number.str()},
                        {"winners", fmt::to_string(fmt::join(round.winners, " "))}});
}

void write_standings(Output output, const std::vector<doble::Standing>& standings,
                     const std::vector<std::string>& commands) {
  RecordWriter writer(output, {"seat", "points", "status", "command", "reason"});
  for (const auto& [seat, points, fault] : standings) {
    writer.write({seat, points, fault.empty() ? "finished" : "disqualified", commands[seat - 1],
                  fault.empty() ? Cell{} : fault});
  }
  writer.finish();
}

RoundLog::RoundLog(std::ostream& stream)
    : records_({stream, Format::Tsv}, {"round", "numbers", "winning_number", "winners"}) {}

void RoundLog::write(const doble::Round& round) {
  records_.write({++rounds_, list_numbers(round.picks), round.winning_number.str(),
                  fmt::to_string(fmt::join(round.winners, " "))});
}

}  // namespace chomp::io
