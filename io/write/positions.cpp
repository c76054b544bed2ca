#include "io/write/positions.hpp"

namespace chomp::io {

PositionWriter::PositionWriter(Output output, int rows) : output_(output) {
  for (int row = 1; output.format == Format::Tsv && row <= rows; ++row) {
    output.stream << 'r' << row << (row < rows ? '\t' : '\n');
  }
}

void PositionWriter::write(std::span<const int> lengths) {
  constexpr std::size_t kFlushBytes = 1 << 16U;
  const bool tsv = output_.format == Format::Tsv;
  const bool json = output_.format == Format::Json;
  if (json) buffer_.append(std::string_view(R"({"position":[)"));
  for (const int length : lengths) {
    if (length == 0 && !tsv) break;
    const fmt::format_int digits(length);
    buffer_.append(digits.data(), digits.data() + digits.size());
    buffer_.push_back(tsv ? '\t' : ',');
  }
  buffer_.resize(buffer_.size() - 1);
  buffer_.append(std::string_view(json ? "]}\n" : "\n"));
  if (buffer_.size() >= kFlushBytes) flush();
}

void PositionWriter::flush() {
  output_.stream.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
  buffer_.clear();
}

}  // namespace chomp::io
