#include "chomp/analysis/info.hpp"

#include "chomp/apps/cli/commands.hpp"
#include "chomp/apps/cli/context.hpp"
#include "chomp/io/results.hpp"

namespace chomp::cli {

Command info_command() {
  return {"info",
          "List the store's boxes, with their counts and digests",
          {"chomp info --db chomp.db"},
          with_shared_options({}),
          [](const Arguments& arguments) {
            Context context(arguments);
            io::write_info(context.output(), store_info(context.store()));
            return Exit::Done;
          }};
}

}  // namespace chomp::cli
