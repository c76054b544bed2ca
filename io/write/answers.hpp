// Writing the answers to queries, one for each input and in its order.
#pragma once

#include <optional>

#include "chomp/answer.hpp"
#include "io/read/lines.hpp"
#include "io/write/records.hpp"

namespace chomp::io {

/// The lines of text for a game whose winning moves are unknown, though it is proved to have one.
std::string describe_known_win(std::string_view needed, std::string_view reason);

class AnswerWriter {
 public:
  explicit AnswerWriter(Output output);

  void write(const Answer& answer);
  void write(const FilledRow& search);
  void write(const BadInput& input);

 private:
  /// Puts a blank line between the answers of text.
  std::ostream& paragraph();

  Output output_;
  std::optional<RecordWriter> records_;
  bool first_ = true;
};

/// A number for each position, in the column `name`.
class ValueWriter {
 public:
  ValueWriter(Output output, const std::string& name);

  void write(const Position& position, int value);
  void write(const BadInput& input);
  void finish() { records_.finish(); }

 private:
  Output output_;
  std::string name_;
  RecordWriter records_;
};

}  // namespace chomp::io
