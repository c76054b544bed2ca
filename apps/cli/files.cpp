#include "apps/cli/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <iostream>
#include <system_error>

#include "apps/shell/process.hpp"
#include "chomp/error.hpp"
#include "io/read/text.hpp"

namespace chomp::cli {

void require_positions(const Arguments& arguments) {
  if (arguments.has("POSITION...") == arguments.has("--file")) {
    throw InputError("give either positions, like 10,10,8, or --file with one position a line");
  }
}

Exit answer_each(const Arguments& arguments, Context& context,
                 const std::function<Exit(std::string_view)>& answer,
                 const std::function<void(const io::BadInput&)>& reject) {
  const bool from_file = arguments.has("--file");
  Exit worst = Exit::Done;
  const auto answer_line = [&](const io::Record& record) {
    const auto refuse = [&](const Error& error, Exit code) {
      complain(from_file ? fmt::format("line {}: {}", record.line, error.what())
                         : fmt::format("'{}': {}", io::excerpt(record.text), error.what()));
      reject({record.line, record.text, error.what()});
      return code;
    };
    Exit code = Exit::Done;
    try {
      code = answer(from_file ? record.subject() : record.text);
    } catch (const InputError& error) {
      code = refuse(error, Exit::BadInput);
    } catch (const LimitError& error) {
      code = refuse(error, Exit::NoAnswer);
    }
    if (code != Exit::Done && worst != Exit::BadInput) worst = code;
  };

  if (from_file) {
    io::LineReader input(arguments.text("--file"));
    const io::SheetOptions options{context.notation(), arguments.text("--columns"),
                                   [&](const std::string& remark) { context.note(remark); }};
    io::read_positions(input, options, [&](const io::Record& record) {
      answer_line(record);
      if (input.would_wait()) std::cout.flush();  // The writer may be waiting for this answer.
    });
    return worst;
  }
  const std::vector<std::string> words = arguments.list("POSITION...");
  const auto is_number = [](const std::string& word) {
    return std::all_of(word.begin(), word.end(), io::is_digit);
  };
  if (words.size() > 1 && context.notation() == io::Notation::Rows &&
      std::all_of(words.begin(), words.end(), is_number)) {
    context.note(
        "each argument is a position of one row; join them with commas to make one position");
  }
  for (std::size_t i = 0; i < words.size(); ++i) answer_line({i + 1, words[i]});
  return worst;
}

void require_written(std::ofstream& file, const std::string& path) {
  if (file.flush()) return;
  const std::string cause = std::generic_category().message(errno);
  throw StoreError(fmt::format("cannot write {}: {}", path, cause));
}

}  // namespace chomp::cli
