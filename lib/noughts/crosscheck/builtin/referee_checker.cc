#include "noughts/crosscheck/builtin/verify.h"

#include <vector>

#include "noughts/classic/classic.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/reachability.h"

namespace noughts::internal {
namespace {

// It keeps the referee as it stood after each move. Most boards are one move on from a board of the
// game before, and need only that.
template <typename RulesPtr>
class Replayer {
 public:
  using Bits = BitsOf<RulesPtr>;

  Replayer(const Game& game, RulesPtr rules)
      : rules_(rules), steps_(game.cells() + 1, {classic::TicTacToe(game)}) {
    for (int index = 0; index < game.cells(); ++index) cells_.push_back(SpecOf(game).CellAt(index));
  }

  // X is whoever starts. It is kBoth if the referee refuses a move.
  Outcome StatusOf(const Stones<Bits>& stones, int last_move) {
    if (last_move == kNoCell) return steps_[0].referee.status();
    const Bits last = Bits::Of(last_move);
    const Stones<Bits> before = {stones.x.Without(last), stones.o.Without(last)};
    for (int ply = last_ply_; ply >= 0; --ply) {
      if (steps_[ply].stones == before) return Play(ply, last_move);
    }
    int ply = 0;
    Outcome status = Outcome::kInProgress;
    ForEachMoveUpTo(rules_, stones, Mark::kX, last_move, [&](int cell) {
      const bool known = steps_[ply + 1].stones == steps_[ply].stones.With(MoverAt(ply), cell);
      status = known && cell != last_move ? status : Play(ply, cell);
      ++ply;
    });
    return status;
  }

 private:
  struct Step {
    classic::TicTacToe referee;
    Stones<Bits> stones = {};
    bool refused = false;
  };

  Outcome Play(int ply, int cell) {
    last_ply_ = ply + 1;
    Step& step = steps_[ply + 1];
    step.referee = steps_[ply].referee;
    step.stones = steps_[ply].stones.With(MoverAt(ply), cell);
    step.refused = steps_[ply].refused;
    step.refused |= step.referee.Move(MoverAt(ply), cells_[cell].row, cells_[cell].col) ==
                    classic::MoveResult::kInvalid;
    return step.refused ? Outcome::kBoth : step.referee.status();
  }

  RulesPtr rules_;
  std::vector<Step> steps_;
  std::vector<Cell> cells_;
  int last_ply_ = 0;
};

}  // namespace

void CheckByReferee(const Game& game, const Cases& cases, std::span<Outcome> outcomes) {
  WithRules(game, [&]<typename R>(R rules) {
    Replayer replayer(game, rules);
    for (size_t i = 0; i < cases.size(); ++i) {
      const History history = cases.history(i);
      if (!history.reachable()) continue;
      const auto stones = cases.stones<BitsOf<R>>(i);
      const bool swapped = history.first != Mark::kX;
      const Outcome status =
          replayer.StatusOf(swapped ? stones.Swapped() : stones, history.last_move);
      // That undoes misère too.
      outcomes[i] = swapped != game.misere() ? WithPlayersSwapped(status) : status;
    }
  });
}

}  // namespace noughts::internal
