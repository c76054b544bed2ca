// A small SVG canvas. It uses only presentation attributes and no style sheet, which is what
// Inkscape and the converters to PDF all agree on.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chomp::io {

struct Point {
  double x = 0;
  double y = 0;
};

enum class Anchor { Start, Middle, End };

struct Lettering {
  double size = 11;
  Anchor anchor = Anchor::Middle;
  std::string_view colour = "#222";
  bool upright = false;  ///< Turned to read from bottom to top.
};

/// All text must be the program's own: nothing is escaped.
class Svg {
 public:
  void rectangle(Point corner, Point size, std::string_view fill, std::string_view stroke = "none");
  void circle(Point centre, double radius, std::string_view fill, std::string_view stroke = "none");
  void polygon(const std::vector<Point>& corners, std::string_view fill, std::string_view stroke);
  void line(Point from, Point to, std::string_view stroke, double width = 1);
  /// `at` is level with the middle of the digits.
  void text(Point at, std::string_view words, const Lettering& lettering = {});

  /// The whole file, on white. `title` describes the picture to those who cannot see it.
  [[nodiscard]] std::string document(Point size, std::string_view title) const;

 private:
  std::string body_;
};

/// The least of 1, 2, 5, 10, 20, ... that is at least `least`.
int round_step(double least);

}  // namespace chomp::io
