// The command that searches many boxes.
#include <fmt/format.h>

#include "apps/cli/commands.hpp"
#include "chomp/error.hpp"
#include "io/read/text.hpp"
#include "io/write/search.hpp"

namespace chomp::cli {
namespace {

SearchBudget budget_of(const Arguments& arguments) {
  const auto [fewest, most] =
      io::parse_range(arguments.text("--rows"), "--rows", 1, SearchBudget::kMostRows);
  SearchBudget budget{static_cast<int>(fewest), static_cast<int>(most)};
  if (arguments.has("--positions"))
    budget.positions = io::parse_count(arguments.text("--positions"));
  if (arguments.has("--time")) budget.seconds = io::parse_seconds(arguments.text("--time"));
  if (arguments.has("--disk")) {
    budget.disk = static_cast<double>(io::parse_size(arguments.text("--disk")));
  }
  budget.keeps_tables = arguments.has("--keep");
  budget.proves = arguments.has("--prove");
  return budget;
}

Exit run_search_dry(Context& context, const SearchBudget& budget) {
  const std::vector<SearchReach> reaches = context.solver().plan_search(budget);
  io::write_search_plan(context.output(), reaches);
  double seconds = 0;
  for (const SearchReach& reach : reaches) seconds += reach.cost.seconds;
  context.note(fmt::format("the search would take about {}", format_seconds(seconds)));
  return Exit::Done;
}

Exit run_search(const Arguments& arguments) {
  Context context(arguments);
  const SearchBudget budget = budget_of(arguments);
  const std::size_t min_moves = arguments.number("--min-moves", 0, 0, kMaxSide);
  const io::Format format = context.output().format;
  if ((arguments.has("--digests") || arguments.has("--dry-run")) &&
      (format == io::Format::Markdown || format == io::Format::Latex)) {
    throw InputError("only openings can be written as Markdown or LaTeX: choose another --format");
  }
  if (arguments.has("--dry-run")) return run_search_dry(context, budget);

  LazyWriter<io::FindWriter> writer(context, arguments.has("--digests"));
  const auto report = [&](const SearchedBoard& solved) {
    if (solved.openings.size() >= min_moves) writer().write(solved);
  };
  const auto reaches =
      context.keeping_work([&] { return context.solver().search(budget, report); });
  writer().finish();
  for (const SearchReach& reach : reaches) context.note(io::describe(reach, budget.proves));
  return Exit::Done;
}

}  // namespace

Command search_command() {
  return {
      "search",
      "List the winning openings of as many boards as a budget allows, keeping only a journal",
      {"chomp search --rows 6-14 --min-moves 2 --positions 2e9",
       "chomp search --rows 11 --min-moves 3 --time 8h --disk 50G",
       "chomp search --rows 4-24 --time 2d --threads 64 --memory 500G --disk 4T --dry-run"},
      with_shared_options(
          with_device_options(
              {{"--rows", "RANGE", "The numbers of rows, like 11 or 6-14", true},
               {"--min-moves", "K", "Only print boards with at least K openings"},
               {"--positions", "N", "The most positions of one board, like 2e9"},
               {"--time", "TIME", "The time for this run, like 90s, 45min, 8h or 2d"},
               {"--disk", "SIZE", "The most to add to the store at once (default: what is free)"},
               {"--keep", "", "Keep the tables in the store"},
               {"--prove", "", "Prove each table before its boards are listed"},
               {"--digests", "", "Print each board's count and digest in place of its openings"},
               {"--dry-run", "", "Only estimate how far it would get, also on another machine"}}),
          kTableFormats),
      run_search};
}

}  // namespace chomp::cli
