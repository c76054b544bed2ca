#include "io/read/column_names.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <vector>

#include "io/read/text.hpp"

namespace chomp::io {
namespace {

constexpr std::pair<Role, std::string_view> kColumnNames[] = {
    {Role::Position,
     "position positions pos pposition state shape partition diagram board boards boardsize "
     "rectangle rowlengths lengths"},
    {Role::Rows, "rows nrows numrows numberofrows height"},
    {Role::Cols, "cols columns ncols numcols numberofcolumns width"},
    {Role::BiteRow, "biterow moverow openingrow winningrow biteheight row"},
    {Role::BiteCol,
     "bitecol bitecolumn movecol movecolumn openingcol winningcol bitewidth col column"},
    {Role::Moves,
     "move moves bite bites bitesize opening openings winningmove winningmoves winningbite "
     "winningbites winningopening winningopenings firstmove firstmoves winningfirstmove "
     "winningfirstmoves"},
    {Role::Results, "moveresult movesresult winningmovesresult"},
    {Role::Outcome, "outcome knownoutcome pn porn"},
    {Role::Other,
     "count value an label result status type class winner win wins winning losing isp score"},
    {Role::Ignored,
     "id idx index no nr num number case test run trial sample example item entry line name title "
     "key serial rank step game turn player tag note notes comment comments remark remarks "
     "description source proved date time seconds cells size area total sum frequency freq weight "
     "reason solve estimate"}};

constexpr std::pair<Field, std::string_view> kFieldNames[] = {
    {Field::PPositions, "ppositions pcount numberofppositions numppositions"},
    {Field::Grundy, "grundy grundyvalue grundynumber spraguegrundy sg sgvalue nimber nimvalue"},
    {Field::Digest, "digest"},
    {Field::Remoteness, "remoteness"}};

}  // namespace

std::string key_of(std::string_view name) {
  std::string key = boost::to_lower_copy(std::string(name));
  boost::erase_all(key, "\u00a0");
  std::erase_if(key, [](char c) { return !is_letter(c) && !is_digit(c) && (c & 0x80) == 0; });
  return key;
}

std::optional<Field> field_of(std::string_view name) {
  for (const auto& [field, names] : kFieldNames) {
    if (is_among(key_of(name.substr(0, name.find_first_of("(["))), names)) return field;
  }
  return std::nullopt;
}

Role role_of(std::string_view name) {
  const std::string key = key_of(name);
  if (key.empty()) return Role::Ignored;  // The index that pandas and R write, or "#".
  if (field_of(name)) return Role::Value;
  // A remark may follow in brackets, as in "winning openings (row,col)".
  for (const std::string& part : {key, key_of(name.substr(0, name.find_first_of("([")))}) {
    for (const auto& [role, names] : kColumnNames) {
      if (is_among(part, names)) return role;
    }
  }
  std::vector<std::string> words;
  boost::split(words, boost::to_lower_copy(std::string(name)), boost::is_any_of(" _-.:"),
               boost::token_compress_on);
  std::erase(words, "");
  if (words.size() > 3) return Role::Unknown;
  if (is_among(place_of(name).series, "move# bite# opening#")) return Role::Moves;
  if (is_among(words.back(), "count label")) return Role::Other;
  const bool is_index = is_among(words.back(), "id no nr number index name #") ||
                        is_among(words.front(), "number num unnamed");
  return is_index ? Role::Ignored : Role::Unknown;
}

bool names_index(std::string_view name) {
  return is_among(key_of(name), "id idx index case no nr");
}

Place place_of(std::string_view name) {
  constexpr std::size_t kMostDigits = 7;
  std::string key = key_of(name);
  const std::size_t first = key.find_first_of("0123456789");
  if (first != std::string::npos) {
    const std::size_t digits = key.find_first_not_of("0123456789", first) - first;
    const std::string number = key.substr(first, digits);
    if (number.size() > kMostDigits) return {};
    const std::string after = key.substr(first + number.size());
    const bool is_ordinal = is_among(after.substr(0, 2), "st nd rd th");
    return {key.substr(0, first) + after.substr(is_ordinal ? 2 : 0) + '#', std::stoi(number)};
  }
  for (const char* const filler : {"row", "length"}) boost::erase_first(key, filler);
  if (key.size() == 1 && is_letter(key[0])) return {"letters", key[0]};
  constexpr std::string_view kOrdinals[] = {"first top upper",
                                            "second middle mid",
                                            "third",
                                            "fourth",
                                            "fifth",
                                            "sixth",
                                            "seventh",
                                            "eighth",
                                            "ninth",
                                            "tenth",
                                            "last bottom lower"};
  for (int number = 0; number < std::ssize(kOrdinals); ++number) {
    if (is_among(key, kOrdinals[number])) return {"ordinals", number};
  }
  return {};
}

}  // namespace chomp::io
