#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "apps/shell/command.hpp"
#include "chomp/error.hpp"
#include "chomp/version.hpp"
#include "io/read/text.hpp"

namespace chomp::shell {
namespace {

/// CLI11 splits a word in square brackets into a list. A character that no argument can contain
/// hides the closing bracket from it.
constexpr char kShield = '\0';

std::string bare(const std::string& name) {
  return name.substr(0, name.find("..."));
}

/// Newer versions of CLI11 would wrap the examples, and break their commands.
void keep_line_breaks(auto& formatter) {
  if constexpr (requires { formatter.enable_footer_formatting(false); }) {
    formatter.enable_footer_formatting(false);
    formatter.enable_description_formatting(false);
  }
}

void declare(CLI::App& app, const Command& command) {
  std::string footer = command.examples.size() == 1 ? "Example:" : "Examples:";
  for (const std::string& example : command.examples) footer += "\n  " + example;
  app.footer(footer);
  for (const Option& option : command.options) {
    if (!option.positional() && option.value.empty()) {
      app.add_flag(option.name)->description(option.help)->disable_flag_override();
      continue;
    }
    CLI::Option* const declared = app.add_option(bare(option.name))->description(option.help);
    declared->type_name(bare(option.value))->required(option.required);
    if (!option.choices.empty()) {
      declared->transform(CLI::IsMember(option.choices, CLI::ignore_case));
      declared->default_str(option.choices.front());
    }
    if (option.repeats()) declared->take_all();
    if (option.repeats() && option.positional()) declared->expected(1, -1)->allow_extra_args();
  }
  for (const Option& option : command.options) {
    CLI::Option* const declared = app.get_option(bare(option.name));
    for (const std::string& other : option.needed) declared->needs(bare(other));
    for (const std::string& other : option.excluded) declared->excludes(bare(other));
  }
  app.require_subcommand(0, command.subcommands.empty() ? 0 : 1);
  for (const Command& subcommand : command.subcommands) {
    declare(*app.add_subcommand(subcommand.name, subcommand.summary), subcommand);
  }
}

/// An unset shell variable turns `--db=$DB --quiet` into `--db= --quiet`, and `--db $DB --quiet`
/// into `--db --quiet`. In both, CLI11 would take `--quiet` for the value.
void require_values(const Command& program, const std::vector<std::string>& words) {
  const Command* command = &program;
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    for (const Option& option : command->options) {
      if (option.value.empty()) continue;
      const auto next = word + 1;
      if (*word == option.name + "=" || (*word == option.name && next != words.end() &&
                                         (next->empty() || next->starts_with("--")))) {
        throw InputError(option.name + " has no value: give one, or leave the option out");
      }
    }
    const auto chosen = std::ranges::find(command->subcommands, *word, &Command::name);
    if (chosen != command->subcommands.end()) command = &*chosen;
  }
}

Exit dispatch(const CLI::App& app, const Command& command) {
  std::string names;
  for (const Command& subcommand : command.subcommands) {
    const CLI::App* const child = app.get_subcommand(subcommand.name);
    if (child->parsed()) {
      if (app.parse_order().empty()) return dispatch(*child, subcommand);
      throw InputError(app.parse_order()[0]->get_name() + " cannot come before " + subcommand.name);
    }
    names += (names.empty() ? "" : ", ") + subcommand.name;
  }
  if (!command.run) throw InputError("a command is missing: choose from " + names);
  Arguments arguments;
  for (const Option& option : command.options) {
    std::vector<std::string> values = app.get_option(bare(option.name))->results();
    for (std::string& value : values) std::erase(value, kShield);
    if (values.empty() && !option.choices.empty()) values = {option.choices.front()};
    if (!values.empty()) arguments.set(option.name, std::move(values));
  }
  return command.run(arguments);
}

}  // namespace

Exit run_command_line(const Command& program, std::vector<std::string> words) {
  CLI::App app(program.summary, program.name);
  const std::string source = commit().empty() ? "" : " (" + std::string(commit()) + ")";
  app.set_version_flag("--version", program.name + " " + std::string(version()) + source);
  keep_line_breaks(*app.get_formatter());
  declare(app, program);
  require_values(program, words);
  for (std::string& word : words) {
    if (word.ends_with(']')) word += kShield;
  }
  std::reverse(words.begin(), words.end());
  try {
    app.parse(words);
  } catch (const CLI::Success& request) {
    app.exit(request, std::cout);
    return Exit::Done;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    const std::string name = program.name + (chosen.empty() ? "" : " " + chosen[0]->get_name());
    throw InputError(std::string(error.what()) + "; see " + name + " --help");
  }
  return dispatch(app, program);
}

}  // namespace chomp::shell
