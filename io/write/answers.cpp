#include "io/write/answers.hpp"

#include <fmt/format.h>

#include <utility>

#include "chomp/shape.hpp"
#include "io/read/text.hpp"
#include "io/write/drawing.hpp"
#include "io/write/json.hpp"

namespace chomp::io {
namespace {

std::string command_for(const Advice& advice) {
  return "chomp solve " + to_string(Shape(advice.shape));
}

Json to_json(const Answer& answer) {
  Json record;
  record["position"] = answer.position.rows();
  record["outcome"] = to_string(answer.outcome);
  // Null and not an empty list, which would say that the position is P.
  record["winning_moves"] = answer.remedy ? Json() : moves_to_json(answer);
  record["source"] = to_string(answer.source);
  if (!answer.remedy) return record;
  const auto& [shape, cost, known_outcome, reason, box] = *answer.remedy;
  record["solve"] = command_for(*answer.remedy);
  record["estimate"] = {{"seconds", round_estimate(cost.seconds)},
                        {"memory_bytes", round_estimate(cost.memory_bytes)},
                        {"disk_bytes", round_estimate(cost.disk_bytes)}};
  if (known_outcome != Outcome::Unknown) {
    record.update({{"known_outcome", to_string(known_outcome)}, {"reason", reason}});
  }
  return record;
}

std::string to_text(const Answer& answer, bool colour) {
  const std::string position = to_string(answer.position);
  if (const auto& advice = answer.remedy) {
    const bool known = advice->known_outcome != Outcome::Unknown;
    const std::string needed =
        Shape(advice->shape).size() ? command_for(*advice) : "a solve that is out of reach";
    return fmt::format("{}: unknown; {}\n{}", position, to_string(*advice),
                       known ? describe_known_win(needed, advice->reason) : "");
  }
  std::string text =
      fmt::format("{}: {}, the player to move {} ({})\n", position, to_string(answer.outcome),
                  answer.outcome == Outcome::P ? "loses" : "wins", to_string(answer.source));
  for (const Bite bite : answer.winning_moves) {
    text += fmt::format("  bite {} leaves {}\n", to_string(bite),
                        to_string(answer.position.after(bite)));
  }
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
    records_->write(
        {to_string(answer.position), to_string(answer.outcome), to_string(answer.winning_moves),
         std::string(to_string(answer.source)), advice ? to_string(*advice) : "",
         known ? to_string(advice->known_outcome) : "", known ? std::string(advice->reason) : ""});
  } else if (output_.format == Format::Json) {
    write_json(output_, to_json(answer));
  } else {
    paragraph() << to_text(answer, output_.colour);
  }
}

void AnswerWriter::write(const FirstRow& search) {
  const Answer& last = search.last;
  const int length = last.position.width();
  std::string pattern = "?";
  for (const int row : search.lower_rows) pattern += fmt::format(",{}", row);
  std::string note = fmt::format("the first row is {}", length);
  if (last.outcome == Outcome::N) {
    note = fmt::format("no first row makes it P: bite {} wins at every length",
                       to_string(last.winning_moves.front()));
  } else if (last.remedy) {
    note = fmt::format("no first row within the solved range, below {}, makes it P; {}", length,
                       to_string(*last.remedy));
  }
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
    Json record{{"pattern", pattern}, {"first_row", found ? Json(length) : Json()}};
    record.update(to_json(last));
    if (!found) record["position"] = record["winning_moves"] = nullptr;
    // Those are of the last position that was tried, not of the pattern.
    for (const char* const field : {"known_outcome", "reason"}) record.erase(field);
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
