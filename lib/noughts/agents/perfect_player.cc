#include "noughts/agents/perfect_player.h"

#include <algorithm>
#include <vector>

#include "noughts/agents/grade.h"
#include "noughts/agents/turn_player.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/moves.h"
#include "noughts/search/turns.h"
#include "noughts/solver/score_table.h"

namespace noughts::internal {
namespace {

bool WinsAtOnce(const Position& position, Cell cell) {
  return position.Play(cell)->outcome() == WinFor(position.to_move());
}

bool LosesAtOnce(const Position& position, Cell cell) {
  const Position next = *position.Play(cell);
  return next.outcome() == WinFor(Opponent(position.to_move())) ||
         std::ranges::any_of(next.LegalMoves(),
                             [&](Cell reply) { return WinsAtOnce(next, reply); });
}

// Up to `most` of the `moves` that keep a known value, in their order. It takes the fastest win and
// the slowest loss where a table has every distance. Elsewhere it looks one move ahead, as a search
// for them would make a match depend on the machine.
absl::StatusOr<std::vector<Cell>> KeepValue(const Solver& solver, const Position& position,
                                            const Analysis& known, const std::vector<Cell>& moves,
                                            size_t most) {
  std::vector<Cell> kept;
  NOUGHTS_ASSIGN_OR_RETURN(const ScoreTable* table, ScoreTableOf(solver, UINT32_MAX));
  const auto scored = table == nullptr || position.is_set_up()
                          ? std::nullopt
                          : table->Analyze(Access::StonesOf<Bitboard<1>>(position));
  for (const Cell cell : moves) {
    if (kept.size() < most &&
        (scored ? (scored->keep_score >> SpecOf(position.game()).IndexOf(cell) & 1) != 0
                : WinsAtOnce(position, cell)))
      kept.push_back(cell);
  }
  for (const bool must_hold : {true, false}) {
    if (!kept.empty()) return kept;
    for (const Cell cell : moves) {
      if (kept.size() == most || (must_hold && LosesAtOnce(position, cell))) continue;
      Outcome value = known.value;
      if (WorthTo(position.to_move(), known.value) > 0) {
        NOUGHTS_ASSIGN_OR_RETURN(value, ValueAfter(solver, position, known, cell));
      }
      if (value == known.value) kept.push_back(cell);
    }
  }
  return kept.empty() ? moves : kept;
}

class PerfectPlayer final : public TurnPlayer {
 public:
  PerfectPlayer(const std::string& name, const Solver& solver, double share)
      : TurnPlayer(name), solver_(solver.WithTimeLimit()), share_(share) {}

 private:
  absl::StatusOr<MoveValue> Choose(const Turn& turn) override {
    Random& random = turn.random != nullptr ? *turn.random : own_;
    std::vector<Cell> moves = turn.position.LegalMoves();
    random.Shuffle(std::span(moves));
    if (static_cast<double>(random.Next() >> 11) * 0x1p-53 >= share_)
      return MoveValue{moves.front()};
    if (turn.known == nullptr || Turns::IsLarge(solver_.game()))
      return solver_.ChooseMove(turn.position, turn.random);
    // In a match, it starts from what the match has found of the position.
    Analysis known = *turn.known;
    if (known.value == Outcome::kInProgress) {
      NOUGHTS_ASSIGN_OR_RETURN(known.value, solver_.Value(turn.position));
    }
    NOUGHTS_ASSIGN_OR_RETURN(const auto kept, KeepValue(solver_, turn.position, known, moves, 1));
    return MoveValue{kept.front()};
  }

  // As it plays in a match.
  absl::Status Weigh(std::span<const Position> positions, std::span<double> chances) override {
    const Game& game = positions[0].game();
    std::vector<Analysis> analyses(positions.size());
    if (share_ > 0) {
      NOUGHTS_ASSIGN_OR_RETURN(const ScoreTable* table, ScoreTableOf(solver_, UINT32_MAX));
      if (table == nullptr || std::ranges::any_of(positions, &Position::is_set_up)) {
        NOUGHTS_ASSIGN_OR_RETURN(analyses, solver_.AnalyzeAll(positions));
        if (!std::ranges::all_of(analyses, &Analysis::settled))
          return absl::DeadlineExceededError("its moves are not settled in time");
      }
    }
    for (size_t i = 0; i < positions.size(); ++i) {
      const auto spread = [&](const std::vector<Cell>& cells, double share) {
        for (const Cell cell : cells)
          chances[i * MoveNumbers(game) + NumberOfMove(game, cell)] +=
              share / static_cast<double>(cells.size());
      };
      const std::vector<Cell> moves = positions[i].LegalMoves();
      spread(moves, 1 - share_);
      if (share_ == 0) continue;
      NOUGHTS_ASSIGN_OR_RETURN(const auto kept,
                               KeepValue(solver_, positions[i], analyses[i], moves, moves.size()));
      spread(kept, share_);
    }
    return absl::OkStatus();
  }

  const Solver solver_;
  const double share_;
  Random own_{1};
};

}  // namespace

std::unique_ptr<Player> NewPerfectPlayer(const std::string& name, const Solver& solver,
                                         double share) {
  return std::make_unique<PerfectPlayer>(name, solver, share);
}

}  // namespace noughts::internal
