#include "storage/journal.hpp"

#include <fmt/format.h>
#include <rocksdb/env.h>

#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

#include "chomp/error.hpp"
#include "storage/errors.hpp"
#include "storage/rocks.hpp"
#include "storage/sealed.hpp"

namespace chomp::storage {

Journal::Journal(const std::filesystem::path& store, const Resources& resources)
    : path_(store / "search" / "journal") {
  if (!std::filesystem::exists(path_)) return;
  std::string text;
  check_read(rocksdb::ReadFileToString(rocksdb::Env::Default(), path_, &text), path_);
  for (std::size_t end = 0, number = 1; (end = text.find('\n', bytes_)) != std::string::npos;
       bytes_ = end + 1, ++number) {
    if (number % 4096 == 0) {
      resources.report("reading", static_cast<double>(bytes_), static_cast<double>(text.size()));
    }
    const std::string_view line = std::string_view(text).substr(bytes_, end + 1 - bytes_);
    const std::string_view content = line.substr(0, line.find('\t'));
    try {
      if (line != seal(content, '\t')) throw std::invalid_argument("checksum");
      read_entry(nlohmann::json::parse(content));
    } catch (const std::exception&) {
      throw StoreError(fmt::format(
          "line {} of the journal {} is damaged: delete it and all later lines to search on",
          number, path_.string()));
    }
  }
}

std::span<const SearchedBoard> Journal::boards(int rows) const {
  const auto found = boards_.find(rows);
  return found == boards_.end() ? std::span<const SearchedBoard>() : found->second;
}

int Journal::complete_to(int rows) const {
  return rows - 1 + static_cast<int>(boards(rows).size());
}

int Journal::proved_to(int rows) const {
  return proved_.contains(rows) ? proved_.at(rows) : rows - 1;
}

void Journal::read_entry(const nlohmann::json& entry) {
  if (entry.contains("loan")) return;  // In formats 1 and 2, a search noted its tables here.
  const int rows = entry.at("rows");
  if (entry.contains("proved_to")) {
    proved_[rows] = entry.at("proved_to");
    if (proved_to(rows) > complete_to(rows)) throw std::invalid_argument("proved_to");
    return;
  }
  const Tally tally = get_tally(entry);
  SearchedBoard solved{{rows, entry.at("cols")}, {}, tally.count, tally.digest};
  if (solved.board.cols != complete_to(rows) + 1) throw std::invalid_argument("cols");
  for (const nlohmann::json& bite : entry.at("openings")) {
    solved.openings.push_back({bite.at(0), bite.at(1)});
  }
  boards_[rows].push_back(std::move(solved));
}

void Journal::add(std::span<const SearchedBoard> boards) {
  std::string text;
  for (const auto& [board, openings, count, digest] : boards) {
    nlohmann::json entry{
        {"rows", board.rows}, {"cols", board.cols}, {"openings", nlohmann::json::array()}};
    put_tally(entry, {count, digest});
    for (const Bite bite : openings) entry["openings"].push_back({bite.row, bite.col});
    text += seal(entry.dump(), '\t');
  }
  append(text);
  for (const SearchedBoard& solved : boards) boards_[solved.board.rows].push_back(solved);
}

void Journal::add_proved(Box board) {
  append(seal(nlohmann::json{{"rows", board.rows}, {"proved_to", board.cols}}.dump(), '\t'));
  proved_[board.rows] = board.cols;
}

void Journal::append(const std::string& text) {
  make_directory(path_.parent_path());
  if (std::filesystem::exists(path_)) std::filesystem::resize_file(path_, bytes_);
  std::unique_ptr<rocksdb::WritableFile> file;
  check_write(rocksdb::Env::Default()->ReopenWritableFile(path_, &file, {}), path_);
  check_write(file->Append(text), path_);
  check_write(file->Sync(), path_);
  if (bytes_ == 0) {
    sync_directory(path_.parent_path());
    sync_directory(path_.parent_path().parent_path());
  }
  bytes_ += text.size();
}

}  // namespace chomp::storage
