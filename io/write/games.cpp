#include "io/write/games.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/write/json.hpp"

namespace chomp::io {
namespace {

std::vector<std::string> as_strings(const std::vector<BigInt>& numbers) {
  std::vector<std::string> strings(numbers.size());
  std::transform(numbers.begin(), numbers.end(), strings.begin(),
                 [](const BigInt& n) { return n.str(); });
  return strings;
}

template <typename Range>
std::string joined(const Range& parts, const char* separator = " ") {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string outcome(bool can_win) {
  return to_string(can_win ? Outcome::N : Outcome::P);
}

void write_verdict(Output output, const std::string& subject, const std::string& verb,
                   const std::string& moves) {
  output.stream << (moves.empty() ? fmt::format("{}: P, the player to move loses\n", subject)
                                  : fmt::format("{}: N, the player to move wins\n  {} {}\n",
                                                subject, verb, moves));
}

}  // namespace

void write_divisors(Output output, const BigInt& number, const std::vector<BigInt>& named,
                    const std::vector<BigInt>& winning) {
  if (output.format == Format::Json) {
    return write_json(output, {{"number", number.str()},
                               {"named", as_strings(named)},
                               {"outcome", outcome(!winning.empty())},
                               {"winning_moves", as_strings(winning)}});
  }
  if (output.format == Format::Text) {
    return write_verdict(
        output, number.str() + (named.empty() ? "" : " after " + joined(as_strings(named), ", ")),
        "name", joined(as_strings(winning), " or "));
  }
  write_record(output, {{"number", number.str()},
                        {"named", list_numbers(named)},
                        {"outcome", outcome(!winning.empty())},
                        {"winning_moves", list_numbers(winning)}});
}

void write_cuboid(Output output, const std::vector<int>& sides,
                  const std::vector<divisors::Cell>& winning) {
  if (output.format == Format::Json) {
    return write_json(
        output,
        {{"sides", sides}, {"outcome", outcome(!winning.empty())}, {"winning_moves", winning}});
  }
  std::vector<std::string> moves(winning.size());
  std::transform(winning.begin(), winning.end(), moves.begin(),
                 [](const divisors::Cell& cell) { return fmt::format("({})", joined(cell, ",")); });
  if (output.format == Format::Text)
    return write_verdict(output, joined(sides, "x"), "bite", joined(moves, " or "));
  write_record(output, {{"sides", joined(sides, "x")},
                        {"outcome", outcome(!winning.empty())},
                        {"winning_moves", joined(moves)}});
}

void write_takeaway(Output output, std::uint64_t tokens, takeaway::Rules rules,
                    std::optional<takeaway::Takes> winning) {
  using std::to_string;
  if (output.format == Format::Json) {
    Json takes = Json::array();
    if (winning)
      takes.push_back({{"from", to_string(winning->from)}, {"to", to_string(winning->to)}});
    return write_json(output, {{"tokens", to_string(tokens)},
                               {"min", to_string(rules.min)},
                               {"max", to_string(rules.max)},
                               {"outcome", outcome(winning.has_value())},
                               {"winning_takes", takes}});
  }
  if (output.format == Format::Text) {
    std::string takes = winning ? to_string(winning->from) : "";
    if (winning && winning->to > winning->from) takes += fmt::format(" to {}", winning->to);
    return write_verdict(output,
                         fmt::format("{} with takes of {} to {}", tokens, rules.min, rules.max),
                         "take", takes);
  }
  write_record(output, {{"tokens", tokens},
                        {"min", rules.min},
                        {"max", rules.max},
                        {"outcome", outcome(winning.has_value())},
                        {"take_from", winning ? winning->from : Cell{}},
                        {"take_to", winning ? winning->to : Cell{}}});
}

void write_round(Output output, const doble::Round& round) {
  if (output.format == Format::Json) {
    return write_json(output,
                      {{"winning_number", round.winning_number.str()}, {"winners", round.winners}});
  }
  write_record(
      output, {{"winning_number", round.winning_number.str()}, {"winners", joined(round.winners)}});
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
  records_.write(
      {++rounds_, list_numbers(round.picks), round.winning_number.str(), joined(round.winners)});
}

}  // namespace chomp::io
