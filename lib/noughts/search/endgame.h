#ifndef NOUGHTS_SEARCH_ENDGAME_H_
#define NOUGHTS_SEARCH_ENDGAME_H_

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "noughts/engine/position.h"

namespace noughts::internal {

// An alpha-beta search of a position with few empty cells, on a board of any size. It sees only
// those cells, and what each line that is still open lacks among them.
class Endgame {
 public:
  // The most empty cells for which a search takes a moment.
  static int MostEmpty(const Game& game);

  // `position` is in progress, and has no more than that.
  explicit Endgame(const Position& position);

  // For a legal move: 0 for a draw; for a win, 1 more than the cells left empty at
  // the end; for a loss, minus that. Unless `exact`, only the sign is right.
  int Score(Cell move, bool exact);

 private:
  static constexpr int kMaxEmpty = 24;

  // The empty cells that a line lacks, and those that its player must not take.
  struct Need {
    uint32_t cells;
    uint32_t flanks;

    friend auto operator<=>(const Need&, const Need&) = default;
  };

  struct Bounds {
    uint64_t key = ~uint64_t{0};
    int8_t least = 0;
    int8_t most = 0;
  };

  unsigned Playable(unsigned empty) const;

  // `side` is 0 for the first mover.
  int AfterMove(int side, unsigned own, unsigned other, unsigned move, int alpha, int beta);
  int Search(int side, unsigned own, unsigned other, int alpha, int beta);

  bool misere_;
  unsigned all_ = 0;
  std::vector<Cell> cells_;        // Of each bit.
  std::vector<unsigned> columns_;  // Under gravity. A lower cell has a higher bit.
  std::array<std::vector<Need>, 2> needs_;
  std::vector<unsigned> order_;  // The cells that are in most lines come first, or in misère last.
  std::vector<Bounds> known_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SEARCH_ENDGAME_H_
