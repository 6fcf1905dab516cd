#include "noughts/crosscheck/diagnose/symptoms.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/numbers.h"
#include "noughts/checkers/held_sets.h"
#include "noughts/crosscheck/boards/questions.h"
#include "noughts/engine/game_rules.h"

namespace noughts::internal {
namespace {

using Seen = const Observation&;

constexpr std::array<Cell, 4> kWays = {{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

bool HasWinner(Seen seen) { return seen.HasWinner(); }
bool HasNoWinner(Seen seen) { return !seen.HasWinner(); }

char WinnersLetter(Seen seen) { return seen.expected == Outcome::kXWins ? 'X' : 'O'; }

struct RunLengths {
  int longest = 0;
  int most_in_a_line = 0;  // Adjacent or not.
  bool exactly_k = false;
};

// Along each row, column and diagonal, from edge to edge.
RunLengths RunsOf(Seen seen, char letter) {
  const BoardSpec spec = seen.spec;
  const auto inside = [&](int row, int col) {
    return row >= 0 && row < spec.rows && col >= 0 && col < spec.cols;
  };
  RunLengths runs;
  for (const Cell way : kWays) {
    for (int start = 0; start < spec.cells(); ++start) {
      auto [row, col] = spec.CellAt(start);
      if (inside(row - way.row, col - way.col)) continue;
      int run = 0;
      int total = 0;
      for (; inside(row, col); row += way.row, col += way.col) {
        const bool held = seen.cells[spec.IndexOf({row, col})] == letter;
        runs.exactly_k |= !held && run == spec.k;
        run = held ? run + 1 : 0;
        total += held ? 1 : 0;
        runs.longest = std::max(runs.longest, run);
      }
      runs.exactly_k |= run == spec.k;
      runs.most_in_a_line = std::max(runs.most_in_a_line, total);
    }
  }
  return runs;
}

bool HasEmptyLine(Seen seen) { return RunsOf(seen, '.').longest >= seen.spec.k; }

// k stones at equal steps in the flat array.
bool HasFlatRun(Seen seen, char letter) {
  const BoardSpec spec = seen.spec;
  for (const int step : {1, spec.cols - 1, spec.cols + 1}) {
    for (int start = 0; step > 0 && start + (spec.k - 1) * step < spec.cells(); ++start) {
      int run = 0;
      while (run < spec.k && seen.cells[start + run * step] == letter) ++run;
      if (run == spec.k) return true;
    }
  }
  return false;
}

bool HasScatteredLine(Seen seen, char letter) {
  return RunsOf(seen, letter).most_in_a_line >= seen.spec.k;
}

bool HasOverline(Seen seen, char letter) { return RunsOf(seen, letter).longest > seen.spec.k; }

bool HasShortLine(Seen seen, char letter) {
  return RunsOf(seen, letter).longest == seen.spec.k - 1;
}

template <bool (*Has)(Seen, char)>
bool LoserHas(Seen seen) {
  return (seen.expected != Outcome::kXWins && Has(seen, 'X')) ||
         (seen.expected != Outcome::kOWins && Has(seen, 'O'));
}

bool Invents(Seen seen) { return seen.InventsWin('X') || seen.InventsWin('O'); }

// Whether the player to whom it gives a false win has it.
template <bool (*Has)(Seen, char)>
bool FalseWinnerHas(Seen seen) {
  if (!Invents(seen)) return LoserHas<Has>(seen);
  return (seen.InventsWin('X') && Has(seen, 'X')) || (seen.InventsWin('O') && Has(seen, 'O'));
}

template <bool (*Has)(Seen, char)>
constexpr Symptom FalseLine(const char* cause, double least_share) {
  return {cause, least_share, FalseWinnerHas<Has>, Invents, HasNoWinner, false, true};
}

bool Misses(Seen seen) { return seen.MissesWin(); }
bool SaysOver(Seen seen) { return seen.said == Said::kDraw || seen.said == Said::kSomeone; }

constexpr std::array<Symptom, 16> kSymptoms = {{
    {"swaps the players", 0.9, HasWinner,
     [](Seen seen) { return seen.said == (WinnersLetter(seen) == 'X' ? Said::kO : Said::kX); }},
    {"gives O's wins to X", 0.9, [](Seen seen) { return seen.expected == Outcome::kOWins; },
     [](Seen seen) { return seen.said == Said::kX; }},
    {"gives X's wins to O", 0.9, [](Seen seen) { return seen.expected == Outcome::kXWins; },
     [](Seen seen) { return seen.said == Said::kO; }},
    {"calls a full board a draw before it looks for a win", 0.2,
     [](Seen seen) { return HasWinner(seen) && IsFull(seen.cells); },
     [](Seen seen) { return HasWinner(seen) && seen.said == Said::kDraw; }, HasWinner},
    {"takes a line of empty cells for a completed line, and stops looking", 0.15,
     [](Seen seen) { return HasWinner(seen) && HasEmptyLine(seen); }, Misses, HasWinner, true,
     true},
    {"takes a line of empty cells for a win", 0.1, HasEmptyLine, Invents, HasNoWinner, true, true},
    {"misses a run longer than k", 0.2,
     [](Seen seen) { return HasWinner(seen) && !RunsOf(seen, WinnersLetter(seen)).exactly_k; },
     Misses, HasWinner, false, true},
    {"needs the marks to equal a pattern, so that a spare mark hides the win", 0.9,
     [](Seen seen) {
       return HasWinner(seen) && std::ranges::count(seen.cells, WinnersLetter(seen)) > seen.spec.k;
     },
     Misses, HasWinner, false, true},
    {"never reports a draw", 0.9, [](Seen seen) { return seen.expected == Outcome::kDraw; },
     [](Seen seen) { return seen.said == Said::kNothing; }},
    {"declares a draw one move early", 0.4,
     [](Seen seen) {
       return seen.expected == Outcome::kInProgress && std::ranges::count(seen.cells, '.') == 1;
     },
     [](Seen seen) { return seen.expected == Outcome::kInProgress && SaysOver(seen); },
     [](Seen seen) { return seen.expected == Outcome::kInProgress; }},
    {"calls every board without a line a draw", 0.9,
     [](Seen seen) { return seen.expected == Outcome::kInProgress; },
     [](Seen seen) { return seen.said == Said::kDraw; }},
    {"declares a draw while cells are empty", 0.02,
     [](Seen seen) { return seen.expected == Outcome::kInProgress; },
     [](Seen seen) { return seen.said == Said::kDraw; }},
    // An overline fits the looser causes too, so it comes before them. It stays on the board as
    // the game goes on, where a checker of the last move does not see it.
    FalseLine<HasOverline>("takes an overline, a run longer than k, for a win", 0.001),
    FalseLine<HasScatteredLine>("counts marks that are not adjacent: it totals a line, or its run "
                                "counter is not reset at a gap",
                                0.05),
    FalseLine<HasFlatRun>("lets a run wrap around the end of a row", 0.1),
    FalseLine<HasShortLine>("takes a run of k - 1 for a win", 0.5),
}};

template <typename Test>
bool IsExactly(std::span<const Line> all, const std::vector<bool>& unseen, const Test& test) {
  for (size_t i = 0; i < all.size(); ++i) {
    if (unseen[i] != test(all[i])) return false;
  }
  return true;
}

}  // namespace

bool Observation::MissesWin() const {
  return HasWinner() && (said == Said::kNothing || said == Said::kDraw);
}

bool Observation::InventsWin(char player) const {
  if (expected == (player == 'X' ? Outcome::kXWins : Outcome::kOWins)) return false;
  return said == Said::kSomeone || said == Said::kBoth ||
         said == (player == 'X' ? Said::kX : Said::kO);
}

std::span<const Symptom> Symptoms() { return kSymptoms; }

std::string DescribeUnseen(const Game& game, std::span<const Line> all,
                           const std::vector<bool>& unseen) {
  constexpr size_t kMostNamed = 4;
  const auto exactly = [&](auto test) { return IsExactly(all, unseen, test); };
  if (exactly([](const Line&) { return true; })) return "never sees a win";

  std::vector<std::string> names;
  for (size_t i = 0; i < all.size(); ++i) {
    if (unseen[i]) names.push_back(NameOfSet(game, RulesOf(game).sets()[i]));
  }
  const size_t count = names.size();
  names.resize(std::min(count, kMostNamed));
  std::string cause = absl::StrCat("never sees ", absl::StrJoin(names, ", "));
  if (count > kMostNamed)
    absl::StrAppend(&cause, " and ", Counted(count - kMostNamed, "more line"));
  if (!RulesOf(game).on_rectangle()) return cause;

  std::array<int, 4> lines{};
  std::array<int, 4> missed{};
  const int side = std::min(game.rows(), game.cols());
  bool at_the_end = true;
  bool off_the_square = true;
  for (size_t i = 0; i < all.size(); ++i) {
    const Line& line = all[i];
    ++lines[static_cast<size_t>(line.direction)];
    if (!unseen[i]) continue;
    ++missed[static_cast<size_t>(line.direction)];

    const int col = std::max(line.first.col, line.last.col);
    // Where every line spans the board, only the last row and the last column lie at its end.
    const bool spans = game.k() == game.rows() && game.k() == game.cols();
    at_the_end &= spans ? line.first.row == game.rows() - 1 ||
                              (line.direction == Direction::kColumn && col == game.cols() - 1)
                        : line.last.row == game.rows() - 1 || col == game.cols() - 1 ||
                              std::min(line.first.col, line.last.col) == 0;
    off_the_square &= line.last.row >= side || col >= side;
  }
  const auto short_diagonal = [&](const Line& line) {
    if (line.direction == Direction::kDiagonal) return line.first.row != line.first.col;
    return line.direction == Direction::kAntiDiagonal &&
           line.first.row + line.first.col != game.cols() - 1;
  };
  if (exactly(short_diagonal))
    return "tests only the two long diagonals, and never sees the shorter ones";

  constexpr std::array<const char*, 4> kDirections = {"the rows", "the columns", "the diagonals",
                                                      "the anti-diagonals"};
  std::vector<std::string> directions;
  bool whole_directions = true;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (missed[i] > 0) directions.emplace_back(kDirections[i]);
    whole_directions &= missed[i] == 0 || missed[i] == lines[i];
  }
  if (whole_directions && count > directions.size())
    return "never sees " + absl::StrJoin(directions, " or ");
  if (off_the_square) {
    return absl::StrCat(cause, ": ",
                        game.rows() < game.cols() ? "the height is used for the width"
                                                  : "the width is used for the height",
                        ", or a loop stops short of the last row or column");
  }
  return at_the_end && !whole_directions ? cause + ": a loop stops short of the last row or column"
                                         : cause;
}

}  // namespace noughts::internal
