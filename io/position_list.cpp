#include "chomp/io/position_list.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace chomp::io {

void write_positions(Output output, int rows, PositionStream positions) {
  constexpr std::size_t kFlushBytes = 1 << 16U;
  const bool tsv = output.format == Format::Tsv;
  const bool json = output.format == Format::Json;
  for (int row = 1; tsv && row <= rows; ++row)
    output.stream << 'r' << row << (row < rows ? '\t' : '\n');

  fmt::memory_buffer buffer;
  const auto flush = [&] {
    output.stream.write(buffer.data(), static_cast<std::streamsize>(buffer.size()));
    buffer.clear();
  };
  const PositionStream::Visit add = [&](std::span<const int> lengths) {
    if (json) buffer.append(std::string_view(R"({"position":[)"));
    for (const int length : lengths) {
      if (length == 0 && !tsv) break;
      const fmt::format_int digits(length);
      buffer.append(digits.data(), digits.data() + digits.size());
      buffer.push_back(tsv ? '\t' : ',');
    }
    buffer.resize(buffer.size() - 1);
    buffer.append(std::string_view(json ? "]}\n" : "\n"));
    if (buffer.size() >= kFlushBytes) flush();
  };
  while (positions.advance(add)) flush();
}

}  // namespace chomp::io
