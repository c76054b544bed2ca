// Where results go, and in what form.
#pragma once

#include <ostream>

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

}  // namespace chomp::io
