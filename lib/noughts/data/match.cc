#include "noughts/data/match.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/progress.h"
#include "noughts/base/random.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/moves.h"
#include "noughts/solve/solver_access.h"

namespace noughts::internal {
namespace {

Position AfterMove(Position position, Cell cell) {
  TryMove(position, cell);
  return position;
}

bool CanWinAtOnce(const Position& position, Cell cell) {
  return AfterMove(position, cell).outcome() == WinFor(position.to_move());
}

class MatchReferee {
 public:
  MatchReferee(const Solver& solver, const ByPlayer<MatchPlayer>& players, MatchResult& result)
      : solver_(solver),
        players_(players),
        result_(result),
        whole_(SolverAccess::CanGiveAll(solver)) {}

  // Each round has its own random numbers, so it does not depend on the others.
  absl::Status Play(uint64_t first_round, uint64_t end_round, Random& seeds, Progress& progress) {
    std::vector<Round> rounds;
    for (uint64_t round = first_round; round < end_round; ++round)
      rounds.push_back({round + 1, Position(solver_.game()), Random(seeds.Next())});
    while (!rounds.empty()) {
      const size_t before = rounds.size();
      NOUGHTS_RETURN_IF_ERROR(PlayPly(rounds));
      std::erase_if(rounds, [](const Round& round) { return round.over; });
      if (!progress.Advance(before - rounds.size())) return progress.status();
    }
    return absl::OkStatus();
  }

 private:
  struct Round {
    uint64_t number;
    Position position;
    Random random;
    bool over = false;
  };

