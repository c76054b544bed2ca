#include "io/write/records.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <type_traits>
#include <utility>

#include "chomp/units.hpp"
#include "io/write/json.hpp"

namespace chomp::io {
namespace {

/// Text that a spreadsheet would run as a formula, or read as quoted, gets a leading apostrophe.
std::string as_plain_text(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == '\t' || c == '\n' || c == '\r'; }, ' ');
  const std::size_t first = text.find_first_not_of(' ');
  const bool active = first != std::string::npos && first == text.find_first_of("=+-@\"");
  return active ? "'" + text : text;
}

std::string to_text(const Cell& cell, Format format) {
  return std::visit(
      [format]<typename T>(const T& value) -> std::string {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return "";
        } else if constexpr (std::is_same_v<T, std::string>) {
          return format == Format::Text ? value : as_plain_text(value);
        } else if constexpr (std::is_same_v<T, std::uint64_t>) {
          return format == Format::Text ? format_count(value) : fmt::to_string(value);
        } else if constexpr (std::is_same_v<T, std::vector<int>>) {
          return fmt::to_string(fmt::join(value, ","));
        } else {
          return fmt::to_string(value);
        }
      },
      cell);
}

Json to_json(const Cell& cell) {
  return std::visit(
      []<typename T>(const T& value) -> Json {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return nullptr;
        } else {
          return value;
        }
      },
      cell);
}

/// CSV holds only numbers, so nothing needs quotes.
void write_cells(Output output, const std::vector<std::string>& cells) {
  output.stream << fmt::format("{}\n", fmt::join(cells, output.format == Format::Csv ? "," : "\t"));
}

std::string as_heading(std::string column) {
  std::replace(column.begin(), column.end(), '_', ' ');
  return column.starts_with("p positions") ? column.replace(0, 2, "P-") : column;
}

}  // namespace

RecordWriter::RecordWriter(Output output, std::vector<std::string> columns,
                           std::vector<std::size_t> widths)
    : output_(output),
      streams_(!widths.empty()),
      widths_(std::move(widths)),
      columns_(std::move(columns)),
      numeric_(columns_.size(), !streams_) {
  widths_.resize(columns_.size());
  if (output_.format == Format::Tsv || output_.format == Format::Csv) {
    write_cells(output_, columns_);
  } else if (output_.format == Format::Text) {
    std::vector<std::string> headings;
    std::ranges::transform(columns_, std::back_inserter(headings), as_heading);
    keep(headings);
  }
}

void RecordWriter::keep(const std::vector<std::string>& row) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    widths_[i] = std::max(widths_[i], row[i].size());
    kept_.insert(kept_.end(), row[i].begin(), row[i].end());
    kept_.push_back('\0');
  }
}

void RecordWriter::write(const std::vector<Cell>& cells) {
  if (output_.format == Format::Json) {
    Json record;
    for (std::size_t i = 0; i < cells.size(); ++i) record[columns_[i]] = to_json(cells[i]);
    return write_json(output_, record);
  }
  std::vector<std::string> row;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    row.push_back(to_text(cells[i], output_.format));
    if (std::holds_alternative<std::string>(cells[i]) ||
        std::holds_alternative<std::vector<int>>(cells[i]))
      numeric_[i] = false;
  }
  if (output_.format == Format::Text) {
    keep(row);
    if (streams_) finish();
  } else if (output_.format == Format::Bfile) {
    output_.stream << row[row.size() - 2] << ' ' << row.back() << '\n';
  } else {
    write_cells(output_, row);
  }
}

void RecordWriter::finish() {
  while (!kept_.empty()) {
    std::string line;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const auto end = std::ranges::find(kept_, '\0');
      const std::string cell(kept_.begin(), end);
      kept_.erase(kept_.begin(), end + 1);
      line += numeric_[i] ? fmt::format("{:>{}}  ", cell, widths_[i])
                          : fmt::format("{:<{}}  ", cell, widths_[i]);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    output_.stream << line << '\n';
  }
}

void write_record(Output output, const Fields& fields) {
  std::vector<std::string> names;
  std::vector<Cell> cells;
  std::size_t width = 0;
  for (const auto& [name, cell] : fields) {
    names.push_back(name);
    cells.push_back(cell);
    width = std::max(width, name.size());
  }
  if (output.format != Format::Text) {
    RecordWriter writer(output, names);
    writer.write(cells);
    return writer.finish();
  }
  for (const auto& [name, cell] : fields) {
    output.stream << fmt::format("{:<{}}  {}\n", as_heading(name), width,
                                 to_text(cell, Format::Text));
  }
}

double round_estimate(double value) {
  return std::strtod(fmt::format("{:.3g}", value).c_str(), nullptr);
}

}  // namespace chomp::io
