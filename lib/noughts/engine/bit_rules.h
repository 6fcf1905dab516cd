#ifndef NOUGHTS_ENGINE_BIT_RULES_H_
#define NOUGHTS_ENGINE_BIT_RULES_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "noughts/engine/bitboard.h"
#include "noughts/engine/board_spec.h"

namespace noughts::internal {

// A game's win masks, and for each cell the masks through it. All of it is constexpr, so
// tic-tac-toe's rules are computed by the compiler, and any other game's by the same code at run
// time.
template <int Words, int MaxCells = std::min(64 * Words, kMaxCells)>
class BitRules {
 public:
  using Bits = Bitboard<Words>;

  explicit constexpr BitRules(BoardSpec spec) : spec_(spec), board_(Bits::Below(spec.cells())) {
    constexpr std::array<Cell, 4> kSteps = {{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
    // With k=1 the four directions give the same lines.
    for (const Cell step : std::span(kSteps).first(spec.k == 1 ? 1 : 4)) {
      for (int cell = 0; cell < spec.cells(); ++cell) AddLine(spec.CellAt(cell), step);
    }
    int used = 0;
    for (int cell = 0; cell < spec.cells(); ++cell) {
      for (const Bits& line : lines()) {
        if (line.Has(cell)) through_[used++] = line;
      }
      through_start_[cell + 1] = static_cast<uint16_t>(used);
    }
  }

  constexpr BoardSpec spec() const { return spec_; }
  constexpr int cells() const { return spec_.cells(); }
  constexpr const Bits& board() const { return board_; }
  constexpr std::span<const Bits> lines() const { return {lines_.data(), line_count_}; }

  constexpr std::span<const Bits> LinesThrough(int cell) const {
    return {through_.data() + through_start_[cell], through_.data() + through_start_[cell + 1]};
  }

  // The legal moves of a position in progress.
  constexpr Bits EmptyCells(const Stones<Bits>& stones) const {
    return board_.Without(stones.all());
  }

  // Only a line through the new stone can be new, so a move tests at most 4k masks.
  constexpr bool CompletesLine(const Bits& stones, int cell) const {
    return HoldsAny(stones, LinesThrough(cell));
  }

  // The cells, empty or not, that would complete a line.
  constexpr Bits Completions(const Bits& stones) const {
    Bits cells;
    for (const Bits& line : lines()) {
      const Bits missing = line.Without(stones);
      uint64_t beyond_first = 0;
      int words = 0;
      for (const uint64_t word : missing.words) {
        beyond_first |= word & (word - 1);
        words += word != 0 ? 1 : 0;
      }
      const uint64_t single = beyond_first == 0 && words <= 1 ? ~uint64_t{0} : 0;
      for (int i = 0; i < Words; ++i) cells.words[i] |= missing.words[i] & single;
    }
    return cells;
  }

  constexpr bool HasLine(const Bits& stones) const { return HoldsAny(stones, lines()); }

  // The stones that lie on every one of a player's lines: those that can have been played last.
  constexpr Bits LastMoves(const Bits& stones) const { return Shared(stones, lines()); }

  // The same, for stones that had no line before `cell` was played.
  constexpr Bits LastMovesGiven(const Bits& stones, int cell) const {
    return Shared(stones, LinesThrough(cell));
  }

 private:
  // Along 20 cells a direction has at most (21 - k) * k = 110 pairs of a line and a cell on it,
  // which is 5.5 for each cell, and shorter runs have fewer.
  static constexpr int kMaxPairs = 22 * MaxCells;
  static constexpr int kMaxLines = 4 * MaxCells;

  // No early exit: which mask matches is unpredictable, and the masks are few.
  static constexpr bool HoldsAny(const Bits& stones, std::span<const Bits> masks) {
    bool any = false;
    for (const Bits& mask : masks) any |= stones.Contains(mask);
    return any;
  }

  static constexpr Bits Shared(const Bits& stones, std::span<const Bits> masks) {
    Bits shared = stones;
    for (const Bits& mask : masks) {
      if (stones.Contains(mask)) shared = shared & mask;
    }
    return shared;
  }

  constexpr void AddLine(Cell cell, Cell step) {
    Bits line;
    for (int i = 0; i < spec_.k; ++i, cell.row += step.row, cell.col += step.col) {
      if (cell.row >= spec_.rows || cell.col < 0 || cell.col >= spec_.cols) return;
      line.Add(spec_.IndexOf(cell));
    }
    lines_[line_count_++] = line;
  }

  BoardSpec spec_;
  Bits board_;
  size_t line_count_ = 0;
  std::array<uint16_t, MaxCells + 1> through_start_{};
  std::array<Bits, kMaxLines> lines_{};
  std::array<Bits, kMaxPairs> through_{};
};

}  // namespace noughts::internal

#endif  // NOUGHTS_ENGINE_BIT_RULES_H_
