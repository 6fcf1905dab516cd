#include "noughts/verify/builtin/referee_checker.h"

#include <vector>

#include "noughts/classic/referee.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/reachability.h"

namespace noughts::internal {
namespace {

// Neighbouring boards share most of their moves, so it keeps the referee as it stood after each.
class Replayer {
 public:
  explicit Replayer(const Game& game) : spec_(SpecOf(game)) {
    steps_.push_back({classic::TicTacToe(game), kNoCell, false});
  }

  void Restart() { ply_ = 0; }

  void Play(int index) {
    ++ply_;
    if (ply_ <= known_ && steps_[ply_].cell == index) return;
    if (ply_ == steps_.size()) steps_.push_back(steps_.back());
    Step& step = steps_[ply_] = steps_[ply_ - 1];
    const Cell cell = spec_.CellAt(index);
    step.cell = index;
    step.refused |= step.referee.Move(MoverAt(static_cast<int>(ply_) - 1), cell.row, cell.col) ==
                    classic::MoveResult::kInvalid;
    known_ = ply_;
  }

  Outcome status() const {
    return steps_[ply_].refused ? Outcome::kBoth : steps_[ply_].referee.status();
  }

 private:
  struct Step {
    classic::TicTacToe referee;
    int cell;
    bool refused;
  };

  BoardSpec spec_;
  std::vector<Step> steps_;
  size_t ply_ = 0;
  size_t known_ = 0;
};

}  // namespace

void CheckByReferee(const Game& game, const Cases& cases, std::span<Outcome> outcomes) {
  Replayer replayer(game);
  WithRules(game, [&]<typename R>(R rules) {
    for (size_t i = 0; i < cases.size(); ++i) {
      const History history = cases.history(i);
      if (!history.reachable()) continue;
      replayer.Restart();
      ForEachMoveUpTo(rules, cases.stones<BitsOf<R>>(i), history.first, history.last_move,
                      [&](int cell) { replayer.Play(cell); });
      // Judging twice undoes misère. The referee calls whoever starts X.
      const Outcome lines = ApplyMisere(game, replayer.status());
      outcomes[i] = history.first == Mark::kX ? lines : WithPlayersSwapped(lines);
    }
  });
}

}  // namespace noughts::internal
