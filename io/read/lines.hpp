// The lines of a user's UTF-8 file, read in constant memory. A BOM and any line ending change
// nothing.
#pragma once

#include <cstddef>
#include <fstream>
#include <istream>
#include <optional>
#include <string>
#include <vector>

namespace chomp::io {

inline constexpr std::size_t kMaxLineBytes = 8 << 20U;

struct Line {
  std::size_t number = 0;  ///< 1-based.
  std::string text;
  bool too_long = false;  ///< Then `text` is only its start.
};

class LineReader {
 public:
  /// Reads the file at `path`, or standard input for "-". Throws StoreError if it cannot be opened.
  explicit LineReader(const std::string& path);
  explicit LineReader(std::istream& input) : input_(input) {}

  /// Nothing at the end. Throws InputError if the input is not text, and StoreError if reading
  /// fails. An overlong line is returned as soon as it passes the limit.
  std::optional<Line> next();
  /// Makes `line` the next one again.
  void unread(Line line) { unread_.push_back(std::move(line)); }
  /// That of the last line that was taken, and not put back.
  [[nodiscard]] std::size_t last_number() const { return lines_ - unread_.size(); }
  /// Whether next() may have to wait for whoever writes the input.
  [[nodiscard]] bool would_wait() const { return input_.rdbuf()->in_avail() <= 0; }

 private:
  Line read_line();

  std::ifstream file_;
  std::istream& input_;
  std::vector<Line> unread_;  // The next one last.
  std::size_t lines_ = 0;
  bool after_return_ = false;  // A line feed now would end the same line.
  bool skipping_ = false;      // Within the rest of an overlong line.
};

/// An input that could not be answered. It keeps its place in the output.
struct BadInput {
  std::size_t line = 0;  ///< 1-based: the line of the file, or the place among the arguments.
  std::string text;
  std::string cause;
};

}  // namespace chomp::io
