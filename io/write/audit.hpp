// Writing what is amiss in a user's table.
#pragma once

#include <optional>
#include <string>

#include "chomp/proof.hpp"
#include "io/write/records.hpp"

namespace chomp::io {

/// For --poison, in the order of Convention::Corner.
inline const std::vector<std::string> kCorners{"top-left", "bottom-left", "top-right",
                                               "bottom-right"};

/// "8x10" or "5,3,1".
std::string name_of(const Subject& subject);

/// Such as "--zero-based --transpose".
std::string options_for(Convention convention);

/// One line: how many claims were checked, and what was not.
std::string describe_coverage(const FileReport& report);

/// Writes each finding at once.
class FindingWriter {
 public:
  FindingWriter(Output output, TableKind kind) : output_(output), kind_(kind) {}

  void write(const Finding& finding);
  /// Text and JSON end with the summary. TSV has no place for it.
  void finish(const FileReport& report);
  /// One line: how the table fared, and the options under which it would be right.
  [[nodiscard]] std::string summarize(const Audit& audit) const;

 private:
  /// The header is written only once there is a result, so that a refusal prints nothing.
  RecordWriter& records();

  Output output_;
  TableKind kind_;
  std::optional<RecordWriter> records_;
};

}  // namespace chomp::io
