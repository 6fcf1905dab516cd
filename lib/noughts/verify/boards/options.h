// Which boards a checker is asked about.
#ifndef NOUGHTS_VERIFY_BOARDS_OPTIONS_H_
#define NOUGHTS_VERIFY_BOARDS_OPTIONS_H_

#include <cstdint>

#include "noughts/engine/board.h"

namespace noughts::internal {

// 4x5 takes minutes, and each further cell three times as long.
inline constexpr int kExhaustibleCells = 20;

enum class Domain : uint8_t { kReachable, kAll };

struct VerifyOptions {
  Domain domain = Domain::kReachable;
  Starter first = Starter::kX;
  bool exhaustive = false;  // Even beyond kExhaustibleCells.
  // For a board that is not exhausted.
  uint64_t random_games = 1000;
  uint64_t seed = 1;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_BOARDS_OPTIONS_H_
