// Where results go, and flat records with named columns, in every output format.
#pragma once

#include <cstdint>
#include <deque>
#include <ostream>
#include <string>
#include <variant>
#include <vector>

namespace chomp::io {

enum class Format {
  Text,
  Tsv,
  Json,
  Bfile,  ///< An OEIS b-file: the last two columns, as index and term, with no header.
  // Only tables of openings have these.
  Csv,
  Markdown,
  Latex,
};

struct Output {
  std::ostream& stream;
  Format format = Format::Text;
  bool colour = false;
};

/// std::monostate is an empty cell, or null in JSON. A vector is the rows of a shape.
using Cell =
    std::variant<std::monostate, bool, int, std::uint64_t, double, std::string, std::vector<int>>;

/// Streams every format but text, whose columns are aligned once all records are known. Given the
/// `widths` of the columns, it streams text too, aligned to the left.
class RecordWriter {
 public:
  /// Writes the header, if the format has one.
  RecordWriter(Output output, std::vector<std::string> columns,
               std::vector<std::size_t> widths = {});

  /// One cell for each column.
  void write(const std::vector<Cell>& cells);
  void finish();

 private:
  void keep(const std::vector<std::string>& row);

  Output output_;
  bool streams_;
  std::vector<std::size_t> widths_;
  std::vector<std::string> columns_;
  std::deque<char> kept_;  // Cells of text, each with a NUL after it. There may be millions.
  std::vector<bool> numeric_;
};

using Fields = std::vector<std::pair<std::string, Cell>>;

/// To three significant digits.
double round_estimate(double value);

/// One record on its own. As text it is a list of names and values.
void write_record(Output output, const Fields& fields);

}  // namespace chomp::io
