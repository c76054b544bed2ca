// Writing what verify and check found.
#pragma once

#include <optional>

#include "chomp/analysis/audit.hpp"
#include "chomp/analysis/check.hpp"
#include "chomp/analysis/verify.hpp"
#include "chomp/io/records.hpp"

namespace chomp::io {

/// The catalogue, with the cost of each claim.
void write_catalogue(Output output, const Resources& resources);

class VerdictWriter {
 public:
  explicit VerdictWriter(Output output);

  /// `verdict` is null for a claim that was not run.
  void write(const Claim& claim, const Verdict* verdict);
  void finish();

 private:
  Output output_;
  std::optional<RecordWriter> table_;
  int passed_ = 0;
  int failed_ = 0;
  int not_run_ = 0;
};

void write_findings(Output output, const Audit& audit);
/// One line: how the table fared, and the options under which it would be right.
std::string summarize(const Audit& audit);

void write_checks(Output output, const std::vector<CheckResult>& results);

}  // namespace chomp::io
