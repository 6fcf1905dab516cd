#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/functional/function_ref.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/position.h"
#include "noughts/search/threats/win_search.h"

namespace noughts::internal {

// Shares the time between the search for a win, which can only find one, and a complete search. The
// cheaper a win looks, the more time it gets.
class Turns {
 public:
  // `journal` may be null.
  Turns(Game game, int threads, uint64_t most_bytes, Journal* journal);

  // What is left of the memory for the complete search.
  uint64_t bytes_left() const { return most_bytes_ - win_bytes_; }

  // Whether a complete search has little hope early in the game, and the search for a win has some.
  static bool IsLarge(const Game& game);
  bool is_large() const { return IsLarge(game_); }

  struct Win {
    Mark winner;
    int move;  // If the winner is to move.
    Citation proof;
  };

  // Gives turns until one of those that may win is shown to, or `complete` says true, or the watch
  // ends. A call for the same position as the last goes on with the same shares.
  std::optional<Win> Run(const Position& position, ByPlayer<bool> may_win, Watch& watch,
                         absl::FunctionRef<bool(Watch&)> complete);

  // How far the likeliest search for a win is, if one looks likely at all.
  WinSearch::Answered answered() const { return answered_; }

  // Null if the rules do not suit it.
  WinSearch* win_search();

  static SideStones StonesFor(const Position& position, Mark attacker);

 private:
  struct Contender {
    double seconds = 0;
    double cost = 0;
  };

  const Game game_;
  const int threads_;
  const uint64_t most_bytes_;
  const uint64_t win_bytes_;
  Journal* const journal_;
  std::unique_ptr<WinSearch> win_search_;
  std::optional<Position> position_;
  ByPlayer<Contender> attackers_;
  double complete_seconds_ = 0;
  WinSearch::Answered answered_;
};

// Whether each side may win a position in progress, as far as that is known without a search.
ByPlayer<bool> MayWin(const Position& position);

}  // namespace noughts::internal
