#include "noughts/search/search.h"

#include <algorithm>
#include <cstdlib>

#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"
#include "noughts/search/endgame.h"
#include "noughts/search/searcher.h"

namespace noughts::internal {
namespace {

int EmptyCellsOf(const Position& position) { return position.game().cells() - position.ply(); }

// A game ends with a move of the winner's, or in misère of the loser's.
bool CanScore(const Position& position, int score) {
  if (!RulesOf(position.game()).Has(kSameGoal)) return true;
  const bool mover_is_last = (EmptyCellsOf(position) - std::abs(score)) % 2 == 0;
  return score == 0 || mover_is_last == ((score > 0) != position.game().misere());
}

}  // namespace

ScoreRange ScoreRangeOf(const Position& position) {
  const int empty = EmptyCellsOf(position);
  const Outcome outcome = position.outcome();
  if (outcome != Outcome::kInProgress) {
    const int score = ScoreOfEnd(MoverAt(position.ply()), outcome, empty);
    return {score, score};
  }
  return {CanScore(position, -empty) ? -empty : 1 - empty,
          CanScore(position, empty) ? empty : empty - 1};
}

Outcome ValueOf(const Position& position, ScoreRange range) {
  return range.has_value() ? ValueOfScore(position.ply(), range.least) : Outcome::kInProgress;
}

std::optional<int> PliesToEnd(const Position& position, ScoreRange range) {
  if (!range.exact()) return std::nullopt;
  return PliesOfScore(EmptyCellsOf(position), range.least);
}

void Intersect(const Position& position, ScoreRange known, ScoreRange& range) {
  if (known.least > range.least)
    range.least = known.least + (CanScore(position, known.least) ? 0 : 1);
  if (known.most < range.most) range.most = known.most - (CanScore(position, known.most) ? 0 : 1);
}

uint64_t SearchBytes(const Resources& resources) {
  return resources.memory_bytes != 0 ? resources.memory_bytes : MemoryLimit(resources) / 2;
}

absl::StatusOr<Search> Search::Create(const Game& game, const Resources& resources) {
  if (!RulesOf(game).Has(kSameGoal)) return Search(NewPlainSearch(SearchBytes(resources)));
  const auto create = CanSearchByAlphaBeta(game) ? NewAlphaBeta : NewProofNumberSearch;
  NOUGHTS_ASSIGN_OR_RETURN(std::unique_ptr<Searcher> searcher,
                           create(game, ThreadLimit(resources), SearchBytes(resources)));
  return Search(std::move(searcher));
}

bool Search::Ask(const Position& position, int score, Watch& watch, ScoreRange& range) {
  const std::optional<bool> reached = searcher_->AtLeast(position, score, watch);
  if (!reached) return false;
  Intersect(position, *reached ? ScoreRange{score, range.most} : ScoreRange{range.least, score - 1},
            range);
  return true;
}

void Search::Narrow(const Position& position, bool distance, Watch& watch, ScoreRange& range) {
  const auto settled = [&] { return distance ? range.exact() : range.has_value(); };
  if (!settled() && Endgame::Suits(position))
    return Intersect(position, Endgame(position).Score(distance), range);
  while (!settled()) {
    const int score = std::clamp(searcher_->NextQuestion(range), range.least + 1, range.most);
    if (!Ask(position, score, watch, range)) return;
  }
}

void Search::Compare(const Position& position, int score, Watch& watch, ScoreRange& range) {
  if (score <= range.least || score > range.most) return;
  if (Endgame::Suits(position)) return Narrow(position, true, watch, range);
  Ask(position, score, watch, range);
}

}  // namespace noughts::internal
