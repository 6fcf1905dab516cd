#include "noughts/input/detect/choose.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/input/formats/column_names.h"

namespace noughts::internal {

bool Fits(const Trial& trial, const ReadOptions& options) {
  if (!options.layout && IsMany(trial.floating, trial.readable)) return false;
  const bool letters = trial.mapping.alphabet.letters() && trial.x_ahead + trial.with_o > 0 &&
                       (trial.x_ahead > 0 || !trial.mapping.zeros);
  const bool named = options.layout && trial.mapping.alphabet.letters() && !trial.mapping.zeros;
  // Only the counts of stones tell which of two unusual numbers is X.
  const auto too_many = trial.usual ? IsMany : IsSeveral;
  return letters || named || options.symbols || !options.board.empty() ||
         !too_many(trial.readable - trial.reachable, trial.readable);
}

absl::Status RefusePoorFit(const Trial& trial) {
  if (IsMany(trial.floating, trial.readable)) {
    return absl::FailedPreconditionError(absl::StrCat(
        "stones float in ", Grouped(trial.floating), " of ", Counted(trial.readable, "board"),
        Advice("; give the order of its cells ({layout}), or {layout=rows} to take them as they "
               "stand")));
  }
  const std::string cause =
      trial.with_o == 0 || trial.mapping.alphabet.letters()
          ? Advice(
                "Its cells have only two values, as flags do, or planes ({layout=pettingzoo} or "
                "{layout=openspiel})")
      : trial.x_ahead == 0
          ? Advice(
                "Perhaps O starts ({first}), the mover's stones are always the same number "
                "({layout=relative}), or it holds planes ({layout=pettingzoo} or "
                "{layout=openspiel})")
          : Advice("Perhaps either player starts ({first=either}), or its numbers are not cells");
  return absl::FailedPreconditionError(Advice(absl::StrFormat(
      "no reading fits: at best, %s of %s could come about in a game. %s. If it does hold boards, "
      "give {symbols=X,O,EMPTY} or {board}, which are always taken",
      Grouped(trial.reachable), Counted(trial.readable, "board"), cause)));
}

absl::Status RefuseUnknownMover(const Alphabet& alphabet) {
  const Token other = alphabet.x == 1 ? alphabet.o : alphabet.x;
  return absl::FailedPreconditionError(Advice(absl::StrFormat(
      "the stones written 1 are never the more, so either 1 is O ({symbols=%d,1,%d}), or the "
      "mover's stones are always 1 ({layout=relative}%s); give one of those",
      other, alphabet.empty,
      other == -1 && alphabet.empty == 0
          ? ""
          : Advice(absl::StrFormat(" {symbols=1,%d,%d}", other, alphabet.empty)))));
}

absl::Status RequireCellsInOrder(const ColumnMapping& mapping) {
  const Window& window = mapping.window;
  if (window.each != Window::Each::kCell || mapping.names.size() < window.end())
    return absl::OkStatus();
  std::vector<size_t> columns(window.end() - window.first);
  std::iota(columns.begin(), columns.end(), window.first);
  std::vector<size_t> ordered = InOrderOfNames(mapping.names, columns);
  // As in "bottom-left" to "top-right", or "BL" to "TR".
  if (absl::StartsWithIgnoreCase(mapping.names[window.first], "b") &&
      absl::StartsWithIgnoreCase(mapping.names[columns.back()], "t")) {
    ordered = {columns.back(), window.first};
  }
  const auto fall = std::ranges::is_sorted_until(ordered);
  if (fall == ordered.end()) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrFormat(
      "its header has the cells in another order: %s comes after %s. Put the columns in the order "
      "of the cells, row by row, or give %s to take them as they stand",
      Excerpt(mapping.names[fall[-1]]), Excerpt(mapping.names[*fall]),
      OptionText("board", absl::StrCat(window.first + 1, "-", window.end()))));
}

absl::Status RequireKnownFormat(Head head) {
  bool first = true;
  bool data = false;
  Cursor cursor(head);
  for (absl::string_view line; cursor.NextLine(line);) {
    line = absl::StripLeadingAsciiWhitespace(line);
    if (line.empty() || line[0] == '%') continue;
    const auto starts = [&](const char* text) { return absl::StartsWithIgnoreCase(line, text); };
    if (first && line[0] == '<' && absl::StrContains(head.text, "</")) {
      return absl::InvalidArgumentError(absl::StrCat(
          "it is ", starts("<?xml") ? "XML" : "HTML",
          ", which is not read; if it was saved from the web, download the raw file instead"));
    }
    if (data && line[0] == '{') {
      return absl::InvalidArgumentError(absl::StrCat(
          "it is sparse ARFF (line ", cursor.line() - 1,
          "), which is not read; save it with every value, as Weka's SparseToNonSparse does"));
    }
    if (!data && line[0] != '@') break;
    first = false;
    data |= starts("@data");
  }
  return absl::OkStatus();
}

}  // namespace noughts::internal
