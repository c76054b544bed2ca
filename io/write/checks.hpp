// Writing the verdicts on published claims, and on a store.
#pragma once

#include <optional>

#include "chomp/proof.hpp"
#include "io/write/records.hpp"

namespace chomp::io {

/// Each claim with its estimated seconds.
void write_catalogue(Output output, const std::vector<std::pair<Claim, double>>& claims);

class VerdictWriter {
 public:
  explicit VerdictWriter(Output output);

  /// `verdict` is null for a claim that was not run.
  void write(const Claim& claim, const Verdict* verdict);
  void finish();

 private:
  Output output_;
  std::optional<RecordWriter> records_;
  int passed_ = 0;
  int failed_ = 0;
  int not_run_ = 0;
};

void write_checks(Output output, const std::vector<CheckResult>& results);

}  // namespace chomp::io
