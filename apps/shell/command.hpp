// A command, described as data. Only command_line.cpp knows CLI11. Every value stays text until
// the command reads it, because CLI11 would take 010 for 8 and -1 for 2^64 - 1.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace chomp::shell {

enum class Exit { Done = 0, Mismatch = 1, BadInput = 2, NoAnswer = 3, Unusable = 4 };

struct Option {
  /// "--name" for an option. A positional argument is in capitals, and "NAME..." takes any number.
  std::string name;
  /// What an option's value is called; empty for a flag. "NAME..." may be given repeatedly.
  std::string value;
  std::string help;
  bool required = false;
  /// If not empty, the values allowed, in any letter case. The first is the default.
  std::vector<std::string> choices{};
  // The names of other options, which CLI11 holds against this one.
  std::vector<std::string> needed{};
  std::vector<std::string> excluded{};

  [[nodiscard]] Option needs(const std::string& other) const;
  [[nodiscard]] Option excludes(std::vector<std::string> others) const;
  [[nodiscard]] bool positional() const { return !name.starts_with('-'); }
  [[nodiscard]] bool repeats() const { return (positional() ? name : value).ends_with("..."); }
};

/// What was given for each option, by its name.
class Arguments {
 public:
  void set(const std::string& name, std::vector<std::string> values);

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::vector<std::string> list(const std::string& name) const;
  [[nodiscard]] std::string text(const std::string& name, const std::string& fallback = {}) const;
  /// Throws InputError unless the value is a decimal number from `min` to `max`.
  [[nodiscard]] std::uint64_t number(const std::string& name, std::uint64_t fallback,
                                     std::uint64_t min, std::uint64_t max) const;

  /// Throws InputError unless one of them is given.
  void require_either(const std::string& one, const std::string& other) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  std::vector<Option> options{};
  std::function<Exit(const Arguments&)> run{};  ///< Empty if it only groups subcommands.
  std::vector<Command> subcommands{};
};

/// Parses the words after the program's name, and runs the command that they select, or prints the
/// help that they ask for. Throws InputError if they do not fit.
Exit run_command_line(const Command& program, std::vector<std::string> words);

}  // namespace chomp::shell
