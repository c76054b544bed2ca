#include "io/write/games.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/write/answers.hpp"
#include "io/write/json.hpp"

namespace chomp::io {
namespace {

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

/// The game that was asked about, in each format.
struct Subject {
  std::string text;
  Json json;
  Fields fields;
};

/// Its winning moves.
struct Moves {
  std::string verb;
  std::vector<std::string> texts;
  Json json;
};

void write_game(Output output, Subject subject, const Moves& moves) {
  const std::string value = outcome(!moves.texts.empty());
  if (output.format == Format::Text) {
    write_verdict(output, subject.text, moves.verb, joined(moves.texts, " or "));
  } else if (output.format == Format::Json) {
    subject.json.update({{"outcome", value}, {"winning_moves", moves.json}});
    write_json(output, subject.json);
  } else {
    subject.fields.insert(subject.fields.end(),
                          {{"outcome", value}, {"winning_moves", joined(moves.texts)}});
    write_record(output, subject.fields);
  }
}

void write_unsolved_game(Output output, Subject subject) {
  const std::string unknown = to_string(Outcome::Unknown);
  const std::string reason(kStrategyStealing);
  if (output.format == Format::Text) {
    output.stream << fmt::format("{}: {}\n{}", subject.text, unknown,
                                 describe_known_win("a search past the limits", reason));
  } else if (output.format == Format::Json) {
    subject.json.update({{"outcome", unknown},
                         {"winning_moves", nullptr},
                         {"known_outcome", outcome(true)},
                         {"reason", reason}});
    write_json(output, subject.json);
  } else {
    subject.fields.insert(subject.fields.end(), {{"outcome", unknown},
                                                 {"winning_moves", Cell{}},
                                                 {"known_outcome", outcome(true)},
                                                 {"reason", reason}});
    write_record(output, subject.fields);
  }
}

}  // namespace

void write_divisors(Output output, const std::string& number, const std::vector<std::string>& named,
                    const std::optional<std::vector<std::string>>& winning) {
  const Subject subject{number + (named.empty() ? "" : " after " + joined(named, ", ")),
                        {{"number", number}, {"named", named}},
                        {{"number", number}, {"named", joined(named)}}};
  if (!winning) return write_unsolved_game(output, subject);
  write_game(output, subject, {"name", *winning, *winning});
}

void write_cuboid(Output output, const std::vector<int>& sides,
                  const std::optional<std::vector<std::vector<int>>>& winning) {
  const Subject subject{joined(sides, "x"), {{"sides", sides}}, {{"sides", joined(sides, "x")}}};
  if (!winning) return write_unsolved_game(output, subject);
  Moves moves{"bite", {}, *winning};
  for (const std::vector<int>& cell : *winning) {
    moves.texts.push_back(fmt::format("({})", joined(cell, ",")));
  }
  write_game(output, subject, moves);
}

void write_takeaway(Output output, std::uint64_t tokens, takeaway::Rules rules,
                    std::optional<takeaway::Takes> winning) {
  using std::to_string;
  if (output.format == Format::Json) {
    Json takes = Json::array();
    if (winning)
      takes.push_back({{"from", to_string(winning->from)}, {"to", to_string(winning->to)}});
    Json record{{"tokens", to_string(tokens)},
                {"min", to_string(rules.min)},
                {"max", to_string(rules.max)},
                {"outcome", outcome(winning.has_value())},
                {"winning_takes", takes}};
    if (rules.last_wins) record["last"] = "wins";
    return write_json(output, record);
  }
  if (output.format == Format::Text) {
    std::string takes = winning ? to_string(winning->from) : "";
    if (winning && winning->to > winning->from) takes += fmt::format(" to {}", winning->to);
    return write_verdict(output,
                         fmt::format("{} with takes of {} to {}{}", tokens, rules.min, rules.max,
                                     rules.last_wins ? ", where the last token wins" : ""),
                         "take", takes);
  }
  Fields fields{{"tokens", tokens},
                {"min", rules.min},
                {"max", rules.max},
                {"outcome", outcome(winning.has_value())},
                {"take_from", winning ? winning->from : Cell{}},
                {"take_to", winning ? winning->to : Cell{}}};
  if (rules.last_wins) fields.emplace_back("last", "wins");
  write_record(output, fields);
}

}  // namespace chomp::io
