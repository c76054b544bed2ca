#include "io/plot/svg.hpp"

#include <fmt/format.h>

namespace chomp::io {

void Svg::rectangle(Point corner, Point size, std::string_view fill, std::string_view stroke) {
  body_ += fmt::format(R"(<rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" fill="{}"{}/>)"
                       "\n",
                       corner.x, corner.y, size.x, size.y, fill,
                       stroke == "none" ? "" : fmt::format(R"( stroke="{}")", stroke));
}

void Svg::circle(Point centre, double radius, std::string_view fill, std::string_view stroke) {
  body_ += fmt::format(R"(<circle cx="{:.5g}" cy="{:.5g}" r="{:g}" fill="{}" stroke="{}"/>)"
                       "\n",
                       centre.x, centre.y, radius, fill, stroke);
}

void Svg::polygon(const std::vector<Point>& corners, std::string_view fill,
                  std::string_view stroke) {
  std::string points;
  for (const auto [x, y] : corners) points += fmt::format(" {:.5g},{:.5g}", x, y);
  body_ += fmt::format(R"(<polygon points="{}" fill="{}" stroke="{}"/>)"
                       "\n",
                       points.substr(1), fill, stroke);
}

void Svg::line(Point from, Point to, std::string_view stroke, double width) {
  body_ += fmt::format(R"(<path d="M{:g} {:g}L{:g} {:g}" stroke="{}" stroke-width="{:g}"/>)"
                       "\n",
                       from.x, from.y, to.x, to.y, stroke, width);
}

void Svg::text(Point at, std::string_view words, const Lettering& lettering) {
  constexpr std::string_view kAnchors[] = {"start", "middle", "end"};
  const std::string turn =
      lettering.upright ? fmt::format(R"x( transform="rotate(-90 {:g} {:g})")x", at.x, at.y) : "";
  body_ += fmt::format(
      R"(<text x="{:g}" y="{:g}" font-size="{:g}" text-anchor="{}" fill="{}"{}>{}</text>)"
      "\n",
      at.x, at.y + 0.35 * lettering.size, lettering.size,
      kAnchors[static_cast<int>(lettering.anchor)], lettering.colour, turn, words);
}

std::string Svg::document(Point size, std::string_view title) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:g}" height="{1:g}" )"
      R"(viewBox="0 0 {0:g} {1:g}" font-family="Helvetica, Arial, sans-serif" role="img">
<title>{2}</title>
<rect width="{0:g}" height="{1:g}" fill="#fff"/>
{3}</svg>
)",
      size.x, size.y, title, body_);
}

int round_step(double least) {
  for (int power = 1;; power *= 10) {
    for (const int step : {power, 2 * power, 5 * power}) {
      if (step >= least) return step;
    }
  }
}

}  // namespace chomp::io
