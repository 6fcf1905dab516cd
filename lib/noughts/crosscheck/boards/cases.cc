#include "noughts/crosscheck/boards/cases.h"

#include <cstring>

#include "noughts/engine/dispatch.h"

namespace noughts::internal {
namespace {

// Bit i of a byte goes to byte i.
constexpr uint64_t SpreadBits(uint64_t bits) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  return ((bits * kOnes & 0x8040201008040201) + 0x7F * kOnes) >> 7 & kOnes;
}

// The low (0) or the high byte of each of so many limbs.
ManyMarks BytesOf(const uint16_t* limbs, int which) {
  using Limbs = uint16_t __attribute__((vector_size(2 * kManyBoards)));
  Limbs all;
  std::memcpy(&all, limbs, sizeof all);
  return __builtin_convertvector(all >> 8 * which, ManyMarks);
}

}  // namespace

const BoardBatch& Cases::batch() const {
  if (batch_.size() == size_) return batch_;
  const std::span<BoardBatch::Limb> limbs = batch_.Resize(size_);
  WithWords(spec_.cells(), [&](auto words) {
    const size_t per_board = batch_.limbs_per_board();
    for (size_t at = 0; at < limbs.size(); ++at) {
      const size_t limb = at % per_board;
      const uint64_t* word = &words_[at / per_board * BoardBatch::kGroup * 2 * words + limb / 4];
      for (size_t i = 0; i < BoardBatch::kGroup; ++i, word += 2 * words) {
        limbs[at].x[i] = static_cast<uint16_t>(word[0] >> limb % 4 * 16);
        limbs[at].o[i] = static_cast<uint16_t>(word[words] >> limb % 4 * 16);
      }
    }
  });
  return batch_;
}

void Cases::MakeGrids() const {
  const int cells = spec_.cells();
  marks_.resize(size_ * cells + 8);
  WithWords(cells, [&](auto words) {
    for (size_t i = 0; i < size_; ++i) {
      const auto [x, o] = stones<Bitboard<words>>(i);
      for (int cell = 0; cell < cells; cell += 8) {
        const uint64_t eight =
            SpreadBits(x.template Field<8>(cell)) | SpreadBits(o.template Field<8>(cell)) << 1;
        std::memcpy(&marks_[i * cells + cell], &eight, sizeof eight);
      }
    }
  });
}

void Cases::MakeManyGrids() const {
  const int cells = spec_.cells();
  const std::span<const BoardBatch::Limb> limbs = batch().limbs();
  many_marks_.resize((size_ + kManyBoards - 1) / kManyBoards * cells);
  for (size_t first = 0; first < size_; first += kManyBoards) {
    ManyMarks* const marks = &many_marks_[first / kManyBoards * cells];
    for (int byte = 0; 8 * byte < cells; ++byte) {
      const BoardBatch::Limb& limb =
          limbs[first / BoardBatch::kGroup * batch_.limbs_per_board() + byte / 2];
      ManyMarks x = BytesOf(&limb.x[first % BoardBatch::kGroup], byte % 2);
      ManyMarks o = BytesOf(&limb.o[first % BoardBatch::kGroup], byte % 2);
      for (int cell = 8 * byte; cell < std::min(cells, 8 * byte + 8); ++cell, x >>= 1, o >>= 1)
        marks[cell] = (x & 1) | (o & 1) << 1;
    }
  }
}

}  // namespace noughts::internal
