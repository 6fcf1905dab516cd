#include "noughts/agents/match.h"

#include <algorithm>

#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/moves.h"
#include "noughts/engine/outcome.h"

namespace noughts {
namespace internal {
namespace {

// Each round has its own random numbers, so it does not depend on the others.
struct Round {
  uint64_t number;
  Position position;
  Random random;
  bool over = false;
};

absl::Status TakeReply(const Solver& solver, const Reply& reply, const Analysis& analysis,
                       Round& round, MatchResult& result) {
  constexpr size_t kMostProblems = 100;
  Position& position = round.position;
  const Mark mover = position.to_move();
  MatchResult::Side& own = mover == Mark::kX ? result.x : result.o;
  Stakes stakes = StakesOf(mover, analysis);
  Outcome outcome = WinFor(Opponent(mover));
  if (reply.moves.empty()) {
    own.grades.Add(position.ply(), MoveGrade::kIllegal, stakes);
    ++own.forfeits[static_cast<size_t>(reply.forfeit)];
    if (result.forfeits++ < kMostProblems)
      result.problems.push_back({round.number, position, reply.forfeit, reply.detail});
  } else {
    NOUGHTS_ASSIGN_OR_RETURN(Outcome after, ValueAfter(solver, position, analysis, reply.moves[0]));
    // The player's own search may have settled what ours had no time for.
    Outcome before = after == WinFor(mover) ? after : analysis.value;
    if (before == Outcome::kInProgress && after != Outcome::kInProgress) {
      NOUGHTS_ASSIGN_OR_RETURN(before, solver.Value(position));
    }
    stakes.lost = before == WinFor(Opponent(mover));
    if (stakes.lost) after = before;
    own.grades.Add(position.ply(), GradeOf(mover, before, after), stakes);
    TryMove(position, reply.moves[0]);
    outcome = position.outcome();
  }
  round.over = outcome != Outcome::kInProgress;
  if (round.over) ++result.games.of(outcome);
  return absl::OkStatus();
}

absl::Status PlayPly(const Solver& solver, Player& player, std::span<Round> rounds,
                     MatchResult& result) {
  std::vector<Position> positions;
  for (const Round& round : rounds) positions.push_back(round.position);
  // Where the values come from a search, only those of the moves that are tried are found.
  std::vector<Analysis> analyses;
  if (solver.SolvesWholeGame()) {
    NOUGHTS_ASSIGN_OR_RETURN(analyses, solver.AnalyzeAll(positions));
  } else {
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, solver.Values(positions));
    for (const Outcome value : values) analyses.push_back({value, {}});
  }
  std::vector<Turn> turns;
  for (Round& round : rounds)
    turns.push_back({round.position, &round.random, &analyses[turns.size()]});
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Reply> replies, player.Ask(turns));
  for (size_t i = 0; i < rounds.size(); ++i)
    NOUGHTS_RETURN_IF_ERROR(TakeReply(solver, replies[i], analyses[i], rounds[i], result));
  return absl::OkStatus();
}

}  // namespace
}  // namespace internal

absl::StatusOr<MatchResult> Match(const Solver& solver, Player& x, Player& o,
                                  const MatchOptions& options, const Resources& resources) {
  constexpr uint64_t kRoundsAtOnce = 1 << 12;
  MatchResult result = {solver.game(), options.seed, {x.name()}, {o.name()}};
  internal::Progress progress(resources, "match", options.rounds);
  Random seeds(options.seed);
  for (uint64_t started = 0; started < options.rounds;) {
    std::vector<internal::Round> rounds;
    while (started < options.rounds && rounds.size() < kRoundsAtOnce)
      rounds.push_back({++started, Position(solver.game()), Random(seeds.Next())});
    for (int ply = 0; !rounds.empty(); ++ply) {
      NOUGHTS_RETURN_IF_ERROR(
          internal::PlayPly(solver.AtAGlance(), ply % 2 == 0 ? x : o, rounds, result));
      const size_t ended =
          std::erase_if(rounds, [](const internal::Round& round) { return round.over; });
      if (!progress.Advance(ended)) return progress.status();
    }
  }
  std::ranges::sort(result.problems, {}, &MatchResult::Problem::round);
  return result;
}

}  // namespace noughts
