// Writing what a search has done, or would do.
#pragma once

#include <optional>
#include <string>

#include "io/write/openings.hpp"
#include "surveys/search.hpp"

namespace chomp::io {

/// Writes each board at once: its openings as `table` does, or else its count and digest.
class FindWriter {
 public:
  FindWriter(Output output, bool digests);

  void write(const SolvedBoard& solved);
  void finish();

 private:
  Output output_;
  std::optional<OpeningWriter> openings_;
  std::optional<RecordWriter> digests_;
};

/// "11 rows: complete to 11x52; 11x53 has ...".
std::string describe(const SearchPlan::Reach& reach);

/// A record for each number of rows.
void write_search_plan(Output output, const SearchPlan& plan);

}  // namespace chomp::io
