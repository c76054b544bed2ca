#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/cli/manual/manual.hpp"

namespace chomp::cli {
namespace {

constexpr std::string_view kScript = R"sh(# shellcheck shell=bash
# Bash completion for chomp.

_chomp() {{
  # By command: what may follow it. By command and option: the option's values.
  local -A follows=(
{}  )
  local command=chomp word current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    [[ $word != -* && ${{follows["$command $word"]+set}} ]] && command+=" $word"
  done
  local words=${{follows[$command]}}
  [[ $previous == -* ]] && words=${{follows["$command $previous"]-$words}}
  local offer=(-W "$words")
  case $words in
    FILE) offer=(-f) ;;
    DIR) offer=(-d) ;;
  esac
  mapfile -t COMPREPLY < <(compgen "${{offer[@]}}" -- "$current")
}}

complete -o filenames -F _chomp chomp
)sh";

std::string entries(const Command& command, const std::string& name) {
  const auto entry = [](const std::string& key, const std::vector<std::string>& words) {
    return fmt::format("    ['{}']='{}'\n", key, fmt::join(words, " "));
  };
  std::string text;
  std::vector<std::string> words;
  for (const Command& subcommand : command.subcommands) {
    words.push_back(subcommand.name);
    text += entries(subcommand, name + " " + subcommand.name);
  }
  for (const Option& option : command.options) {
    if (option.positional()) {
      words.insert(words.end(), option.choices.begin(), option.choices.end());
      continue;
    }
    words.push_back(option.name);
    if (option.value.empty()) continue;
    const bool path = option.value == "FILE" || option.value == "DIR";
    text += entry(name + " " + option.name, path ? std::vector{option.value} : option.choices);
  }
  words.emplace_back("--help");
  if (name == command.name) words.emplace_back("--version");
  return entry(name, words) + text;
}

}  // namespace

std::string bash_completion(const Command& program) {
  return fmt::format(kScript, entries(program, program.name));
}

}  // namespace chomp::cli
