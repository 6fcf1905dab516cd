#include "noughts/sweep/layout.h"

#include <algorithm>
#include <bit>

#include "noughts/engine/symmetry.h"

namespace noughts::internal {
namespace {

uint32_t AllCells(BoardSpec spec) { return (uint32_t{1} << spec.cells()) - 1; }

// Whole orbits of cells, so that every symmetry maps each half to itself. Taking the largest first
// leaves the small ones to even out the halves.
uint32_t CellsOfHalfA(BoardSpec spec) {
  std::vector<uint32_t> orbits(spec.cells());
  for (int cell = 0; cell < spec.cells(); ++cell) {
    for (int g = 0; g < SymmetryCount(spec); ++g) orbits[cell] |= 1U << ImageOf(spec, g, cell);
  }
  std::ranges::stable_sort(orbits, std::greater(), std::popcount<uint32_t>);
  uint32_t half = 0;
  for (const uint32_t orbit : orbits) {
    if (std::popcount(half | orbit) <= spec.cells() / 2) half |= orbit;
  }
  return half;
}

}  // namespace

// Burnside's lemma: a symmetry fixes the patterns that give each of its cycles a single mark.
HalfLayout::HalfLayout(BoardSpec spec, uint32_t cells) : cells_(cells) {
  const int symmetries = SymmetryCount(spec);
  for (int g = 0; g < symmetries; ++g) {
    decltype(patterns_) fixed{};
    fixed[0][0] = 1;
    for (const uint32_t cycle : CyclesOf(spec, g)) {
      if ((cycle & cells) == 0) continue;
      const int length = std::popcount(cycle);
      for (int x = size(); x >= 0; --x) {
        for (int o = size() - x; o >= 0; --o) {
          if (x >= length) fixed[x][o] += fixed[x - length][o];
          if (o >= length) fixed[x][o] += fixed[x][o - length];
        }
      }
    }
    for (int x = 0; x <= size(); ++x) {
      for (int o = 0; o <= size(); ++o) patterns_[x][o] += fixed[x][o];
    }
  }
  for (auto& row : patterns_) {
    for (int& count : row) count /= symmetries;
  }
}

int HalfLayout::size() const { return std::popcount(cells_); }

int HalfLayout::Patterns(StoneCounts counts) const {
  const bool fits = counts.x >= 0 && counts.o >= 0 && counts.x + counts.o <= size();
  return fits ? patterns_[counts.x][counts.o] : 0;
}

int HalfLayout::LargestClass() const {
  int most = 0;
  for (const auto& row : patterns_) most = std::max(most, std::ranges::max(row));
  return most;
}

Layout::Layout(BoardSpec spec)
    : spec_(spec), a_(spec, CellsOfHalfA(spec)), b_(spec, AllCells(spec) & ~a_.cells()) {}

int Layout::symmetries() const { return SymmetryCount(spec_); }

std::optional<Block> Layout::BlockAt(int ply, StoneCounts a) const {
  const StoneCounts b = {(ply + 1) / 2 - a.x, ply / 2 - a.o};
  if (ply < 0 || a_.Patterns(a) == 0 || b_.Patterns(b) == 0) return std::nullopt;
  const auto tiles = [&](int patterns) { return (patterns + tile_side() - 1) / tile_side(); };
  return Block{ply, a, b, tiles(a_.Patterns(a)), tiles(b_.Patterns(b))};
}

std::vector<Block> Layout::Layer(int ply) const {
  std::vector<Block> blocks;
  for (int x = 0; x <= a_.size(); ++x) {
    for (int o = 0; x + o <= a_.size(); ++o) {
      if (const std::optional<Block> block = BlockAt(ply, {x, o})) blocks.push_back(*block);
    }
  }
  return blocks;
}

uint64_t Layout::PeakTiles() const {
  uint64_t peak = 0;
  for (int ply = 0; ply <= spec_.cells(); ++ply) {
    uint64_t tiles = 0;
    for (const Block& before : Layer(ply - 1)) tiles += before.tiles();
    for (const Block& block : Layer(ply)) {
      const uint64_t replaced = BlockAt(ply - 1, block.a).value_or(Block()).tiles();
      tiles += block.tiles() - std::min(block.tiles(), replaced);
    }
    peak = std::max(peak, tiles);
  }
  return peak;
}

}  // namespace noughts::internal
