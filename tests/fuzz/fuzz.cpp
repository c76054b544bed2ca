// A libFuzzer target for everything that reads untrusted bytes: positions, files and blocks. Bad
// input may only throw chomp::Error, and what is accepted must survive a round trip.
#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "chomp/error.hpp"
#include "io/read/lines.hpp"
#include "io/read/notation.hpp"
#include "io/read/openings_file.hpp"
#include "io/read/text.hpp"
#include "solver/table/block.hpp"

namespace {

using namespace chomp;

void require(bool holds) {
  if (!holds) std::abort();
}

void position(const std::string& text) {
  const Position parsed = io::parse_position(text);
  if (parsed.height() > 1000) return;
  try {
    require(io::parse_position(to_string(parsed)) == parsed);
  } catch (const Error&) {
    require(false);
  }
}

void open_position(const std::string& text) {
  io::parse_open_position(text);
}

void size(const std::string& text) {
  require(io::parse_size(text) > 0);
}

void position_file(const std::string& text) {
  std::istringstream stream(text);
  io::LineReader input(stream);
  io::read_position_lines(
      input, [](const io::Line&) {}, [](const io::Line& line) { io::parse_box(line.text); });
}

void openings_file(const std::string& text) {
  std::istringstream stream(text);
  io::LineReader input(stream);
  io::read_openings(input, [](const io::Line&) {});
}

void block(const std::string& bytes) {
  const Block decoded = decode_block(7, bytes);
  Rank least = 0;
  for (const Offset offset : decoded.offsets) {
    require(least <= offset && offset < decoded.span.size());
    least = offset + Rank{1};
  }
  const std::string again = encode_blocks(decoded.span, 7, decoded.offsets).at(0).bytes;
  try {
    require(decode_block(7, again).offsets == decoded.offsets);
  } catch (const Error&) {
    require(false);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t length) {
  const std::string input(data, data + length);
  for (const auto target : {position, open_position, size, position_file, openings_file, block}) {
    try {
      target(input);
    } catch (const Error&) {
      continue;
    }
  }
  return 0;
}
