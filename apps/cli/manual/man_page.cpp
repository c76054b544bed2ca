#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "apps/cli/manual/manual.hpp"
#include "apps/shell/context.hpp"
#include "chomp/chomp.hpp"

namespace chomp::cli {
namespace {

constexpr std::string_view kClosing = R"(.SH ENVIRONMENT
.TP
.B CHOMP_DB
The store, if no \-\-db is given.
.TP
.B NO_COLOR
Turns colour off.
.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
A verification or check found a mismatch.
.TP
.B 2
Bad arguments or input.
.TP
.B 3
No answer: not solved, or beyond a limit.
.TP
.B 4
The store, a file or a port cannot be used.
.TP
.B 130, 143
Interrupted, with finished work kept.
)";

std::string roff(std::string text) {
  boost::replace_all(text, "\\", "\\e");
  boost::replace_all(text, "-", "\\-");
  boost::replace_all(text, "'", "\\(aq");
  boost::replace_all(text, "^", "\\(ha");
  return text;
}

std::string usage(const Option& option) {
  if (option.positional()) return fmt::format("\\fI{}\\fR", roff(option.name));
  const std::string value =
      option.choices.empty() ? option.value : fmt::to_string(fmt::join(option.choices, "|"));
  return fmt::format("\\fB{}\\fR{}", roff(option.name),
                     value.empty() ? "" : fmt::format(" \\fI{}\\fR", roff(value)));
}

std::string entry(const Option& option) {
  return fmt::format(".TP\n{}\n{}.\n", usage(option), roff(option.help));
}

std::string examples(const Command& command) {
  return fmt::format(".PP\n.RS\n.nf\n{}\n.fi\n.RE\n",
                     roff(fmt::to_string(fmt::join(command.examples, "\n"))));
}

std::string describe(const Command& command, const std::string& name,
                     const std::vector<Option>& shared) {
  std::string text;
  if (command.run) {
    std::string synopsis = roff(name);
    std::string entries;
    for (const Option& option : command.options) {
      if (option.positional()) {
        synopsis += option.required ? " " + option.name : " [" + option.name + "]";
      }
      const auto same = [&](const Option& other) { return other.name == option.name; };
      if (std::none_of(shared.begin(), shared.end(), same)) entries += entry(option);
    }
    text = fmt::format(".SS {}\n{}.\n{}{}", synopsis, roff(command.summary), entries,
                       examples(command));
  }
  for (const Command& subcommand : command.subcommands) {
    text += describe(subcommand, name + " " + subcommand.name, shared);
  }
  return text;
}

}  // namespace

std::string man_page(const Command& program) {
  const std::vector<Option> shared = with_store_options({});
  std::string shared_entries;
  for (const Option& option : shared) shared_entries += entry(option);
  return fmt::format(R"(.TH CHOMP 1 "" "chomp {}" "User Commands"
.SH NAME
chomp \- solve the game Chomp exhaustively
.SH SYNOPSIS
\fBchomp\fR \fICOMMAND\fR [\fIARGUMENT\fR...] [\fIOPTION\fR...]
.SH DESCRIPTION
{}
In a P\-position the player to move loses, and in an N\-position wins.
{}.SH OPTIONS
Options follow the command.
Each command takes \fB\-\-help\fR, and nearly all take these:
{}.SH COMMANDS
{}{})",
                     version(), roff(program.summary), examples(program), shared_entries,
                     describe(program, program.name, shared), kClosing);
}

}  // namespace chomp::cli
