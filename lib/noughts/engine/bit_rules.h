#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "noughts/engine/bitboard.h"
#include "noughts/engine/mask_store.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {

// A game's rules on bitboards: where a stone may go, and who has a line.
template <int Words>
class BitRules {
 public:
  using Bits = Bitboard<Words>;

  // The default is tic-tac-toe's.
  struct Play {
    bool gravity = false;
    bool any_order = true;
    Endings endings = {};
  };

  constexpr BitRules(BoardSpec spec, Play play, MaskView<Bits> masks)
      : spec_(spec),
        cells_(spec.cells()),
        play_(play),
        board_(Bits::Below(cells_)),
        bottom_(board_.Without(Bits::Below(cells_ - spec.cols))),
        masks_(masks) {}

  constexpr BoardSpec spec() const { return spec_; }
  constexpr int cells() const { return cells_; }
  constexpr const Bits& board() const { return board_; }
  constexpr std::span<const Bits> lines() const { return masks_.lines; }
  // The cells that a player must not hold for lines()[i] to count.
  constexpr Bits FlanksOf(size_t i) const { return has_flanks() ? masks_.flanks[i] : Bits(); }

  // As RuleSet's.
  constexpr bool gravity() const { return play_.gravity; }
  constexpr bool has_flanks() const { return !masks_.flanks.empty(); }
  constexpr bool any_order() const { return play_.any_order; }

  // Whether a line of that player's ends the game.
  constexpr bool Counts(Mark player) const {
    return (player == Mark::kX ? play_.endings.x_line : play_.endings.o_line) !=
           Outcome::kInProgress;
  }

  constexpr Bits EmptyCells(const Stones<Bits>& stones) const {
    return board_.Without(stones.all());
  }

  // The cells in which a stone can rest, given those that are taken.
  constexpr Bits Supported(const Bits& taken) const {
    return gravity() ? bottom_ | taken >> spec_.cols : board_;
  }

  // The legal moves of a position in progress.
  constexpr Bits Moves(const Bits& taken) const { return Supported(taken).Without(taken); }

  // The stones that can be taken off, since none rests on them.
  constexpr Bits Uncovered(const Bits& taken) const {
    return gravity() ? taken.Without(taken << spec_.cols) : taken;
  }

  // Only a line through the new stone can be new.
  [[gnu::always_inline]] constexpr bool CompletesLine(const Bits& stones, int cell) const {
    if (has_flanks()) [[unlikely]]
      return CompletesUnflanked(stones, cell);
    return HoldsAnyMask(stones, Through(cell).lines);
  }

  // The cells, empty or not, that would complete a line. It is for rules without flanks.
  constexpr Bits Completions(const Bits& stones) const {
    Bits cells;
    for (const Bits& line : lines()) {
      const Bits missing = line.Without(stones);
      uint64_t beyond_first = 0;
      uint64_t before = 0;
      for (const uint64_t word : missing.words) {
        beyond_first |= word & (before != 0 ? word : word - 1);
        before |= word;
      }
      const uint64_t single = -(TopBitIfZero(beyond_first) >> 63);
      for (int i = 0; i < Words; ++i) cells.words[i] |= missing.words[i] & single;
    }
    return cells;
  }

  // It must be inline for the compiler to see tic-tac-toe's masks as constants.
  [[gnu::always_inline]] constexpr bool HasLine(const Bits& stones) const {
    if (Words > 1 || has_flanks()) return HoldsAny(stones, All());
    uint64_t any = 0;
    for (const Bits& line : lines()) any |= TopBitIfZero(line.words[0] & ~stones.words[0]);
    return any >> 63 != 0;
  }

  // These three see only the lines that count.
  constexpr bool HasLine(const Stones<Bits>& stones, Mark player) const {
    return Counts(player) && HasLine(stones.of(player));
  }
  constexpr bool CompletesLine(const Stones<Bits>& stones, Mark player, int cell) const {
    return Counts(player) && CompletesLine(stones.of(player), cell);
  }
  constexpr Outcome LinesOf(const Stones<Bits>& stones) const {
    return OutcomeOf(HasLine(stones, Mark::kX), HasLine(stones, Mark::kO), stones.all() == board_);
  }

  constexpr bool Holds(const Bits& stones, size_t line) const {
    return stones.Contains(lines()[line]) && (stones & FlanksOf(line)).empty();
  }

  // The stones that lie on every one of a player's lines. No other can have been played last.
  constexpr Bits LastMoves(const Bits& stones) const { return Shared(stones, All()); }

  // The same, for stones that had no line before `cell` was played.
  constexpr Bits LastMovesGiven(const Bits& stones, int cell) const {
    return Shared(stones, Through(cell));
  }

 private:
  struct Some {
    std::span<const Bits> lines;
    const Bits* flanks;  // Null if there are none.
  };

  // With no comparison, a loop over this takes any vectors.
  static constexpr uint64_t TopBitIfZero(uint64_t word) { return (word - 1) & ~word; }

  constexpr Some All() const { return {lines(), has_flanks() ? masks_.flanks.data() : nullptr}; }

  [[gnu::always_inline]] constexpr Some Through(int cell) const {
    const Bits* lines = masks_.through.data();
    const uint32_t start = masks_.through_start[cell];
    return {{lines + start, lines + masks_.through_start[cell + 1]},
            has_flanks() ? masks_.through_flanks.data() + start : nullptr};
  }

  // No early exit: which mask matches is unpredictable, and the masks are few.
  static constexpr bool HoldsAnyMask(const Bits& stones, std::span<const Bits> masks) {
    bool any = false;
    for (const Bits& mask : masks) any |= stones.Contains(mask);
    return any;
  }

  constexpr bool HoldsAny(const Bits& stones, Some some) const {
    if (has_flanks()) [[unlikely]]
      return HoldsAnyUnflanked(stones, some);
    return HoldsAnyMask(stones, some.lines);
  }

  // Out of line, so that the loops of other games stay short.
  [[gnu::noinline, gnu::pure]] constexpr bool CompletesUnflanked(const Bits& stones,
                                                                 int cell) const {
    return HoldsAnyUnflanked(stones, Through(cell));
  }

  [[gnu::noinline, gnu::pure]] static constexpr bool HoldsAnyUnflanked(const Bits& stones,
                                                                       Some some) {
    bool any = false;
    for (const Bits& mask : some.lines) any |= (stones & (mask | *some.flanks++)) == mask;
    return any;
  }

  constexpr Bits Shared(const Bits& stones, Some some) const {
    Bits shared = stones;
    for (size_t i = 0; i < some.lines.size(); ++i) {
      if (stones.Contains(some.lines[i]) && (!has_flanks() || (stones & some.flanks[i]).empty()))
        shared = shared & some.lines[i];
    }
    return shared;
  }

  BoardSpec spec_;
  int cells_;
  Play play_;
  Bits board_;
  Bits bottom_;
  MaskView<Bits> masks_;
};

}  // namespace noughts::internal
