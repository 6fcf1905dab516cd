#ifndef NOUGHTS_VERIFY_BOARDS_CASES_H_
#define NOUGHTS_VERIFY_BOARDS_CASES_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "noughts/checkers/batch.h"
#include "noughts/checkers/grid.h"
#include "noughts/engine/bitboard.h"
#include "noughts/engine/game.h"

namespace noughts::internal {

// How a game reaches a board.
struct History {
  Mark first = Mark::kEmpty;  // Who started; kEmpty if no game reaches it.
  int last_move = kNoCell;

  bool reachable() const { return first != Mark::kEmpty; }
};

// Some boards to be checked, in each of the forms that checkers take.
class Cases {
 public:
  static constexpr size_t kCapacity = 1024;

  explicit Cases(const Game& game)
      : spec_(SpecOf(game)),
        marks_(kCapacity * game.cells() + 8),
        words_(kCapacity * 2 * kMaxWords),
        batch_(game) {}

  // Every board must come in the game's own type of bitboard.
  template <typename Bits>
  void Add(const Stones<Bits>& stones, History history) {
    const int cells = spec_.cells();
    Mark* marks = &marks_[size() * cells];
    for (int cell = 0; cell < cells; cell += 8) {
      const uint64_t eight =
          Spread(stones.x.template Field<8>(cell)) | Spread(stones.o.template Field<8>(cell)) << 1;
      for (int i = 0; i < 8; ++i) marks[cell + i] = static_cast<Mark>(eight >> 8 * i);
    }
    std::ranges::copy(stones.x.words, &words_[2 * size() * Bits::kWords]);
    std::ranges::copy(stones.o.words, &words_[(2 * size() + 1) * Bits::kWords]);
    batch_.Add(stones);
    histories_.push_back(history);
  }

  void clear() {
    batch_.clear();
    histories_.clear();
  }

  size_t size() const { return histories_.size(); }
  History history(size_t i) const { return histories_[i]; }
  const BoardBatch& batch() const { return batch_; }

  Grid grid(size_t i) const {
    return {spec_, std::span(marks_).subspan(i * spec_.cells(), spec_.cells())};
  }

  template <typename Bits>
  Stones<Bits> stones(size_t i) const {
    Stones<Bits> stones;
    std::copy_n(&words_[2 * i * Bits::kWords], Bits::kWords, stones.x.words.begin());
    std::copy_n(&words_[(2 * i + 1) * Bits::kWords], Bits::kWords, stones.o.words.begin());
    return stones;
  }

 private:
  // Bit i of a byte goes to byte i.
  static constexpr uint64_t Spread(uint64_t bits) {
    constexpr uint64_t kOnes = 0x0101010101010101;
    return ((bits * kOnes & 0x8040201008040201) + 0x7F * kOnes) >> 7 & kOnes;
  }

  BoardSpec spec_;
  std::vector<Mark> marks_;
  std::vector<uint64_t> words_;
  BoardBatch batch_;
  std::vector<History> histories_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_BOARDS_CASES_H_
