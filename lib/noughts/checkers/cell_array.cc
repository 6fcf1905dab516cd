#include "noughts/checkers/cell_array.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "absl/strings/str_format.h"
#include "noughts/base/machine.h"
#include "noughts/base/parallel.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/checkers/batch.h"
#include "noughts/checkers/checkers.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {
namespace {

static_assert(std::endian::native == std::endian::little, "the streams are read from any byte");

// The cells of some boards as two streams of bits, from which each board's limbs are cut.
class PackedBoards {
 public:
  static constexpr size_t kMost = 2048;

  explicit PackedBoards(const Game& game)
      : spec_(SpecOf(game)), cells_(game.cells()), x_(kMost * cells_ / 64 + 1), o_(x_) {}

  absl::Status Load(const CellArray& array, size_t first, size_t count) {
    const size_t good = PackCells(array, first * cells_, count * cells_, x_.data(), o_.data());
    if (good == count * cells_) return absl::OkStatus();
    const auto [layer, row, col] = spec_.PointAt(static_cast<int>(good % cells_));
    return absl::InvalidArgumentError(
        absl::StrFormat("boards[%d, %s%d, %d] is none of the three symbols", first + good / cells_,
                        spec_.layers > 1 ? absl::StrFormat("%d, ", layer) : "", row, col));
  }

  // Those of the last Load, which was of `count` boards.
  void Fill(BoardBatch& batch, size_t count) const {
    size_t board = 0;
    size_t cell = 0;
    for (BoardBatch::Limb& limb : batch.Resize(count)) {
      const uint32_t mask = (1U << std::min<size_t>(16, cells_ - cell)) - 1;
      for (size_t i = 0, bit = board * cells_ + cell; i < BoardBatch::kGroup; ++i, bit += cells_) {
        limb.x[i] = BitsFrom(x_.data(), bit) & mask;
        limb.o[i] = BitsFrom(o_.data(), bit) & mask;
      }
      cell = cell + 16 < cells_ ? cell + 16 : 0;
      if (cell == 0) board += BoardBatch::kGroup;
    }
  }

  std::vector<Mark> MarksOf(size_t board) const {
    std::vector<Mark> marks(cells_);
    for (size_t cell = 0, bit = board * cells_; cell < cells_; ++cell, ++bit) {
      if (BitsFrom(x_.data(), bit) % 2 != 0) marks[cell] = Mark::kX;
      if (BitsFrom(o_.data(), bit) % 2 != 0) marks[cell] = Mark::kO;
    }
    return marks;
  }

 private:
  // At least 25 of them.
  static uint32_t BitsFrom(const uint64_t* stream, size_t bit) {
    uint32_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(stream) + bit / 8, sizeof bits);
    return bits >> bit % 8;
  }

  BoardSpec spec_;
  size_t cells_;
  std::vector<uint64_t> x_;
  std::vector<uint64_t> o_;
};

}  // namespace

absl::Status ClassifyArray(const Game& game, const CellArray& array, std::span<Outcome> outcomes,
                           const Resources& resources) {
  // A thread is worth starting for about this many cells.
  constexpr size_t kCellsPerTask = size_t{1} << 20;
  const size_t task_size =
      (kCellsPerTask / game.cells() / PackedBoards::kMost) * PackedBoards::kMost;
  const BatchChecker checker(game);
  Progress progress(resources, "classify", array.boards);
  std::vector<absl::Status> statuses((array.boards + task_size - 1) / task_size);
  ParallelFor(
      statuses.size() > 1 ? ThreadLimit(resources) : 1, statuses.size(), [&](int, size_t task) {
        BoardBatch batch(game);
        PackedBoards packed(game);
        const size_t end = std::min(array.boards, (task + 1) * task_size);
        for (size_t first = task * task_size; first < end; first += PackedBoards::kMost) {
          const auto part = outcomes.subspan(first, std::min(PackedBoards::kMost, end - first));
          statuses[task] = packed.Load(array, first, part.size());
          if (!statuses[task].ok()) return false;
          if (!RulesOf(game).Has(kSameGoal)) {
            for (size_t i = 0; i < part.size(); ++i)
              part[i] = Classify(Access::MakeBoard(game, packed.MarksOf(i)));
            continue;
          }
          packed.Fill(batch, part.size());
          checker.Check(batch, part);
          if (RulesOf(game).Has(kLineWins)) continue;
          for (Outcome& lines : part) lines = WinnerOf(game, lines);
        }
        return progress.Advance(task_size);
      });
  for (const absl::Status& status : statuses) NOUGHTS_RETURN_IF_ERROR(status);
  return progress.status();
}

absl::StatusOr<std::vector<Position>> PositionsIn(const Game& game, const CellArray& array,
                                                  size_t first, size_t count) {
  const size_t end = std::min(first + count, array.boards);
  PackedBoards packed(game);
  std::vector<Position> positions;
  for (size_t i = first; i < end; ++i) {
    const size_t at = (i - first) % PackedBoards::kMost;
    if (at == 0) {
      NOUGHTS_RETURN_IF_ERROR(packed.Load(array, i, std::min(PackedBoards::kMost, end - i)));
    }
    absl::StatusOr<Position> position =
        Position::FromBoard(Access::MakeBoard(game, packed.MarksOf(at)));
    if (!position.ok()) {
      return absl::InvalidArgumentError(
          absl::StrFormat("boards[%d]: %s", i, position.status().message()));
    }
    positions.push_back(*std::move(position));
  }
  return positions;
}

}  // namespace noughts::internal
