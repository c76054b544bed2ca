#include "io/plot/plot.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fstream>

#include "apps/cli/commands.hpp"
#include "apps/cli/files.hpp"
#include "chomp/error.hpp"
#include "io/read/notation.hpp"

namespace chomp::cli {
namespace {

/// Checked before the work, which may be long.
void require_svg_name(const Arguments& arguments) {
  const std::filesystem::path path = arguments.text("--output");
  if (path.has_extension() && !boost::iequals(path.extension().string(), ".svg")) {
    throw InputError("--output gets SVG: name it *.svg, and convert that with rsvg-convert");
  }
}

Exit deliver(const Arguments& arguments, Context& context, const std::string& svg) {
  const std::string path = arguments.text("--output", "-");
  if (path == "-") {
    context.output().stream << svg;
  } else {
    std::ofstream file(path);
    file << svg;
    require_written(file, path);
  }
  context.clear_progress();
  return Exit::Done;
}

Exit run_position(const Arguments& arguments) {
  Context context(arguments);
  require_svg_name(arguments);
  const Position position = context.position(arguments.text("POSITION"));
  io::require_plottable(position.bounds());
  return deliver(arguments, context,
                 draw_position(require_known(context.silent_solver().query(position))));
}

/// With no box, all that is stored.
Atlas choose_atlas(const Arguments& arguments, Context& context, std::optional<Box> box) {
  const Solver& solver = context.solver();
  if (box) io::require_plottable(*box);
  if (arguments.has("--file")) return solver.read_atlas(arguments.text("--file"));
  if (arguments.has("--record")) return recorded_openings();
  if (box) return context.keeping_work([&] { return solver.atlas(*box); });
  if (!solver.has_store() || solver.info().shapes.empty()) return recorded_openings();
  Atlas atlas = solver.stored_atlas(arguments.has("--wide") ? kMaxSide : io::kAtlasColumns);
  // Past the frame, otherwise only each row's last width is drawn.
  for (int rows = 0; const int width : solver.solved_widths()) atlas.try_emplace({++rows, width});
  if (atlas.empty()) throw LimitError("nothing is solved yet: give a box, as in plot atlas 12x16");
  return atlas;
}

Exit run_atlas(const Arguments& arguments) {
  Context context(arguments);
  require_svg_name(arguments);
  std::optional<Box> box;
  if (arguments.has("BOX")) box = io::parse_box(arguments.text("BOX"));
  return deliver(arguments, context,
                 draw_atlas(choose_atlas(arguments, context, box), box, arguments.has("--wide")));
}

Exit run_openings(const Arguments& arguments) {
  Context context(arguments);
  require_svg_name(arguments);
  const Box box = io::parse_box(arguments.text("BOX"));
  return deliver(arguments, context, draw_openings(choose_atlas(arguments, context, box), box));
}

Exit run_sheet(const Arguments& arguments) {
  Context context(arguments);
  require_svg_name(arguments);
  const auto third_row = static_cast<int>(arguments.number("THIRD_ROW", 0, 0, kMaxSide));
  return deliver(arguments, context, draw_sheet(context.solver().three_row_sheet(third_row)));
}

}  // namespace

Command plot_command() {
  const std::string position = "chomp plot position 8x10 --output 8x10.svg";
  const std::string atlas = "chomp plot atlas 12x20 --output atlas.svg";
  const std::string openings = "chomp plot openings 4x200 --output 4xn.svg";
  const std::string sheet = "chomp plot sheet 100 --output sheet.svg";
  const Option file{"--file", "FILE", "Take the openings from a saved table, and solve nothing"};
  const Option output{"--output", "FILE", "Where to write the SVG (default: standard output)"};
  return {
      .name = "plot",
      .summary = "Draw a position, the atlas, the openings of k x n or a three-row sheet as SVG",
      .examples = {position, atlas, openings, sheet},
      .subcommands = {
          {"position",
           "Draw a position with its winning bites",
           {position},
           with_store_options({{"POSITION", "", "Row lengths, longest first, or a board", true},
                               kNotation,
                               output}),
           run_position},
          {"atlas",
           "Draw boards as a grid, shaded by their number of winning openings",
           {atlas, "chomp plot atlas --file openings.tsv"},
           with_store_options(with_device_options(
               {{"BOX", "", "The largest board, solved if need be (default: all that is stored)"},
                file,
                Option{"--record", "",
                       "Draw the built-in record, as is done when there is no store"}
                    .excludes({"--file"}),
                Option{"--wide", "", "Also draw the boards past column 64, on a logarithmic scale"}
                    .excludes({"BOX"}),
                output})),
           run_atlas},
          {"openings",
           "Draw the winning openings of k x n against n",
           {openings},
           with_store_options(with_device_options(
               {{"BOX", "", "The widest board, solved if need be", true}, file, output})),
           run_openings},
          {"sheet",
           "Draw the three-row P-positions with one third row, and what shorter ones rule out",
           {sheet},
           with_store_options({{"THIRD_ROW", "", "Its length, up to 1000", true}, output}),
           run_sheet}}};
}

}  // namespace chomp::cli
