#include <algorithm>
#include <iterator>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/input/detect/choose.h"
#include "noughts/input/detect/rows.h"
#include "noughts/input/formats/column_names.h"

namespace noughts::internal {
namespace {

// A few rows show the form. Files are often sorted, so the alphabet is judged on more.
constexpr size_t kRowsForForm = 500;
constexpr size_t kRowsForAlphabet = 8000;

size_t Most(const std::vector<Trial>& trials, size_t Trial::* count) {
  return trials.empty() ? 0 : (*std::ranges::max_element(trials, {}, count)).*count;
}

bool IsClearlyAhead(const Trial& one, const Trial& other, size_t least_lead = 1) {
  if (one.reachable < other.reachable + least_lead) return false;
  const size_t lead = one.reachable - other.reachable;
  return lead * 20 >= one.readable && (lead > 1 || one.reachable == one.readable);
}

bool InSamePlace(const ColumnMapping& a, const ColumnMapping& b) {
  return a.window == b.window && a.format.key == b.format.key && a.format.take == b.format.take;
}

absl::Status RefuseTie(const Trial& one, const Trial& other) {
  const bool same_place = InSamePlace(one.mapping, other.mapping);
  const auto describe = [&](const Trial& trial) {
    const ColumnMapping& mapping = trial.mapping;
    const Alphabet& alphabet = mapping.alphabet;
    const Window& window = mapping.window;
    std::string option = OptionText("symbols", alphabet.ToString());
    std::string meaning = absl::StrFormat("X as %d, O as %d", alphabet.x, alphabet.o);
    if (alphabet.letters()) meaning = alphabet.empty == 0 ? "0 as empty" : "0 as O";
    if (!same_place) {
      meaning = "the board in " + DescribeWindow(mapping);
      option = OptionText(
          "board",
          absl::StrCat(window.first + 1, window.count > 1 ? absl::StrCat("-", window.end()) : ""));
      if (mapping.format.kind == FileFormat::Kind::kJson)
        option = OptionText("board", Excerpt(mapping.format.key));
    }
    return absl::StrFormat("with %s, %s of %s reachable (%s)", meaning, Grouped(trial.reachable),
                           Counted(trial.readable, "board"), option);
  };
  return absl::FailedPreconditionError(absl::StrCat("it can be read in two ways: ", describe(one),
                                                    ", or ", describe(other),
                                                    "; give one of those options"));
}

absl::StatusOr<Trial> Pick(std::vector<Trial> trials, const ReadOptions& options) {
  // A name such as "board" counts for most, then being readable, and then being reachable.
  const size_t most = Most(trials, &Trial::readable);
  std::erase_if(trials, [&](const Trial& trial) { return trial.readable * 2 < most; });
  const int rank = std::ranges::max_element(trials, {}, &Trial::name_rank)->name_rank;
  // A mere part of a name, as in "FinalState", does not choose between two columns of boards.
  std::erase_if(trials, [&](const Trial& trial) {
    return trial.name_rank < rank && (rank > 1 || trial.mapping.window.count > 1);
  });
  const size_t most_named = Most(trials, &Trial::readable);
  std::erase_if(trials, [&](const Trial& trial) { return trial.readable * 10 < most_named * 9; });

  // A usual alphabet stays unless another is clearly ahead, so that one impossible board in 1, -1
  // and 0 is reported, and not explained away.
  const std::vector<Trial> all = trials;
  std::erase_if(trials, [&](const Trial& trial) {
    return !trial.usual && std::ranges::any_of(all, [&](const Trial& usual) {
      return usual.usual && InSamePlace(usual.mapping, trial.mapping) &&
             !IsClearlyAhead(trial, usual, usual.mapping.alphabet.letters() ? 1 : kLeastLead);
    });
  });
  std::ranges::stable_sort(trials, [](const Trial& a, const Trial& b) {
    return std::pair(a.reachable, b.unreadable) > std::pair(b.reachable, a.unreadable);
  });

  const Trial likeliest = trials.front();
  std::erase_if(trials, [&](const Trial& trial) { return !Fits(trial, options); });
  if (trials.empty()) return RefusePoorFit(likeliest);

  const Trial& best = trials.front();
  constexpr size_t kMostSpareCells = 2;  // A player and a label, say.
  if (best.spare_cells > kMostSpareCells) {
    return absl::FailedPreconditionError(Advice(absl::StrFormat(
        "its rows have %d cells, which make no square; give the {size}, the {layout}, or the "
        "board's columns%s",
        best.mapping.window.count + best.spare_cells,
        best.reachable < best.readable
            ? Advice(" with {board}")
            : Advice(absl::StrFormat(", as in {board=%d-%d}", best.mapping.window.first + 1,
                                     best.mapping.window.end())))));
  }
  for (const Trial& rival : trials) {
    if (rival.digest == best.digest || IsClearlyAhead(best, rival)) continue;
    const bool sound = best.reachable * 2 > best.readable || !best.mapping.zeros ||
                       best.mapping.alphabet.letters();
    return sound ? RefuseTie(best, rival) : RefusePoorFit(best);
  }
  return best;
}

// As in {"game1": BOARD, "game2": BOARD} or {"train": BOARDS, "test": BOARDS}.
bool AreKeyedById(const std::vector<Trial>& trials) {
  std::set<std::string> keys;
  for (const Trial& trial : trials) {
    const FileFormat& format = trial.mapping.format;
    if (format.key_recurs || BoardRank(format.key) > 1) return false;
    if (format.take == FileFormat::Take::kValue) keys.insert(format.key);
  }
  return keys.size() > 1;
}

// The trials of all the forms that the text has as JSON.
absl::StatusOr<std::vector<Trial>> TryJson(Head head, const ReadOptions& options,
                                           GameCache& games) {
  std::vector<Trial> trials;
  absl::Status planes;
  for (FileFormat& format : JsonFormats(head, SpellingOf(options), options.board, false)) {
    if (options.boards_are_keys && format.take != FileFormat::Take::kKeyItself) continue;
    // Keys come with the likeliest names first.
    if (!trials.empty() && trials[0].name_rank > BoardRank(format.key)) continue;
    // Where whole lists are boards, their rows are not.
    const auto serves = [&](const Trial& trial) {
      return trial.mapping.format.key == format.key && trial.readable > 2 * trial.unreadable;
    };
    if (format.take == FileFormat::Take::kItemsOfValue && std::ranges::any_of(trials, serves))
      continue;
    const size_t rows = BoardRank(format.key) > 0 ? kRowsForAlphabet : kRowsForForm;
    const Sample sample(std::move(format), SpellingOf(options), head, rows);
    NOUGHTS_RETURN_IF_ERROR(sample.status());
    std::ranges::move(TryMappings(sample, options, games), std::back_inserter(trials));
    const auto row = std::ranges::find(sample.rows(), PlanesProblem(), &FieldRow::problem);
    if (row != sample.rows().end())
      planes = absl::FailedPreconditionError(absl::StrCat("line ", row->line, ": ", row->problem));
  }
  if (trials.empty()) NOUGHTS_RETURN_IF_ERROR(planes);
  if (!AreKeyedById(trials)) return trials;
  const FileFormat all = {.kind = FileFormat::Kind::kJson,
                          .take = FileFormat::Take::kValueOfAnyKey,
                          .json_lines = trials[0].mapping.format.json_lines};
  return TryMappings(Sample(all, SpellingOf(options), head, kRowsForAlphabet), options, games);
}

// A scrap such as "./X" is a board, but hardly the one that was meant.
bool IsTiny(const std::vector<Trial>& trials) {
  const BoardSize size = std::ranges::max_element(trials, {}, &Trial::lines)->mapping.size;
  return size.rows * size.cols < 9;
}

// Long rows can be boards of their own, or together one large board.
absl::StatusOr<bool> IsBetterAsGrids(const std::vector<Trial>& grids,
                                     const std::vector<Trial>& rows) {
  const BoardSize size = grids.front().mapping.size;
  const bool rows_fail =
      Most(rows, &Trial::reachable) < Most(rows, &Trial::readable) || rows.front().spare_cells > 0;
  const bool better = size.cols >= 9 && rows_fail &&
                      Most(grids, &Trial::reachable) == Most(grids, &Trial::readable);
  if (!better || size.cols > 9) return better;
  return absl::FailedPreconditionError(
      absl::StrCat(Advice("it can be read in two ways: with a 3x3 board on each line ({size=3}), "
                          "some of which no game reaches, or as grids ("),
                   OptionText("size", SizeText(size.spec())), "); give one of those options"));
}

absl::StatusOr<std::vector<Trial>> TryLines(Head head, const ReadOptions& options,
                                            GameCache& games) {
  std::vector<Trial> best;
  bool more = false;
  std::vector<FileFormat> formats = TableFormats(head);
  formats.push_back({.kind = FileFormat::Kind::kGrids});
  for (FileFormat& format : formats) {
    const bool grids = format.kind == FileFormat::Kind::kGrids;
    const Sample sample(std::move(format), SpellingOf(options), head, kRowsForForm);
    NOUGHTS_RETURN_IF_ERROR(sample.status());
    std::vector<Trial> trials = TryMappings(sample, options, games);
    const size_t lines = Most(trials, &Trial::lines);
    const size_t best_lines = Most(best, &Trial::lines);
    const bool tie = lines > 0 && lines == best_lines;
    bool better = lines > best_lines || (tie && IsTiny(best) && !IsTiny(trials));
    if (tie && grids && !better) {
      NOUGHTS_ASSIGN_OR_RETURN(better, IsBetterAsGrids(trials, best));
    }
    if (better) {
      best = std::move(trials);
      more = sample.rows().size() == kRowsForForm;
    }
    // No other form can explain more than this one, and they need not be tried.
    if (more && Most(best, &Trial::readable) + 2 >= kRowsForForm && best[0].mapping.size.cols < 5) {
      break;
    }
  }
  if (!more) return best;
  const Sample sample(best.front().mapping.format, SpellingOf(options), head, kRowsForAlphabet);
  std::vector<Trial> trials = TryMappings(sample, options, games);
  return trials.empty() ? best : trials;
}

// Explains the line that is most like a board.
absl::Status RefuseNoBoard(Head head, const ReadOptions& options) {
  const Spelling spelling = SpellingOf(options);
  const Sample lines({.delimiter = FileFormat::kWholeLine}, spelling, head, 20);
  if (std::ranges::all_of(lines.rows(), &FieldRow::blank)) {
    return absl::NotFoundError("it has no board, and nothing but blank lines and comments");
  }
  if (!options.board.empty()) {
    return absl::NotFoundError("found no board under " +
                               OptionText("board", Excerpt(options.board)));
  }
  std::string reason;
  size_t most_known = 0;
  RawBoard board;
  const Sample grids({.kind = FileFormat::Kind::kGrids}, spelling, head, 20);
  for (const Sample* sample : {&lines, &grids}) {
    for (const FieldRow& row : sample->rows()) {
      if (SplitWindow(row, {}, spelling, board) && sample == &grids) continue;
      const size_t known = board.cells.size() - board.unknown();
      if (known <= most_known || known < board.unknown() || (sample == &grids && most_known > 7))
        continue;
      most_known = known;
      const bool numbers = board.unknown() == 0 && board.SizeIn(spelling);
      reason = absl::StrCat(" (line ", row.line, ": ",
                            numbers ? "its numbers are not X, O and empty"
                                    : ExplainCells(board, spelling, std::nullopt),
                            ")");
    }
  }
  return absl::NotFoundError(absl::StrCat(
      "found no board", reason,
      !options.has_options
          ? ""
          : Advice("; {symbols} says how cells are spelled, {size} how many there are, {layout} "
                   "that they are planes, and {games=True} that the rows are lists of moves")));
}

}  // namespace

absl::StatusOr<Trial> ChooseBoardTrial(Head head, const ReadOptions& options, GameCache& games) {
  absl::StatusOr<std::vector<Trial>> trials = TryJson(head, options, games);
  if (options.boards_are_keys && trials.ok() && trials->empty()) {
    ReadOptions values = options;
    values.boards_are_keys = false;
    trials = TryJson(head, values, games);
  }
  if (!trials.ok() || trials->empty()) {
    // Lines that start with a list need not be JSON as a whole.
    absl::Status as_json = trials.status();
    const size_t start = head.text.find_first_not_of(" \t\n");
    if (absl::IsFailedPrecondition(as_json)) return as_json;
    if (!as_json.ok() && (head.text[start] == '{' || head.text.substr(start, 2) == "[\n"))
      return as_json;
    trials = TryLines(head, options, games);
    if (!as_json.ok() && (!trials.ok() || trials->empty())) return as_json;
  }
  NOUGHTS_RETURN_IF_ERROR(trials.status());
  if (trials->empty()) return RefuseNoBoard(head, options);
  NOUGHTS_ASSIGN_OR_RETURN(Trial best, Pick(*std::move(trials), options));
  if (options.board.empty()) NOUGHTS_RETURN_IF_ERROR(RequireCellsInOrder(best.mapping));
  if (best.may_be_relative && !options.symbols && !options.layout)
    return RefuseUnknownMover(best.mapping.alphabet);
  return best;
}

}  // namespace noughts::internal
