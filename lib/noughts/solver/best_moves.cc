// The calls of a Solver that choose moves.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <utility>
#include <vector>

#include "noughts/base/clock.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"
#include "noughts/solver/move_scores.h"
#include "noughts/solver/solver.h"

namespace noughts {
namespace internal {
namespace {

std::vector<Cell> MovesInOrder(const Position& position, Random* random) {
  std::vector<Cell> moves = position.LegalMoves();
  if (random != nullptr) random->Shuffle(std::span(moves));
  return moves;
}

// Cells on many open lines that lack few stones come first, and then those near the middle; in
// misère, last.
void SortByPromise(const Position& position, std::vector<Cell>& moves) {
  constexpr double kPerStone = 6;
  constexpr double kForOwnLine = 1.25;
  const Game& game = position.game();
  const Board board = position.ToBoard();
  std::vector<double> promise(game.cells());
  for (const WinningSet& set : RulesOf(game).sets()) {
    std::array<int, 3> marks{};
    for (const int cell : set.cells) ++marks[static_cast<int>(board.marks()[cell])];
    const double weight = std::pow(kPerStone, -marks[0]);
    const bool own = marks[static_cast<int>(Opponent(position.to_move()))] == 0;
    const bool other = marks[static_cast<int>(position.to_move())] == 0;
    for (const int cell : set.cells)
      promise[cell] += (own ? kForOwnLine * weight : 0) + (other ? weight : 0);
  }
  std::ranges::stable_sort(moves, {}, [&](Cell cell) {
    const double from_middle = std::hypot(cell.row % game.rows() - (game.rows() - 1) / 2.0,
                                          cell.col - (game.cols() - 1) / 2.0);
    return promise[SpecOf(game).IndexOf(cell)] * (1 - from_middle / 1000) *
           (RulesOf(game).Has(kLineWins) ? -1 : 1);
  });
}

// With `whole`, the values of the moves come first, and a move is always found.
absl::StatusOr<std::optional<size_t>> BestMoveOf(ScoreFinder& finder, bool whole, double seconds,
                                                 MoveScores& scores) {
  if (whole)
    NOUGHTS_RETURN_IF_ERROR(
        finder.Find(PointersTo(scores.after_moves()), false, std::nullopt, std::nullopt));
  NOUGHTS_RETURN_IF_ERROR(scores.LookUp(finder));
  std::optional<size_t> best;
  NOUGHTS_RETURN_IF_ERROR(finder.WithSearch(seconds, [&](Search& search, Watch& watch) {
    // The guide would take all the time for one move of a loser's.
    constexpr double kShareForGuide = 0.05;
    const bool guided = search.relies_on_threats() && scores.own().range.most < 0;
    Watch time = guided ? watch.Share(kShareForGuide) : watch;
    best = scores.SearchBestMove(search, time);
  }));
  return best;
}

}  // namespace
}  // namespace internal

using internal::MoveScores;
using internal::Scored;
using internal::Search;
using internal::Watch;

absl::StatusOr<std::vector<Cell>> Solver::BestLine(const Position& position,
                                                   const Analysis& analysis, Random* random) const {
  internal::ScoreFinder& finder = *finder_;
  NOUGHTS_RETURN_IF_ERROR(finder.RequireOwn({&position, 1}));
  // The analysis has done most of the work, so the line gets a part of its time.
  const double allowed =
      seconds_.value_or(finder.UsualSeconds(position, finder.CanGiveAllFor(position)));
  const double seconds =
      std::max(allowed / 6, finder.BookHasMoves(position) ? internal::kBookSeconds : 0);
  constexpr double kQuickSolveSeconds = 1;
  const bool whole = finder.CanGiveAllFor(position, std::min(seconds, kQuickSolveSeconds));
  const auto start = std::chrono::steady_clock::now();

  std::vector<Cell> line;
  Scored scored(position);
  scored.Learn(analysis.value, analysis.plies_to_end);
  while (scored.position.outcome() == Outcome::kInProgress) {
    MoveScores scores(scored, internal::MovesInOrder(scored.position, random));
    for (size_t i = 0; line.empty() && i < scores.after_moves().size(); ++i) {
      const auto known = std::ranges::find(analysis.moves, scores.move(i), &MoveValue::cell);
      if (known != analysis.moves.end())
        scores.after_moves()[i].Learn(known->value, known->plies_to_end, 1);
    }
    const double gone = internal::SecondsSince(start);
    // A distance that the analysis has not found would take the time of the moves after the book.
    const bool by_book = finder.BookHasMoves(scored.position) && !scored.range.exact();
    NOUGHTS_ASSIGN_OR_RETURN(
        const std::optional<size_t> best,
        internal::BestMoveOf(finder, whole, by_book ? 0 : seconds - gone, scores));
    if (!best) break;
    line.push_back(scores.move(*best));
    scored = scores.after_moves()[*best];
  }
  return line;
}

Solver Solver::ForPlay() const {
  constexpr double kPlaySeconds = 5;
  return WithTimeLimit(seconds_ || SolvesWholeGame() ? std::nullopt : std::optional(kPlaySeconds));
}

absl::StatusOr<MoveValue> Solver::ChooseMove(const Position& position, Random* random) const {
  internal::ScoreFinder& finder = *finder_;
  NOUGHTS_RETURN_IF_ERROR(finder.RequireOwn({&position, 1}));
  if (position.outcome() != Outcome::kInProgress)
    return absl::InvalidArgumentError("the game is over, so there is no move to choose");
  if (const Proof* proof = finder.proof().get();
      proof != nullptr && proof->checked().value != Outcome::kDraw) {
    const std::optional<Proof::Answer> answer = proof->LookUp(position);
    if (answer && answer->move) return MoveValue{*answer->move, proof->checked().value};
  }
  const std::optional<double> limit = ForPlay().seconds_;
  const bool whole = finder.CanGiveAllFor(position, limit);
  std::vector<Cell> moves = internal::MovesInOrder(position, random);
  if (!whole) internal::SortByPromise(position, moves);
  MoveScores scores(Scored(position), std::move(moves));

  std::optional<size_t> best;
  if (whole || finder.BookHasMoves(position)) {
    const double seconds = seconds_.value_or(finder.UsualSeconds(position, true));
    NOUGHTS_ASSIGN_OR_RETURN(best, internal::BestMoveOf(finder, whole, seconds, scores));
  } else {
    NOUGHTS_RETURN_IF_ERROR(scores.LookUp(finder));
    NOUGHTS_RETURN_IF_ERROR(finder.WithSearch(limit, [&](Search& search, Watch& watch) {
      Watch for_value = watch.Share(0.5);
      scores.SearchValue(search, for_value);
      Watch for_best = watch.Share(0.9);
      best = scores.SearchBestMove(search, for_best);
      if (!best) best = scores.SearchSafeMove(search, watch);
    }));
  }
  return scores.ToAnalysis(true).moves[*best];
}

}  // namespace noughts
