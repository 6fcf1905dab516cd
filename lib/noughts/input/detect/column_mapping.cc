#include "noughts/input/detect/column_mapping.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/input/formats/column_names.h"
#include "noughts/rules/rule_set.h"

namespace noughts::internal {

const absl::StatusOr<Game>& GameCache::Of(BoardSize size, bool exact) {
  const auto [place, added] = games_.try_emplace({size, exact});
  if (added) {
    PartialRules hint = hint_;
    hint.rules.exact |= exact;
    place->second = hint.ToGame(size);
  }
  return place->second;
}

std::optional<Window> NamedWindow(const Sample& sample, const std::string& wanted) {
  constexpr size_t kLatestHeader = 100;
  if (sample.format().kind == FileFormat::Kind::kJson) return Window{};
  for (size_t row = 0; row < std::min(sample.rows().size(), kLatestHeader); ++row) {
    const std::vector<std::string> names = NamesAbove(sample, row + 1, {});
    const std::vector<size_t> columns = FindColumns(names, wanted, sample.width());
    if (!columns.empty() && columns.back() - columns.front() + 1 == columns.size()) {
      return Window{columns.front(), columns.size(),
                    columns.size() == 1 ? Window::Each::kWhole : Window::Each::kCell};
    }
  }
  return std::nullopt;
}

std::vector<std::string> NamesAbove(const Sample& sample, size_t first_row, const Window& window) {
  if (sample.format().kind != FileFormat::Kind::kTable) return sample.format().names;
  for (size_t i = first_row; i-- > 0;) {
    const FieldRow& row = sample.rows()[i];
    // Our own tables, and Markdown's, have dashes under the header.
    const auto dashes = [](absl::string_view field) {
      return field.find_first_not_of("-= ") == absl::string_view::npos;
    };
    if (std::ranges::all_of(row.fields, dashes)) continue;
    if (row.fields.size() + 1 < std::min(sample.width(), window.end() + 1)) break;
    // R leaves out the name of the row numbers.
    const bool numbered = row.fields.size() + 1 == sample.width() && window.first > 0;
    std::vector<std::string> names(numbered ? 1 : 0);
    for (const absl::string_view field : row.fields) {
      names.emplace_back(absl::StripAsciiWhitespace(field));
    }
    return names;
  }
  return {};
}

bool HasReserved(const Window& window, const std::vector<std::string>& names, size_t width,
                 const ReadOptions& options) {
  return std::ranges::any_of(options.reserved, [&](const std::string& wanted) {
    return std::ranges::any_of(FindColumns(names, wanted, width),
                               [&](size_t column) { return window.Contains(column); });
  });
}

std::optional<int> HotColumn(const FieldRow& row, const Window& window) {
  std::optional<int> hot;
  for (size_t i = 0; i < window.count; ++i) {
    const std::optional<int> bit = WholeNumber(Bare(row.field(window.first + i)));
    if (bit != 0 && (bit != 1 || std::exchange(hot, static_cast<int>(i)))) return std::nullopt;
  }
  return hot;
}

std::string DescribeWindow(const ColumnMapping& mapping) {
  const Window& window = mapping.window;
  if (mapping.format.kind == FileFormat::Kind::kJson && window.count == 1 &&
      mapping.format.take != FileFormat::Take::kItemsOfValue) {
    if (mapping.format.take == FileFormat::Take::kKeyItself) return "the keys";
    if (mapping.format.take == FileFormat::Take::kValueOfAnyKey)
      return "the values of all its keys";
    return mapping.format.key.empty() ? "lists" : "the key " + Excerpt(mapping.format.key);
  }
  if (window.count == 1) return DescribeColumn(mapping.names, window.first);
  if (window.end() > kMaxColumns) return absl::StrCat("column ", window.first + 1, " onwards");
  return absl::StrCat("columns ", window.first + 1, "-", window.end());
}

std::string Describe(const ColumnMapping& mapping, const ReadOptions& options) {
  const bool table = mapping.format.kind == FileFormat::Kind::kTable;
  const bool whole_lines =
      table && mapping.width == 1 && mapping.window.each == Window::Each::kWhole;
  std::string text = absl::StrFormat(
      "%s; %s %s",
      NameOf(whole_lines ? FileFormat{.delimiter = FileFormat::kWholeLine} : mapping.format),
      SizeText(mapping.size.spec()), options.games ? "games" : "boards");
  if ((table && !whole_lines) || mapping.format.kind == FileFormat::Kind::kJson) {
    absl::StrAppend(&text, " in ", DescribeWindow(mapping));
  }
  const Alphabet& alphabet = mapping.alphabet;
  if (options.layout && !options.games)
    absl::StrAppend(&text, "; ",
                    OptionText("layout", NamesOfLayouts()[static_cast<size_t>(*options.layout)]));
  if (mapping.one_hot)
    absl::StrAppend(&text, "; a one-hot move in columns ", mapping.one_hot->first + 1, "-",
                    mapping.one_hot->end());
  if (const size_t read = mapping.window.count + mapping.one_hot.value_or(Window{0, 0}).count;
      table && read < mapping.width)
    absl::StrAppend(&text, "; ", Counted(mapping.width - read, "other column"));
  if (mapping.format.is_record() && mapping.format.kind != FileFormat::Kind::kPgn) return text;
  if (mapping.places) {
    absl::StrAppend(&text, "; a1 is the bottom left cell");
  } else if (mapping.pairs == Pairs::kOffsets) {
    absl::StrAppend(&text, "; moves are x,y as offsets from the centre");
  } else if (options.games) {
    absl::StrAppend(&text,
                    !mapping.pairs                ? "; cells count"
                    : mapping.pairs == Pairs::kXY ? "; moves are x,y"
                                                  : "; moves are row,col",
                    " from ", mapping.base);
  } else if (!alphabet.letters()) {
    absl::StrAppendFormat(&text, "; X is %d, O is %d", alphabet.x, alphabet.o);
    if (mapping.zeros || alphabet.empty != 0) absl::StrAppend(&text, ", empty is ", alphabet.empty);
  } else if (mapping.zeros) {
    absl::StrAppend(&text, alphabet.empty == 0 ? "; 0 is an empty cell" : "; 0 is O");
  }
  if (mapping.preamble == 1 && table && !mapping.names.empty()) {
    absl::StrAppend(&text, "; a header");
  } else if (mapping.preamble > 0) {
    absl::StrAppend(&text, "; ", Counted(mapping.preamble, "line"), " of title or header");
  }
  return text;
}

}  // namespace noughts::internal
