#include "noughts/search/search.h"

#include <algorithm>
#include <cstdlib>

#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"
#include "noughts/search/dfpn/prover.h"
#include "noughts/search/endgame.h"
#include "noughts/search/threats/move_choice.h"
#include "noughts/search/turns.h"

namespace noughts::internal {
namespace {

int EmptyCellsOf(const Position& position) { return position.game().cells() - position.ply(); }

// A game ends with a line of the last mover's, or with a full board.
bool CanScore(const Position& position, int score) {
  if (!RulesOf(position.game()).Has(kFirstLineEnds)) return true;
  const Endings& endings = position.game().endings();
  if (score == 0) return endings.full_board == Outcome::kDraw;
  const Mark mover = NextMover(position);
  const Outcome value = WinFor(score > 0 ? mover : Opponent(mover));
  const bool mover_is_last = (EmptyCellsOf(position) - std::abs(score)) % 2 == 0;
  return value == (mover_is_last == (mover == Mark::kX) ? endings.x_line : endings.o_line) ||
         (std::abs(score) == 1 && value == endings.full_board);
}

}  // namespace

ScoreRange ScoreRangeOf(const Position& position) {
  const int empty = EmptyCellsOf(position);
  const Outcome outcome = position.outcome();
  if (outcome != Outcome::kInProgress) {
    const int score = ScoreOfEnd(NextMover(position), outcome, empty);
    return {score, score};
  }
  ScoreRange range = {-kMaxCells - 1, kMaxCells + 1};
  const bool may_lose = MayWin(position)[Opponent(position.to_move())];
  Intersect(position, {may_lose ? -empty : 0, empty}, range);
  return range;
}

Outcome ValueOf(const Position& position, ScoreRange range) {
  if (!range.has_value()) return Outcome::kInProgress;
  return ValueOfScore(NextMover(position) == Mark::kX ? 0 : 1, range.least);
}

std::optional<int> PliesToEnd(const Position& position, ScoreRange range) {
  if (!range.exact()) return std::nullopt;
  return PliesOfScore(EmptyCellsOf(position), range.least);
}

void Intersect(const Position& position, ScoreRange known, ScoreRange& range) {
  if (known.least <= range.least && known.most >= range.most) return;
  range = {std::max(range.least, known.least), std::min(range.most, known.most)};
  while (range.least < range.most && !CanScore(position, range.least)) ++range.least;
  while (range.least < range.most && !CanScore(position, range.most)) --range.most;
}

uint64_t SearchBytes(const Resources& resources) {
  return resources.memory_bytes != 0 ? resources.memory_bytes : MemoryLimit(resources) / 2;
}

absl::StatusOr<Search> Search::Create(const Game& game, const Resources& resources) {
  const int threads = ThreadLimit(resources);
  auto turns = std::make_unique<Turns>(game, threads, SearchBytes(resources), nullptr);
  const uint64_t bytes = turns->bytes_left();
  if (!RulesOf(game).Has(kFirstLineEnds))
    return Search(std::move(turns), NewPlainSearch(bytes), nullptr);
  NOUGHTS_ASSIGN_OR_RETURN(std::unique_ptr<Searcher> prover,
                           Prover::Create(game, threads, bytes, nullptr));
  if (!RulesOf(game).Has(kSameGoal) || !CanSearchByAlphaBeta(game))
    return Search(std::move(turns), std::move(prover), nullptr);
  // Alpha-beta tells the side to move from the number of stones.
  NOUGHTS_ASSIGN_OR_RETURN(std::unique_ptr<Searcher> alpha_beta,
                           NewAlphaBeta(game, threads, bytes));
  return Search(std::move(turns), std::move(alpha_beta), std::move(prover));
}

Search::Search(std::unique_ptr<Turns> turns, std::unique_ptr<Searcher> searcher,
               std::unique_ptr<Searcher> for_set_ups)
    : turns_(std::move(turns)),
      searcher_(std::move(searcher)),
      for_set_ups_(std::move(for_set_ups)) {}

Search::Search(Search&& other) noexcept = default;
Search& Search::operator=(Search&& other) noexcept = default;
Search::~Search() = default;

Searcher& Search::SearcherFor(const Position& position) const {
  return position.is_set_up() && for_set_ups_ != nullptr ? *for_set_ups_ : *searcher_;
}

bool Search::relies_on_threats() const { return turns_->is_large(); }

std::optional<Search::KnownMove> Search::MoveFor(const Position& position) const {
  if (!last_move_ || last_move_->first != position) return std::nullopt;
  return last_move_->second;
}

std::optional<Cell> Search::GuidedMove(const Position& position, Watch& watch) {
  if (!relies_on_threats()) return std::nullopt;
  const Mark mover = position.to_move();
  const bool o_counts = position.game().endings().o_line == Outcome::kOWins;
  const int cell =
      ChooseByGuide(*turns_->win_search(), Turns::StonesFor(position, mover),
                    {o_counts || mover == Mark::kX, o_counts || mover == Mark::kO}, watch);
  return cell == kNoCell ? std::nullopt : std::optional(SpecOf(position.game()).CellAt(cell));
}

void Search::AskInTurns(const Position& position, bool mover_may_win, bool other_may_win,
                        Watch& watch, ScoreRange& range, absl::FunctionRef<bool(Watch&)> ask) {
  const Mark mover = position.to_move();
  ByPlayer<bool> may_win;
  may_win[mover] = mover_may_win;
  may_win[Opponent(mover)] = other_may_win;
  const std::optional<Turns::Win> win = turns_->Run(position, may_win, watch, ask);
  if (!win) return;
  Intersect(position,
            win->winner == mover ? ScoreRange{1, range.most} : ScoreRange{range.least, -1}, range);
  if (win->winner == mover) last_move_ = {position, {SpecOf(position.game()).CellAt(win->move), 1}};
}

bool Search::Ask(const Position& position, int score, Watch& watch, ScoreRange& range) {
  const std::optional<bool> reached = SearcherFor(position).AtLeast(position, score, watch);
  if (!reached) return false;
  if (const int move = SearcherFor(position).reaching_move(); *reached && move != kNoCell)
    last_move_ = {position, {SpecOf(position.game()).CellAt(move), score}};
  Intersect(position, *reached ? ScoreRange{score, range.most} : ScoreRange{range.least, score - 1},
            range);
  return true;
}

void Search::Narrow(const Position& position, bool distance, Watch& watch, ScoreRange& range) {
  const auto ask_until = [&](bool exact, Watch& time) {
    while (exact ? !range.exact() : !range.has_value()) {
      const int next = SearcherFor(position).NextQuestion(range);
      if (!Ask(position, std::clamp(next, range.least + 1, range.most), time, range)) return false;
    }
    return true;
  };
  if (distance ? range.exact() : range.has_value()) return;
  if (Endgame::Suits(position))
    return Intersect(position, Endgame(position).Score(distance), range);
  if (!range.has_value()) {
    AskInTurns(position, range.most > 0, range.least < 0, watch, range,
               [&](Watch& turn) { return ask_until(false, turn); });
  }
  if (distance && range.has_value()) ask_until(true, watch);
}

void Search::Compare(const Position& position, int score, Watch& watch, ScoreRange& range) {
  if (score <= range.least || score > range.most) return;
  if (Endgame::Suits(position)) return Narrow(position, true, watch, range);
  const auto ask = [&](Watch& turn) { return Ask(position, score, turn, range); };
  if (score != 0 && score != 1) {
    ask(watch);
    return;
  }
  // Either side's win would settle it. On a small board only the side in question is worth a try.
  AskInTurns(position, range.most > 0 && (score == 1 || relies_on_threats()),
             range.least < 0 && (score == 0 || relies_on_threats()), watch, range, ask);
}

}  // namespace noughts::internal
