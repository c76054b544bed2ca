#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <iostream>

#include "apps/cli/commands.hpp"
#include "apps/cli/doble/guardian.hpp"
#include "apps/cli/doble/report.hpp"
#include "apps/cli/doble/round.hpp"
#include "apps/cli/files.hpp"
#include "chomp/error.hpp"
#include "io/read/game_notation.hpp"
#include "io/read/text.hpp"

namespace chomp::cli {
namespace {

Exit judge_round(const Arguments& arguments) {
  Context context(arguments);
  const std::string picks = fmt::to_string(fmt::join(arguments.list("NUMBER..."), " "));
  io::write_round(context.output(), doble::judge(io::parse_picks(picks, false)));
  return Exit::Done;
}

doble::Tournament read_tournament(const Arguments& arguments) {
  constexpr std::size_t kMaxPlayers = 256;
  doble::Tournament rules;
  for (const std::string& command : arguments.list("--player"))
    rules.players.push_back(io::split_command(command));
  if (rules.players.size() < 2) throw InputError("a tournament needs --player at least twice");
  if (rules.players.size() > kMaxPlayers)
    throw LimitError(fmt::format("the limit is {} players", kMaxPlayers));
  rules.rounds = arguments.number("--rounds", 0, 1, 1'000'000'000);
  rules.time_limit = std::chrono::milliseconds(
      arguments.number("--timeout-ms", rules.time_limit.count(), 1, 86'400'000));
  rules.max_digits = arguments.number("--max-digits", rules.max_digits, 1, 1'000'000);
  return rules;
}

Exit referee(const Arguments& arguments) {
  Context context(arguments);
  const doble::Tournament rules = read_tournament(arguments);
  std::ofstream file;
  std::optional<io::RoundLog> log;
  const std::string log_path = arguments.text("--log");
  if (arguments.has("--log")) {
    file.open(log_path);
    require_written(file, log_path);
    log.emplace(file);
  }
  const auto record = [&](const doble::Round& round) {
    if (!log) return;
    log->write(round);
    require_written(file, log_path);
  };
  const auto standings = [&] {
    const Guardian guardian;
    return doble::play(rules, record, context.resources());
  }();
  io::write_standings(context.output(), standings, arguments.list("--player"));
  return Exit::Done;
}

Exit play_as_bot(const Arguments& arguments) {
  const doble::Bot bot =
      doble::make_bot(arguments.text("NAME"), arguments.number("--seed", 1, 0, UINT64_MAX));
  std::cout << bot(nullptr) << std::endl;
  for (std::string line; std::getline(std::cin, line) && !io::trim(line).starts_with("fin");) {
    const doble::Round last = doble::judge(io::parse_picks(line, true));
    std::cout << bot(&last) << std::endl;
  }
  return Exit::Done;
}

}  // namespace

Command doble_command() {
  const std::string round = "chomp doble round 8 10 20 1000";
  const std::string tournament =
      "chomp doble tournament --rounds 100 --player 'chomp doble bot low' --player 'python3 "
      "mine.py'";
  return {
      .name = "doble",
      .summary = "Judge, referee or play Doble y Nada, a tournament game for programs",
      .examples = {round, tournament},
      .subcommands = {
          {"round",
           "Judge one round",
           {round},
           with_shared_options({{"NUMBER...", "", "Each seat's positive integer", true}}),
           judge_round},
          {"tournament",
           "Referee programs and print the standings",
           {tournament},
           with_shared_options(
               {{"--rounds", "N", "The number of rounds", true},
                {"--player", "COMMAND...", "A program and its arguments, run with no shell", true},
                {"--log", "FILE", "Write every round to FILE, as TSV"},
                {"--timeout-ms", "N", "The time for each number (default: 5000)"},
                {"--max-digits", "N", "The longest number (default: 100000)"}}),
           referee},
          {"bot",
           "Play a built-in strategy on standard input and output",
           {"chomp doble bot climb --seed 7"},
           {{"NAME", "", "The strategy", true, doble::bot_names()},
            {"--seed", "N", "The seed of its choices (default: 1)"}},
           play_as_bot}}};
}

}  // namespace chomp::cli
