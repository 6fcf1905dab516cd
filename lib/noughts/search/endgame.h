#ifndef NOUGHTS_SEARCH_ENDGAME_H_
#define NOUGHTS_SEARCH_ENDGAME_H_

#include <array>
#include <cstdint>
#include <vector>

#include "noughts/engine/position.h"

namespace noughts::internal {

// An alpha-beta search of a position with few empty cells, on a board of any size. It sees only
// those cells, and what each line that is still open lacks among them.
class Endgame {
 public:
  static constexpr int kMaxEmpty = 16;

  // `position` is in progress.
  explicit Endgame(const Position& position);

  // For the mover's n-th legal move: 0 for a draw; for a win, 1 more than the cells left empty at
  // the end; for a loss, minus that. Unless `exact`, only the sign is right.
  int Score(int move, bool exact);

 private:
  struct Bounds {
    uint32_t key = ~uint32_t{0};
    int8_t least = 0;
    int8_t most = 0;
  };

  // `side` is 0 for the first mover.
  int AfterMove(int side, unsigned own, unsigned other, unsigned move, int alpha, int beta);
  int Search(int side, unsigned own, unsigned other, int alpha, int beta);

  bool misere_;
  unsigned all_ = 0;
  std::array<std::vector<uint16_t>, 2> needs_;
  std::vector<unsigned> order_;  // The cells that are in most lines come first, or in misère last.
  std::vector<Bounds> known_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SEARCH_ENDGAME_H_
