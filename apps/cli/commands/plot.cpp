#include "io/plot/plot.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fstream>

#include "apps/cli/commands.hpp"
#include "apps/cli/files.hpp"
#include "chomp/error.hpp"
#include "io/read/listing.hpp"
#include "io/read/notation.hpp"
#include "workspace/record.hpp"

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

Atlas read_atlas(const Arguments& arguments, Context& context) {
  io::LineReader input(arguments.text("--file"));
  io::Listing listing(input, sheet_options(arguments, context), {TableKind::WinningOpenings});
  listing.require_lines();
  std::vector<Listed> lines;
  while (auto line = listing.next()) lines.push_back(std::move(*line));
  return atlas_of(lines);
}

Exit run_position(const Arguments& arguments) {
  Context context(arguments);
  require_svg_name(arguments);
  const Position position = context.position(arguments.text("POSITION"));
  io::require_plottable(position.bounds());
  return deliver(
      arguments, context,
      io::plot_position(context.silent_workspace().with_record().known_answer(position)));
}

/// As for a query, the record comes after the store, and after a solve that is over at once.
Atlas atlas_within(const Arguments& arguments, Context& context, Box box) {
  if (arguments.has("--file")) return read_atlas(arguments, context);
  const bool recorded = !is_instant(box) && !context.workspace().find_stored(box) &&
                        recorded_openings().shape().has_board(box);
  if (recorded || arguments.has("--record")) return atlas_of(recorded_openings());
  return atlas_of(openings(context.provide(box), context.resources()));
}

Exit run_within_box(const Arguments& arguments,
                    const std::function<std::string(const Atlas&, Box)>& plot) {
  Context context(arguments);
  require_svg_name(arguments);
  const Box box = io::parse_box(arguments.text("BOX"));
  io::require_plottable(box);
  const Atlas atlas = atlas_within(arguments, context, box);
  return deliver(arguments, context, plot(atlas, box));
}

Exit run_atlas(const Arguments& arguments) {
  arguments.allow_one_of({"--file", "--record"});
  arguments.allow_one_of({"BOX", "--wide"});
  const bool wide = arguments.has("--wide");
  const auto plot = [wide](const Atlas& atlas, Box frame) {
    return io::plot_atlas(atlas, frame, wide);
  };
  if (arguments.has("BOX")) return run_within_box(arguments, plot);
  Context context(arguments);
  require_svg_name(arguments);
  Atlas atlas;
  if (arguments.has("--file")) {
    atlas = read_atlas(arguments, context);
  } else if (const Tables tables = context.workspace().stored_tables();
             tables.empty() || arguments.has("--record")) {
    atlas = atlas_of(recorded_openings());
  } else {
    atlas = atlas_of(tables, 1, wide ? kMaxSide : io::kAtlasColumns);
    // Past the frame, otherwise only each row's last width is drawn.
    int rows = 0;
    for (const int width : solved_widths(tables)) atlas.try_emplace({++rows, width});
  }
  if (atlas.empty()) throw LimitError("nothing is solved yet: give a box, as in plot atlas 12x16");
  return deliver(arguments, context, plot(atlas, io::frame_of(atlas)));
}

}  // namespace

Command plot_command() {
  const std::string position = "chomp plot position 8x10 --output 8x10.svg";
  const std::string atlas = "chomp plot atlas 12x20 --output atlas.svg";
  const std::string openings = "chomp plot openings 4x200 --output 4xn.svg";
  const Option file{"--file", "FILE", "Take the openings from a saved table, and solve nothing"};
  const Option output{"--output", "FILE", "Where to write the SVG (default: standard output)"};
  return {
      .name = "plot",
      .summary = "Draw a position, the atlas or the openings of k x n as SVG",
      .examples = {position, atlas, openings},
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
                {"--record", "", "Draw the built-in record, as is done when there is no store"},
                {"--wide", "", "Also draw the boards past column 64, on a logarithmic scale"},
                output})),
           run_atlas},
          {"openings",
           "Draw the winning openings of k x n against n",
           {openings},
           with_store_options(with_device_options(
               {{"BOX", "", "The widest board, solved if need be", true}, file, output})),
           [](const Arguments& arguments) {
             return run_within_box(arguments, io::plot_openings);
           }}}};
}

}  // namespace chomp::cli
