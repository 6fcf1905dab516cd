#include "noughts/notation/detect/game_row.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"

namespace noughts::internal {
namespace {

// What fills a row after its game's last move.
bool IsPadding(absl::string_view text) {
  const Token token = Spelling().TokenOf(text);
  return token == kBlank || token == kNothing || token == -1 || text == "?" || text == "---" ||
         absl::EqualsIgnoreCase(text, "na");
}

// The items of "4 7 5", "4-7-5", "[4, 7, 5]" or, where moves have one digit, "475".
std::vector<absl::string_view> ItemsOfGame(absl::string_view text, int numbers) {
  std::vector<absl::string_view> items;
  const bool listed = absl::StrContains(text, '[');
  for (absl::string_view word :
       absl::StrSplit(text, absl::ByAnyChar(" \t\n,;|/>[]()'\""), absl::SkipEmpty())) {
    for (size_t dash = word.find('-', 1); dash != absl::string_view::npos;
         dash = word.find('-', 1)) {
      items.push_back(word.substr(0, dash));
      word.remove_prefix(dash + 1);
    }
    if (!word.empty() && word != "-") items.push_back(word);
  }
  if (items.size() != 1 || listed || numbers > 9 ||
      !std::ranges::all_of(items[0], absl::ascii_isdigit)) {
    return items;
  }
  const absl::string_view digits = items[0];
  items.clear();
  for (size_t i = 0; i < digits.size(); ++i) items.push_back(digits.substr(i, 1));
  return items;
}

// Whether the text is one or more of "(1, 2)" or "[1, 2]", in a list or not.
bool IsPairs(absl::string_view text, size_t items) {
  size_t innermost = 0;
  char last = '\0';
  for (const char c : text) {
    if (!absl::StrContains("[]()", c)) continue;
    innermost += (last == '[' && c == ']') || (last == '(' && c == ')') ? 1 : 0;
    last = c;
  }
  const bool lone_list = std::ranges::count(text, '[') == 1 && !absl::StrContains(text, '(');
  return items == 2 * innermost && !lone_list;
}

// "h8i9" has two moves.
std::vector<absl::string_view> SplitPlaces(std::span<const absl::string_view> items) {
  std::vector<absl::string_view> places;
  for (absl::string_view item : items) {
    for (size_t end = 1; end < item.size() && WrittenMove::OfPlace(item.substr(0, 2)); ++end) {
      if (!absl::ascii_isalpha(item[end])) continue;
      places.push_back(item.substr(0, end));
      item.remove_prefix(end);
      end = 0;
    }
    places.push_back(item);
  }
  return places;
}

// Both give the column and then the row, from the top left: SGF as letters, and Piskvork from 1.
std::string DecodeRecord(const FieldRow& row, FileFormat::Kind kind,
                         std::vector<WrittenMove>& moves) {
  for (const absl::string_view text : std::span(row.fields).subspan(2)) {
    const std::pair<absl::string_view, absl::string_view> xy = absl::StrSplit(text, ',');
    const std::optional<int> x = WholeNumber(xy.first);
    const std::optional<int> y = WholeNumber(xy.second);
    if (kind == FileFormat::Kind::kPsq && x && y) {
      moves.push_back({*y - 1, *x - 1, false, std::string(text)});
    } else if (kind == FileFormat::Kind::kSgf && text.size() == 2 &&
               std::ranges::all_of(text, absl::ascii_islower)) {
      moves.push_back({text[1] - 'a', text[0] - 'a', false, std::string(text)});
    } else {
      return absl::StrFormat("move %d is %s, which is not a point of the board", moves.size() + 1,
                             Excerpt(text));
    }
  }
  return "";
}

}  // namespace

std::optional<WrittenMove> WrittenMove::OfPlace(absl::string_view text) {
  if (text.size() < 2 || text.size() > 3 || !absl::ascii_isalpha(text[0]) ||
      !std::ranges::all_of(text.substr(1), absl::ascii_isdigit))
    return std::nullopt;
  return WrittenMove{WholeNumber(text.substr(1)).value_or(0), absl::ascii_tolower(text[0]) - 'a',
                     true, std::string(text)};
}

std::optional<BoardSize> SizeOfRecord(const FieldRow& row) {
  const std::optional<int> rows = WholeNumber(Bare(row.field(0)));
  const std::optional<int> cols = WholeNumber(Bare(row.field(1)));
  return rows && cols ? std::optional(BoardSize{*rows, *cols}) : std::nullopt;
}

Cell WrittenMove::ToCell(const Position& position, int base, int pair_base) const {
  if (col && is_place) return {position.game().rows() - number, *col};
  return col ? Cell{number - pair_base, *col - pair_base} : MoveOfNumber(position, number - base);
}

std::string WrittenMove::ToString() const {
  if (!text.empty()) return text;
  return col ? absl::StrFormat("(%d, %d)", number, *col) : absl::StrCat(number);
}

std::string DecodeMoves(const FieldRow& row, const ColumnMapping& mapping,
                        std::vector<WrittenMove>& moves) {
  moves.clear();
  if (!row.problem.empty()) return row.problem;
  if (mapping.format.is_record()) return DecodeRecord(row, mapping.format.kind, moves);
  const Window& window = mapping.window;
  std::vector<absl::string_view> items;
  bool pairs = false;
  if (window.each == Window::Each::kWhole) {
    items = ItemsOfGame(row.field(window.first), mapping.move_numbers);
    pairs = IsPairs(row.field(window.first), items.size());
  } else {
    for (size_t i = window.first; i < std::min(window.end(), row.fields.size()); ++i) {
      items.push_back(Bare(row.fields[i]));
    }
  }
  if (mapping.places) items = SplitPlaces(items);
  if (mapping.words_follow) {
    const auto word = [&](absl::string_view item) {
      return mapping.places ? !WrittenMove::OfPlace(item) : !WholeNumber(item);
    };
    while (items.size() > 1 && word(items.back())) items.pop_back();
  }
  while (!items.empty() && IsPadding(items.back())) items.pop_back();
  for (size_t i = 0; mapping.places && i < items.size(); ++i) {
    std::optional<WrittenMove> place = WrittenMove::OfPlace(items[i]);
    if (!place)
      return absl::StrFormat("move %d is %s, which is not a place such as h8", i + 1,
                             Excerpt(items[i]));
    moves.push_back(*std::move(place));
  }
  for (size_t i = 0; !mapping.places && i < items.size(); ++i) {
    const std::optional<int> number = WholeNumber(items[i]);
    const bool second = pairs && i % 2 == 1;
    if (!number) {
      return absl::StrFormat("move %d is %s, which is not a number",
                             moves.size() + (second ? 0 : 1), Excerpt(items[i]));
    }
    if (second) {
      moves.back().col = number;
    } else {
      moves.push_back({*number});
    }
  }
  return "";
}

}  // namespace noughts::internal
