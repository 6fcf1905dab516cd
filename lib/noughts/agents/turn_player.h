#pragma once

#include <span>
#include <vector>

#include "noughts/agents/player.h"
#include "noughts/base/status_macros.h"

namespace noughts::internal {

// A player that takes its turns one by one.
class TurnPlayer : public Player {
 public:
  using Player::Player;

 private:
  virtual absl::StatusOr<MoveValue> Choose(const Turn& turn) = 0;

  absl::StatusOr<std::vector<Reply>> Answer(std::span<const Turn> turns) final {
    std::vector<Reply> replies;
    for (const Turn& turn : turns) {
      NOUGHTS_ASSIGN_OR_RETURN(const MoveValue move, Choose(turn));
      replies.push_back(
          {.moves = {move.cell}, .value = move.value, .plies_to_end = move.plies_to_end});
    }
    return replies;
  }
};

}  // namespace noughts::internal
