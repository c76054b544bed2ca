#include "surveys/info.hpp"

#include "apps/cli/commands.hpp"
#include "io/write/boxes.hpp"

namespace chomp::cli {

Command info_command() {
  return {"info",
          "List the store's boxes, with their counts and digests",
          {"chomp info --db chomp.db"},
          with_shared_options({}),
          [](const Arguments& arguments) {
            Context context(arguments);
            io::write_info(context.output(), store_info(context.workspace()));
            return Exit::Done;
          }};
}

}  // namespace chomp::cli
