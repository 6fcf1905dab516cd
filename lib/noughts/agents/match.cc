#include "noughts/agents/match.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/moves.h"
#include "noughts/engine/outcome.h"

namespace noughts {
namespace internal {
namespace {

// Each round has its own random numbers, so it does not depend on the others.
struct Round {
  PlayedGame game;
  Position position;
  Random random;

  bool first_moves() const { return (position.to_move() == Mark::kX) != game.swapped; }
};

absl::Status TakeReply(const Solver& solver, const Reply& reply, const Analysis& analysis,
                       Round& round, MatchResult& result) {
  constexpr size_t kMostProblems = 100;
  Position& position = round.position;
  const Mark mover = position.to_move();
  MatchResult::Side& own = round.first_moves() ? result.x : result.o;
  Stakes stakes = StakesOf(mover, analysis);
  Outcome outcome = WinFor(Opponent(mover));
  if (reply.moves.empty()) {
    own.grades.Add(position.ply(), MoveGrade::kIllegal, stakes);
    ++own.forfeits[static_cast<size_t>(reply.forfeit)];
    round.game.forfeit = reply.forfeit;
    if (result.forfeits++ < kMostProblems)
      result.problems.push_back({round.game.round, position, reply.forfeit, reply.detail});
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
    round.game.moves.push_back(reply.moves[0]);
    outcome = position.outcome();
  }
  round.game.outcome = outcome;
  return absl::OkStatus();
}

absl::Status PlayPly(const Solver& solver, Player& player, std::span<Round* const> rounds,
                     MatchResult& result) {
  std::vector<Position> positions;
  for (const Round* round : rounds) positions.push_back(round->position);
  // Where the values come from a search, only those of the moves that are tried are found.
  std::vector<Analysis> analyses;
  if (solver.SolvesWholeGame()) {
    NOUGHTS_ASSIGN_OR_RETURN(analyses, solver.AnalyzeAll(positions));
  } else {
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, solver.Values(positions));
    for (const Outcome value : values) analyses.push_back({value, {}});
  }
  std::vector<Turn> turns;
  for (Round* round : rounds)
    turns.push_back({round->position, &round->random, &analyses[turns.size()]});
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Reply> replies, player.Ask(turns));
  for (size_t i = 0; i < rounds.size(); ++i)
    NOUGHTS_RETURN_IF_ERROR(TakeReply(solver, replies[i], analyses[i], *rounds[i], result));
  return absl::OkStatus();
}

// They take turns in all the games at once.
absl::Status PlayRounds(const Solver& solver, std::array<Player*, 2> players,
                        std::span<Round> rounds, Progress& progress, MatchResult& result) {
  const auto is_over = [](const Round* round) {
    return round->game.outcome != Outcome::kInProgress;
  };
  std::vector<Round*> open;
  for (Round& round : rounds) open.push_back(&round);
  for (int turn = 0; !open.empty(); turn = 1 - turn) {
    std::vector<Round*> due = open;
    std::erase_if(due, [&](const Round* round) { return round->first_moves() != (turn == 0); });
    if (!due.empty()) NOUGHTS_RETURN_IF_ERROR(PlayPly(solver, *players[turn], due, result));
    if (!progress.Advance(std::erase_if(open, is_over))) return progress.status();
  }
  return absl::OkStatus();
}

absl::StatusOr<Round> StartRound(const Game& game, const MatchOptions& options, uint64_t index,
                                 uint64_t seed) {
  Round round = {{index + 1, options.swap && index % 2 == 1}, Position(game), Random(seed)};
  if (options.openings.empty()) return round;
  const size_t opening = index / (options.swap ? 2 : 1) % options.openings.size();
  round.game.moves = options.openings[opening];
  for (const Cell cell : round.game.moves) {
    if (TryMove(round.position, cell) || round.position.outcome() != Outcome::kInProgress)
      return absl::InvalidArgumentError(
          absl::StrCat("opening ", opening + 1, " is illegal, or ends the game"));
  }
  return round;
}

void CountRounds(std::span<const Round> rounds, MatchResult& result) {
  int points = 0;
  for (const Round& round : rounds) {
    const int worth = WorthTo(round.game.swapped ? Mark::kO : Mark::kX, round.game.outcome);
    ++result.games.of(round.game.outcome);
    if (worth != 1) ++(worth == 2 ? result.x : result.o).wins;
    points += worth;
    if (!result.swap || round.game.swapped) ++result.by_points[std::exchange(points, 0)];
  }
}

}  // namespace
}  // namespace internal

// The interval is the normal one for the mean score, after Agresti and Coull's correction, which
// adds about two wins and two losses. Without that, a run of equal results would seem certain.
MatchResult::Elo MatchResult::elo() const {
  constexpr double kZ = 1.959964;
  const auto elo_of = [](double score) {
    return score <= 0 ? -HUGE_VAL : score >= 1 ? HUGE_VAL : 400 * std::log10(score / (1 - score));
  };
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (size_t points = 0; points < by_points.size(); ++points) {
    const double score = static_cast<double>(points) / (swap ? 4 : 2);
    const auto times = static_cast<double>(by_points[points]);
    count += times;
    sum += times * score;
    squares += times * score * score;
  }
  const double padded = count + kZ * kZ;
  const double mean = (sum + kZ * kZ / 2) / padded;
  const double reach = kZ * std::sqrt(((squares + kZ * kZ / 2) / padded - mean * mean) / padded);
  return {elo_of(sum / count), elo_of(mean - reach), elo_of(mean + reach)};
}

absl::StatusOr<MatchResult> Match(const Solver& solver, Player& x, Player& o,
                                  const MatchOptions& options, const Resources& resources) {
  if (options.swap && options.rounds % 2 == 1)
    return absl::InvalidArgumentError(
        internal::Advice("{swap=True} needs an even number of {rounds}"));
  const bool singly = x.plays_one_game_at_a_time() || o.plays_one_game_at_a_time();
  const uint64_t at_once = singly ? 2 : 1 << 12;  // No pair is parted.
  MatchResult result = {solver.game(), options.seed, {x.name()}, {o.name()}, {}, options.swap};
  internal::Progress progress(resources, "match", options.rounds);
  Random seeds(options.seed);
  for (uint64_t started = 0; started < options.rounds;) {
    std::vector<internal::Round> rounds;
    while (started < options.rounds && rounds.size() < at_once) {
      NOUGHTS_ASSIGN_OR_RETURN(
          internal::Round round,
          internal::StartRound(solver.game(), options, started++, seeds.Next()));
      rounds.push_back(std::move(round));
    }
    const size_t together = singly ? 1 : rounds.size();
    for (size_t at = 0; at < rounds.size(); at += together) {
      NOUGHTS_RETURN_IF_ERROR(internal::PlayRounds(
          solver.AtAGlance(), {&x, &o}, std::span(rounds).subspan(at, together), progress, result));
    }
    internal::CountRounds(rounds, result);
    for (size_t i = 0; options.record && i < rounds.size(); ++i)
      NOUGHTS_RETURN_IF_ERROR(options.record(rounds[i].game));
  }
  std::ranges::sort(result.problems, {}, &MatchResult::Problem::round);
  return result;
}

}  // namespace noughts
