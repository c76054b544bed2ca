// A libFuzzer target for everything that reads untrusted bytes: positions, files and blocks. Bad
// input may only throw chomp::Error, and what is accepted must survive a round trip.
#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "chomp/error.hpp"
#include "io/read/listing.hpp"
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
  io::parse_pattern(text);
}

void size(const std::string& text) {
  require(io::parse_size(text) > 0);
}

void grid(const std::string& text) {
  io::parse_position(text, io::Notation::Grid);
}

/// The length of the input chooses the options, so that all of them are tried.
io::SheetOptions options_for(const std::string& text) {
  constexpr const char* kColumns[] = {"", "", "", "2-", "a,b"};
  return {static_cast<io::Notation>(text.size() % 3), kColumns[text.size() / 3 % 5]};
}

void position_file(const std::string& text) {
  std::istringstream stream(text);
  io::LineReader input(stream);
  const io::SheetOptions options = options_for(text);
  io::read_positions(input, options, [&](const io::Record& record) {
    if (record.fault.empty()) io::parse_position(record.subject(), options.notation);
  });
}

void table_file(const std::string& text) {
  std::istringstream stream(text);
  io::LineReader input(stream);
  io::TableHints hints;
  if (const std::size_t kind = text.size() % 11; kind < io::kTableKinds.size()) {
    hints.kind = static_cast<TableKind>(kind);
  }
  io::Listing listing(input, options_for(text), hints);
  while (const auto line = listing.next()) {
    // The audit of openings relies on this.
    require(listing.kind() != TableKind::WinningOpenings ||
            (line->moves && std::holds_alternative<Box>(line->subject)));
  }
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
  for (const auto target :
       {position, open_position, grid, size, position_file, table_file, block}) {
    try {
      target(input);
    } catch (const Error&) {
      continue;
    }
  }
  return 0;
}
