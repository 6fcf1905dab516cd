#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "noughts/engine/bitboard.h"
#include "noughts/engine/game.h"

namespace noughts::internal {

// Many boards, laid out for vectors. Each bitboard is cut into limbs of 16 cells, and the same limb
// of 64 boards lies side by side. Up to 4x4, a limb is the whole bitboard.
class BoardBatch {
 public:
  static constexpr size_t kGroup = 64;

  struct alignas(64) Limb {
    std::array<uint16_t, kGroup> x;
    std::array<uint16_t, kGroup> o;
  };

  explicit BoardBatch(const Game& game) : limbs_per_board_((game.cells() + 15) / 16) {}

  template <typename Bits>
  void Add(const Stones<Bits>& stones) {
    if (size_ % kGroup == 0) limbs_.resize(limbs_.size() + limbs_per_board_);
    Limb* group = &limbs_[limbs_.size() - limbs_per_board_];
    for (int i = 0; i < limbs_per_board_; ++i) {
      group[i].x[size_ % kGroup] = static_cast<uint16_t>(stones.x.template Field<16>(16 * i));
      group[i].o[size_ % kGroup] = static_cast<uint16_t>(stones.o.template Field<16>(16 * i));
    }
    ++size_;
  }

  // For a caller that writes the limbs of `count` boards itself.
  std::span<Limb> Resize(size_t count) {
    size_ = count;
    limbs_.resize((count + kGroup - 1) / kGroup * limbs_per_board_);
    return limbs_;
  }

  void clear() {
    limbs_.clear();
    size_ = 0;
  }

  size_t size() const { return size_; }
  int limbs_per_board() const { return limbs_per_board_; }

  // The limbs of the first 64 boards, then those of the next 64.
  std::span<const Limb> limbs() const { return limbs_; }

 private:
  int limbs_per_board_;
  size_t size_ = 0;
  std::vector<Limb> limbs_;
};

// The `batch` checker: the win masks on a vector of boards at a time.
class BatchChecker {
 public:
  // The cells of a win mask that lie in one limb.
  struct Part {
    uint16_t cells;
    uint16_t flanks;
    uint8_t limb;
    bool ends_line;
  };

  // For a board of one limb: eight lines, a bit for each. By the place and the value of four cells
  // of a player's stones, it has the lines that those cells allow.
  struct alignas(16) LinesByNibble {
    std::array<std::array<uint8_t, 16>, 4> allowed;
  };

  explicit BatchChecker(const Game& game);

  // `outcomes` has a place for each board.
  void Check(const BoardBatch& boards, std::span<Outcome> outcomes) const;

 private:
  bool has_flanks_;
  std::vector<Part> parts_;
  std::vector<LinesByNibble> tables_;  // Empty if a board has several limbs.
  std::vector<uint16_t> full_;         // The limbs of a full board.
};

}  // namespace noughts::internal