  absl::Status PlayPly(std::vector<Round>& rounds) {
    std::vector<Position> positions;
    positions.reserve(rounds.size());
    for (const Round& round : rounds) positions.push_back(round.position);
    const MatchPlayer& player = players_[positions.front().to_move()];
    std::vector<AgentReply> replies(rounds.size());
    if (player.agent != nullptr) {
      NOUGHTS_ASSIGN_OR_RETURN(replies, player.agent->Ask(positions));
    }
    // Where the values come from a search, only those of the moves that are tried are found.
    std::vector<Analysis> analyses(rounds.size());
    if (whole_) {
      NOUGHTS_ASSIGN_OR_RETURN(analyses, solver_.AnalyzeAll(positions));
    }
    for (size_t i = 0; i < rounds.size(); ++i) {
      if (!whole_) {
        NOUGHTS_ASSIGN_OR_RETURN(analyses[i].value, solver_.Value(positions[i]));
      }
      if (player.agent == nullptr) {
        NOUGHTS_ASSIGN_OR_RETURN(replies[i].move, OwnMove(player, analyses[i], rounds[i]));
      }
      NOUGHTS_RETURN_IF_ERROR(Take(replies[i], analyses[i], rounds[i]));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Outcome> ValueAfter(const Position& position, const Analysis& analysis,
                                     Cell cell) const {
    if (!whole_) return solver_.Value(AfterMove(position, cell));
    return std::ranges::find(analysis.moves, cell, &MoveValue::cell)->value;
  }

  absl::StatusOr<Cell> OwnMove(const MatchPlayer& player, const Analysis& analysis,
                               Round& round) const {
    const Position& position = round.position;
    std::vector<Cell> moves = position.LegalMoves();
    round.random.Shuffle(std::span(moves));
    if (static_cast<double>(round.random.Next() >> 11) * 0x1p-53 >= player.perfect_share)
      return moves.front();

    // It takes the fastest win and the slowest loss where a table has every distance. Elsewhere it
    // looks one move ahead, as a search for them would make its play depend on the machine.
    NOUGHTS_ASSIGN_OR_RETURN(const ScoreTable* table, SolverAccess::ScoresFor(solver_, UINT32_MAX));
    if (const auto scored = table == nullptr
                                ? std::nullopt
                                : table->Analyze(Access::StonesOf<Bitboard<1>>(position))) {
      return *std::ranges::find_if(moves, [&](Cell cell) {
        return (scored->keep_score >> SpecOf(position.game()).IndexOf(cell) & 1) != 0;
      });
    }
    const auto wins = [&](Cell cell) { return CanWinAtOnce(position, cell); };
    if (const auto found = std::ranges::find_if(moves, wins); found != moves.end()) return *found;
    for (const bool must_hold : {true, false}) {
      for (const Cell cell : moves) {
        if (must_hold && LosesAtOnce(position, cell)) continue;
        if (analysis.value == Outcome::kInProgress ||
            WorthTo(position.to_move(), analysis.value) == 0)
          return cell;
        NOUGHTS_ASSIGN_OR_RETURN(const Outcome value, ValueAfter(position, analysis, cell));
        if (value == analysis.value) return cell;
      }
    }
    return moves.front();
  }

  static bool LosesAtOnce(const Position& position, Cell cell) {
    const Position next = AfterMove(position, cell);
    return next.outcome() == WinFor(Opponent(position.to_move())) ||
           std::ranges::any_of(next.LegalMoves(),
                               [&](Cell reply) { return CanWinAtOnce(next, reply); });
  }

  absl::Status Take(const AgentReply& reply, const Analysis& analysis, Round& round) {
    constexpr size_t kMostProblems = 100;
    const Position& position = round.position;
    const Mark mover = position.to_move();
    MatchResult::OfPlayer& own = result_.players[mover];
    const Stakes stakes = StakesOf(mover, analysis);
    Outcome outcome = WinFor(Opponent(mover));
    if (reply.move) {
      NOUGHTS_ASSIGN_OR_RETURN(const Outcome after, ValueAfter(position, analysis, *reply.move));
      own.grades.Add(position.ply(), GradeOf(mover, analysis.value, after), stakes);
      TryMove(round.position, *reply.move);
      outcome = round.position.outcome();
    } else {
      own.grades.Add(position.ply(), MoveGrade::kIllegal, stakes);
      ++own.forfeits[static_cast<size_t>(reply.forfeit)];
      if (result_.problems.size() < kMostProblems)
        result_.problems.push_back({round.number, position, reply.forfeit, reply.detail});
    }
    round.over = outcome != Outcome::kInProgress;
    result_.games +=
        {outcome == Outcome::kXWins, outcome == Outcome::kOWins, outcome == Outcome::kDraw};
    return absl::OkStatus();
  }

  const Solver& solver_;
  const ByPlayer<MatchPlayer>& players_;
  MatchResult& result_;
  const bool whole_;
};

}  // namespace

absl::StatusOr<std::optional<MatchPlayer>> MatchPlayer::Parse(const std::string& word) {
  constexpr std::string_view kPartly = "perfect:";
  const std::string lower = absl::AsciiStrToLower(word);
  if (lower == "random" || lower == "perfect")
    return MatchPlayer{lower, nullptr, lower == "perfect" ? 1.0 : 0.0};
  if (!lower.starts_with(kPartly)) return std::nullopt;
  if (double share = 0;
      absl::SimpleAtod(lower.substr(kPartly.size()), &share) && share >= 0 && share <= 1)
    return MatchPlayer{lower, nullptr, share};
  return absl::InvalidArgumentError(
      absl::StrCat("'", word, "': after 'perfect:' comes a share from 0 to 1, such as 0.8"));
}

uint64_t MatchResult::forfeits() const {
  uint64_t count = 0;
  for (const Mark mark : {Mark::kX, Mark::kO})
    count += std::reduce(players[mark].forfeits.begin(), players[mark].forfeits.end());
  return count;
}

uint64_t MatchResult::unsettled() const {
  return players[Mark::kX].grades.totals.of(MoveGrade::kUnsettled) +
         players[Mark::kO].grades.totals.of(MoveGrade::kUnsettled);
}

absl::StatusOr<MatchResult> PlayMatch(const Solver& solver, const ByPlayer<MatchPlayer>& players,
                                      uint64_t rounds, uint64_t seed, const Resources& resources) {
  constexpr uint64_t kRoundsAtOnce = 1 << 12;
  MatchResult result = {
      .game = solver.game(), .seed = seed, .games = {}, .players = {}, .problems = {}};
  for (const Mark mark : {Mark::kX, Mark::kO}) result.players[mark].name = players[mark].name;
  MatchReferee referee(solver, players, result);
  Progress progress(resources, "match", rounds);
  Random seeds(seed);
  for (uint64_t first = 0; first < rounds; first += kRoundsAtOnce)
    NOUGHTS_RETURN_IF_ERROR(
        referee.Play(first, std::min(rounds, first + kRoundsAtOnce), seeds, progress));
  std::ranges::sort(result.problems, {}, &MatchProblem::round);
  return result;
}

std::pair<double, double> ConfidenceInterval(uint64_t count, uint64_t all) {
  constexpr double kZ = 1.959964;
  const auto hits = static_cast<double>(count);
  const auto tries = static_cast<double>(all);
  const double middle = (hits + kZ * kZ / 2) / (tries + kZ * kZ);
  const double reach =
      kZ * std::sqrt(hits * (tries - hits) / tries + kZ * kZ / 4) / (tries + kZ * kZ);
  return {std::max(0.0, middle - reach), std::min(1.0, middle + reach)};
}

}  // namespace noughts::internal
