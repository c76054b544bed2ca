// Writing the answers to queries, one for each input and in its order.
#pragma once

#include <optional>

#include "chomp/analysis/first_row.hpp"
#include "chomp/io/position_file.hpp"
#include "chomp/io/records.hpp"

namespace chomp::io {

class AnswerWriter {
 public:
  explicit AnswerWriter(Output output);

  void write(const Answer& answer);
  void write(const FirstRow& search);
  void write(const BadInput& input);

 private:
  /// Puts a blank line between the answers of text.
  std::ostream& paragraph();

  Output output_;
  std::optional<RecordWriter> table_;
  bool first_ = true;
};

}  // namespace chomp::io
