#include "chomp/io/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "chomp/io/json.hpp"
#include "chomp/io/results.hpp"
#include "chomp/io/text.hpp"

namespace chomp::io {

GrundyWriter::GrundyWriter(Output output)
    : output_(output), table_(output, {"position", "grundy"}) {}

void GrundyWriter::write(const Position& position, int value) {
  if (output_.format != Format::Json) return table_.write({to_string(position), value});
  write_json(output_, {{"position", position.rows()}, {"grundy", value}});
}

void GrundyWriter::write(const BadInput& input) {
  if (output_.format != Format::Json) return table_.write({excerpt(input.text), "error"});
  write_json(output_,
             {{"line", input.line}, {"input", excerpt(input.text)}, {"error", input.cause}});
}

ThirdRowWriter::ThirdRowWriter(Output output)
    : output_(output),
      table_(output,
             output.format == Format::Bfile
                 ? std::vector<std::string>{"third_row", "period"}
                 : std::vector<std::string>{"third_row", "period", "start", "end", "excesses"}) {}

void ThirdRowWriter::write(const ThirdRow& row) {
  const bool ends = row.period == 0;
  const std::vector<int> cycle(row.excesses.end() - row.period, row.excesses.end());
  if (output_.format == Format::Json) {
    write_json(output_, {{"third_row", row.length},
                         {"period", row.period},
                         {"start", ends ? Json() : Json(row.start)},
                         {"end", ends ? Json(row.start) : Json()},
                         {"excesses", cycle}});
  } else if (output_.format == Format::Bfile) {
    table_.write({row.length, row.period});
  } else {
    table_.write({row.length, row.period, ends ? Cell{} : row.start, ends ? row.start : Cell{},
                  fmt::to_string(fmt::join(cycle, " "))});
  }
}

void write_three_row_openings(Output output, const std::vector<std::vector<Bite>>& openings) {
  OpeningWriter writer(output);
  for (int n = 1; n < std::ssize(openings); ++n) writer.write({3, n}, openings[n]);
  writer.finish();
}

void write_sequence(Output output, const std::vector<std::uint64_t>& terms) {
  RecordWriter writer(output, {"n", "value"});
  for (int n = 0; n < std::ssize(terms); ++n) writer.write({n, terms[n]});
  writer.finish();
}

}  // namespace chomp::io
