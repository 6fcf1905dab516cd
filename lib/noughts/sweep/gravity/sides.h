// How the sweep under gravity cuts a board: into a left side, a centre and a right side. The centre
// is the middle column, and an even width has none. docs/gravity.md has the picture.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "noughts/engine/game.h"
#include "noughts/sweep/free_play/layout.h"

namespace noughts::internal {

// A set of a side's cells. Bit j * rows + h is at height h of column j, counted from the centre
// outwards, so both sides have the same patterns.
using SideBits = uint32_t;

// The stones on a side, or in one column.
struct Side {
  SideBits x = 0;
  SideBits o = 0;

  SideBits of(Mark player) const { return player == Mark::kX ? x : o; }
  SideBits all() const { return x | o; }
  StoneCounts counts() const { return {std::popcount(x), std::popcount(o)}; }

  // With the player's stones on `cells` added, or taken away.
  Side Toggled(Mark player, SideBits cells) const {
    return player == Mark::kX ? Side{x ^ cells, o} : Side{x, o ^ cells};
  }

  friend bool operator==(Side, Side) = default;
};

// A column's number: O's stones, under a bit that marks the height. The empty column is 1.
constexpr uint32_t CodeOfColumn(Side column) { return ((column.x | column.o) + 1) | column.o; }

// Which sides have a place beside a centre. With the centre they hold no line; and under the last
// two filters, that player cannot complete one there with the next stone.
enum class SideFilter : uint8_t { kLineless, kXCannotWin, kOCannotWin };
inline constexpr int kSideFilters = 3;

// A set of the board's cells.
struct CutCells {
  SideBits left;
  SideBits centre;
  SideBits right;
};

class SideRules {
 public:
  // For plain lines under gravity, on at most 64 cells.
  explicit SideRules(const Game& game);

  int rows() const { return rows_; }
  int side_columns() const { return side_columns_; }
  int side_cells() const { return rows_ * side_columns_; }
  // The lines that touch both sides.
  std::span<const CutCells> crossings() const { return crossings_; }

  void AddCell(int cell, CutCells& cells) const;
  uint32_t CodeOfCentre(Side centre) const { return has_centre_ ? CodeOfColumn(centre) : 0; }

  // Classes are numbered from 0, with gaps.
  int classes() const { return (side_cells() + 1) * (side_cells() + 1); }
  int NumberOf(StoneCounts counts) const { return counts.x * (side_cells() + 1) + counts.o; }
  StoneCounts CountsAt(int number) const {
    return {number / (side_cells() + 1), number % (side_cells() + 1)};
  }
  bool Fits(StoneCounts counts) const {
    return counts.x >= 0 && counts.o >= 0 && counts.x + counts.o <= side_cells();
  }

  // Those without a line, by rising code. An even width has one, which stays empty.
  std::vector<Side> ListCentres() const;

  // The sides that hold no line by themselves, in rising order of Key; with `counts`, one class.
  void ForEachSide(std::optional<StoneCounts> counts, absl::FunctionRef<void(Side)> visit) const;

  // About how many those are, from a seeded sample.
  double EstimateSides() const;

  // The codes of its columns, with the innermost as the highest digit.
  uint64_t Key(Side side) const;

  SideBits CellsOfColumn(int column) const { return column_cells_ << column * rows_; }
  SideBits Playable(Side side) const {
    return ((side.all() << 1 & ~bottom_) | bottom_) & ~side.all() & side_cells_;
  }
  SideBits PlayableInCentre(Side centre) const {
    return has_centre_ ? (centre.all() + 1) & column_cells_ : 0;
  }

  // A side passes a filter beside a centre if these two have no bit in common.
  uint64_t Conflicts(Side side, SideFilter filter) const;
  uint64_t ConflictsOfCentre(Side centre, SideFilter filter) const;

 private:
  // A line's cells on a side, and the height of its one further cell as a bit.
  struct Stem {
    SideBits cells;
    SideBits end;
  };

  // Where each player would complete one of `stems`.
  static Side Ends(std::span<const Stem> stems, Side side);

  void AddLine(CutCells line);
  bool HasRun(SideBits column) const;
  void Extend(Side inner, int column, std::optional<StoneCounts> counts,
              absl::FunctionRef<void(Side)> visit) const;

  int rows_;
  int k_;
  int side_columns_;
  bool has_centre_;
  SideBits column_cells_;
  SideBits side_cells_ = 0;
  SideBits bottom_ = 0;
  std::vector<Side> columns_;  // Those without a line, by rising code.
  std::vector<SideBits> inside_;
  std::vector<std::vector<Stem>> into_column_;  // The lines inside a side, by outermost column.
  std::vector<Stem> into_centre_;
  std::vector<CutCells> crossings_;
};

// Whether one more stone, on a `playable` cell, gives a player all of `cells`.
constexpr bool LacksOne(SideBits cells, SideBits stones, SideBits playable) {
  const SideBits lacking = cells & ~stones;
  return ((lacking & (lacking - 1)) | (lacking & ~playable)) == 0 && lacking != 0;
}

}  // namespace noughts::internal
