#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/engine/game.h"

namespace noughts {

// A reason why no game reaches a board.
enum class Defect : uint8_t {
  kTooManyX,
  kTooManyO,
  kBothHaveLine,
  kPlayAfterWin,
  kNoSingleMove,   // One player's lines share no cell.
  kFloatingStone,  // Under gravity.
  kNoOrder,        // Under gravity or the exact rule: every order of the stones breaks a rule.
  kUndecided,      // The search for an order gave up, so a game may reach it after all.
};

// Such as "too many X" or "play went on after a win".
std::string_view ToString(Defect defect);

// Any arrangement of marks, legal or not.
class Board {
 public:
  // `marks` gives every cell, row by row.
  static absl::StatusOr<Board> Create(const Game& game, std::vector<Mark> marks);

  // The empty board.
  explicit Board(const Game& game) : game_(game), marks_(game.cells(), Mark::kEmpty) {}

  const Game& game() const { return game_; }
  std::span<const Mark> marks() const { return marks_; }

  // Every reason why no game that `first` starts reaches this board; none if one does.
  std::vector<Defect> Defects(Starter first = Starter::kX) const;

  // The rows joined by '/', with '.' for an empty cell: "XO./XO./X..". Layers are joined by "//".
  std::string ToString() const;

  friend bool operator==(const Board&, const Board&) = default;

 private:
  friend struct internal::Access;

  Board(Game game, std::vector<Mark> marks) : game_(std::move(game)), marks_(std::move(marks)) {}

  Game game_;
  std::vector<Mark> marks_;
};

}  // namespace noughts
