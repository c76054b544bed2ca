// Writing what a search has done, or would do.
#pragma once

#include <optional>
#include <string>

#include "chomp/search.hpp"
#include "io/write/openings.hpp"

namespace chomp::io {

/// Writes each board at once: its openings as `table` does, or else its count and digest.
class FindWriter {
 public:
  FindWriter(Output output, bool digests);

  void write(const SearchedBoard& solved);
  void finish();

 private:
  Output output_;
  std::optional<OpeningWriter> openings_;
  std::optional<RecordWriter> digests_;
};

/// "11 rows: complete to 11x52; 11x53 has ...".
std::string describe(const SearchReach& reach, bool is_proved);

/// A record for each number of rows.
void write_search_plan(Output output, const std::vector<SearchReach>& reaches);

}  // namespace chomp::io
