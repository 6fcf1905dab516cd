#include "noughts/checkers/cell_array.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "noughts/base/meter.h"
#include "noughts/base/status_macros.h"
#include "noughts/checkers/batch.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {
namespace {

// The cells of some boards as two streams of bits, from which each board's bitboards are cut.
class PackedBoards {
 public:
  static constexpr size_t kMost = 2048;

  explicit PackedBoards(const Game& game)
      : cols_(game.cols()), cells_(game.cells()), x_(kMost * cells_ / 64 + kMaxWords + 1), o_(x_) {}

  absl::Status Load(const CellArray& array, size_t first, size_t count) {
    const size_t good = PackCells(array, first * cells_, count * cells_, x_.data(), o_.data());
    if (good == count * cells_) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrFormat("boards[%d, %d, %d] is none of the three symbols", first + good / cells_,
                        good % cells_ / cols_, good % cols_));
  }

  template <typename Bits>
  Stones<Bits> At(size_t board, const Bits& all) const {
    const size_t word = board * cells_ / 64;
    const size_t shift = board * cells_ % 64;
    Stones<Bits> stones;
    for (int i = 0; i < Bits::kWords; ++i) {
      stones.x.words[i] = x_[word + i] >> shift | x_[word + i + 1] << 1 << (63 - shift);
      stones.o.words[i] = o_[word + i] >> shift | o_[word + i + 1] << 1 << (63 - shift);
    }
    return {stones.x & all, stones.o & all};
  }

 private:
  size_t cols_;
  size_t cells_;
  std::vector<uint64_t> x_;
  std::vector<uint64_t> o_;
};

}  // namespace

absl::Status ClassifyArray(const Game& game, const CellArray& array, std::span<Outcome> outcomes,
                           const Resources& resources) {
  const BatchChecker checker(game);
  BoardBatch batch(game);
  PackedBoards packed(game);
  Meter meter(resources, "classify", array.boards);
  for (size_t first = 0; first < array.boards; first += PackedBoards::kMost) {
    const auto part = outcomes.subspan(first, std::min(PackedBoards::kMost, array.boards - first));
    NOUGHTS_RETURN_IF_ERROR(packed.Load(array, first, part.size()));
    WithWords(game.cells(), [&](auto words) {
      const auto all = Bitboard<words>::Below(game.cells());
      batch.Assign(part.size(), [&](size_t i) { return packed.At(i, all); });
    });
    checker.Check(batch, part);
    if (game.misere()) std::ranges::transform(part, part.begin(), WithPlayersSwapped);
    if (!meter.Advance(part.size())) break;
  }
  return meter.status();
}

absl::StatusOr<std::vector<Position>> PositionsIn(const Game& game, const CellArray& array,
                                                  size_t first, size_t count) {
  const auto all = Bitboard<kMaxWords>::Below(game.cells());
  const size_t end = std::min(first + count, array.boards);
  PackedBoards packed(game);
  std::vector<Position> positions;
  for (size_t i = first; i < end; ++i) {
    const size_t at = (i - first) % PackedBoards::kMost;
    if (at == 0) {
      NOUGHTS_RETURN_IF_ERROR(packed.Load(array, i, std::min(PackedBoards::kMost, end - i)));
    }
    absl::StatusOr<Position> position = Position::FromBoard(BoardOf(game, packed.At(at, all)));
    if (!position.ok()) {
      return absl::InvalidArgumentError(
          absl::StrFormat("boards[%d]: %s", i, position.status().message()));
    }
    positions.push_back(*std::move(position));
  }
  return positions;
}

}  // namespace noughts::internal
