#include "io/write/answers.hpp"

#include <fmt/format.h>

#include <utility>

#include "chomp/shape.hpp"
#include "chomp/units.hpp"
#include "io/read/text.hpp"
#include "io/write/drawing.hpp"
#include "io/write/json.hpp"

namespace chomp::io {
namespace {

/// `asked` is the position or the pattern.
std::string command_for(const Advice& advice, const std::string& asked) {
  if (!advice.patience) return "chomp solve " + to_string(Shape(advice.shape));
  return fmt::format("chomp query {} --time {}min", shell_word(asked), advice.patience->minutes);
}

Json to_json(const Answer& answer, const std::optional<Pattern>& pattern = {}) {
  Json record;
  record["position"] = answer.position.rows();
  record["outcome"] = to_string(answer.outcome);
  // Null and not an empty list, which would say that the position is P.
  record["winning_moves"] = answer.remedy ? Json() : moves_to_json(answer);
  record["source"] = to_string(answer.source);
  if (answer.proved) record["proved"] = *answer.proved;
  if (!answer.remedy) return record;
  const Advice& advice = *answer.remedy;
  record["solve"] = command_for(advice, pattern ? to_string(*pattern) : to_string(answer.position));
  const Estimate& cost = advice.patience ? advice.patience->cost : advice.cost;
  record["estimate"] = {{"seconds", round_estimate(cost.seconds)},
                        {"memory_bytes", round_estimate(cost.memory_bytes)},
                        {"disk_bytes", round_estimate(cost.disk_bytes)}};
  // What is known of one position says nothing of a pattern.
  if (advice.known_outcome == Outcome::Unknown || pattern) return record;
  record.update({{"known_outcome", to_string(advice.known_outcome)},
                 {"reason", advice.reason},
                 {"known_winning_moves",
                  moves_to_json({answer.position, Outcome::N, advice.known_winning_moves})}});
  return record;
}

std::string describe_moves(const Position& position, const std::vector<Bite>& moves) {
  std::string text;
  for (const Bite bite : moves) {
    text += fmt::format("  bite {} leaves {}\n", to_string(bite), to_string(position.after(bite)));
  }
  return text;
}

std::string describe_unknown(const Position& position, const Advice& advice) {
  const std::string name = to_string(position);
  if (!advice.known_winning_moves.empty()) {
    return fmt::format(
        "{}: N, the player to move wins (in part)\n{}  there may be more winning moves: {}\n", name,
        describe_moves(position, advice.known_winning_moves), to_string(advice));
  }
  const bool is_in_reach = advice.patience || Shape(advice.shape).size();
  const std::string needed =
      is_in_reach ? command_for(advice, name) : "a solve that is out of reach";
  const bool is_won = advice.known_outcome != Outcome::Unknown;
  return fmt::format("{}: unknown; {}\n{}", name, to_string(advice),
                     is_won ? describe_known_win(needed, advice.reason) : "");
}

/// For a table, which has no column for the known moves.
std::string full_reason(const Advice& advice) {
  if (advice.known_winning_moves.empty()) return std::string(advice.reason);
  return fmt::format("{}; the winning moves are {} and perhaps more", advice.reason,
                     to_string(advice.known_winning_moves));
}

std::string note_on(const Answer& answer) {
  if (answer.remedy) return to_string(*answer.remedy);
  if (!answer.proved) return "";
  return *answer.proved ? "proved from the rules" : "solved and sampled, but not proved";
}

std::string note_on(const FilledRow& found) {
  const Answer& answer = found.answer;
  const int row = found.pattern.row();
  const std::string subject = row == 1 ? "first row" : fmt::format("length of row {}", row);
  if (answer.outcome == Outcome::P) {
    return fmt::format("the {} is {}", subject, answer.position.length(row));
  }
  if (answer.remedy) {
    const int below = found.ruled_out_below;
    return fmt::format("no {} within the solved range{} makes it P; {}", subject,
                       below > 0 ? fmt::format(", below {},", below) : "",
                       to_string(*answer.remedy));
  }
  if (answer.winning_moves.empty()) return fmt::format("no {} makes it P", subject);
  return fmt::format("no {} makes it P: bite {} wins at every length", subject,
                     to_string(answer.winning_moves.front()));
}

std::string to_text(const Answer& answer, bool colour) {
  if (answer.remedy) return describe_unknown(answer.position, *answer.remedy);
  const std::string position = to_string(answer.position);
  std::string text =
      fmt::format("{}: {}, the player to move {} ({})\n", position, to_string(answer.outcome),
                  answer.outcome == Outcome::P ? "loses" : "wins", to_string(answer.source));
  text += describe_moves(answer.position, answer.winning_moves);
  if (answer.proved) text += fmt::format("  note: {}\n", note_on(answer));
  if (const auto strategy = strategy_in_words(answer.position)) {
    text += fmt::format("  strategy: {}\n", *strategy);
  }
  return text + draw(answer.position, answer.winning_moves, colour);
}

}  // namespace

std::string describe_known_win(std::string_view needed, std::string_view reason) {
  return fmt::format("  the first player wins; the winning move needs {}\n  reason: {}\n", needed,
                     reason);
}

AnswerWriter::AnswerWriter(Output output) : output_(output) {
  if (output.format == Format::Tsv) {
    records_.emplace(output, std::vector<std::string>{"position", "outcome", "winning_moves",
                                                      "source", "note", "known_outcome", "reason"});
  }
}

std::ostream& AnswerWriter::paragraph() {
  return output_.stream << (std::exchange(first_, false) ? "" : "\n");
}

void AnswerWriter::write(const Answer& answer) {
  if (records_) {
    const auto& advice = answer.remedy;
    const bool known = advice && advice->known_outcome != Outcome::Unknown;
    records_->write({to_string(answer.position), to_string(answer.outcome),
                     to_string(answer.winning_moves), std::string(to_string(answer.source)),
                     note_on(answer), known ? to_string(advice->known_outcome) : "",
                     known ? full_reason(*advice) : ""});
  } else if (output_.format == Format::Json) {
    write_json(output_, to_json(answer));
  } else {
    paragraph() << to_text(answer, output_.colour);
  }
}

void AnswerWriter::write(const FilledRow& search) {
  const Answer& last = search.answer;
  const int row = search.pattern.row();
  const std::string pattern = to_string(search.pattern);
  const std::string note = note_on(search);
  const bool found = last.outcome == Outcome::P;
  if (records_) {
    records_->write({found ? to_string(last.position) : pattern,
                     to_string(last.outcome),
                     {},
                     std::string(to_string(last.source)),
                     note,
                     {},
                     {}});
  } else if (output_.format == Format::Json) {
    const Json length = found ? Json(last.position.length(row)) : Json();
    Json record{{"pattern", pattern}, {row == 1 ? "first_row" : "length", length}};
    record.update(to_json(last, search.pattern));
    if (!found) record["position"] = record["winning_moves"] = nullptr;
    record["note"] = note;
    write_json(output_, record);
  } else {
    paragraph() << fmt::format("{}: {}\n{}", pattern, note,
                               found ? to_text(last, output_.colour) : "");
  }
}

void AnswerWriter::write(const BadInput& input) {
  const std::string text = excerpt(input.text);
  if (records_) {
    records_->write(
        {text, "error", {}, {}, fmt::format("line {}: {}", input.line, input.cause), {}, {}});
  } else if (output_.format == Format::Json) {
    write_json(
        output_,
        {{"line", input.line}, {"input", text}, {"outcome", "error"}, {"error", input.cause}});
  } else {
    paragraph() << fmt::format("{}: error, {}\n", text, input.cause);
  }
}

ValueWriter::ValueWriter(Output output, const std::string& name)
    : output_(output), name_(name), records_(output, {"position", name}) {}

void ValueWriter::write(const Position& position, int value) {
  if (output_.format != Format::Json) return records_.write({to_string(position), value});
  write_json(output_, {{"position", position.rows()}, {name_, value}});
}

void ValueWriter::write(const BadInput& input) {
  if (output_.format != Format::Json) return records_.write({excerpt(input.text), "error"});
  write_json(output_,
             {{"line", input.line}, {"input", excerpt(input.text)}, {"error", input.cause}});
}

}  // namespace chomp::io
