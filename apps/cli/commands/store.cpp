// The commands that look after a store.
#include "io/write/store.hpp"

#include "apps/cli/commands.hpp"

namespace chomp::cli {
namespace {

Exit run_drop(const Arguments& arguments) {
  Context context(arguments);
  const Shape shape = context.shape(arguments.text("BOX"));
  DropOptions options{.dry_run = arguments.has("--dry-run")};
  if (arguments.has("--to"))
    options.to = static_cast<int>(arguments.number("--to", 0, 0, kMaxSide));
  const Dropped dropped = context.solver().drop(shape, options);
  io::write_dropped(context.output(), dropped, options.dry_run);
  if (dropped.lacks_room) {
    context.note(
        "a file that is partly kept has to be written again, and the disk has no room "
        "for that: the next command that writes does it");
  }
  return Exit::Done;
}

Exit run_copy(const Arguments& arguments) {
  Context context(arguments);
  std::vector<Shape> shapes;
  for (const std::string& text : arguments.list("BOX...")) shapes.push_back(context.shape(text));
  const bool dry_run = arguments.has("--dry-run");
  const auto copies = context.keeping_work(
      [&] { return context.solver().copy(arguments.text("--from"), shapes, dry_run); });
  io::write_copied(context.output(), copies, dry_run);
  return Exit::Done;
}

}  // namespace

Command info_command() {
  return {"info",
          "List the boxes and shapes that the store holds, for whom, and what made them",
          {"chomp info --db chomp.db"},
          with_shared_options({}),
          [](const Arguments& arguments) {
            Context context(arguments);
            const StoreInfo info = context.solver().info();
            io::write_info(context.output(), info);
            return Exit::Done;
          }};
}

Command drop_command() {
  return {
      "drop",
      "Give up a stored box or shape, and free what no other needs",
      {"chomp drop 10x62", "chomp drop 10x62 --to 42 --dry-run"},
      with_shared_options(
          {{"BOX", "", "A box or shape that chomp info lists", true},
           kNotation,
           {"--to", "COLS", "Keep this width in its place, and drop all wider ones; 0 keeps none"},
           {"--dry-run", "", "Only say what would be dropped"}}),
      run_drop};
}

Command copy_command() {
  return {"copy",
          "Copy boxes or shapes from another store, even while that one is being written",
          {"chomp copy 10x42 --from /mnt/server/chomp.db", "chomp copy --from old.db --db new.db"},
          with_shared_options({{"BOX...", "", "Boxes or shapes (default: all that it holds)"},
                               {"--from", "DIR", "The store to copy from", true},
                               kNotation,
                               {"--dry-run", "", "Only say what would be copied"}}),
          run_copy};
}

}  // namespace chomp::cli
