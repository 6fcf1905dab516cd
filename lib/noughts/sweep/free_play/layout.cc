#include "noughts/sweep/free_play/layout.h"

#include <algorithm>
#include <bit>

namespace noughts::internal {

// Burnside's lemma: a symmetry fixes the patterns that give each of its cycles a single mark.
HalfLayout::HalfLayout(const Planes& planes, uint32_t cells) : cells_(cells) {
  const int symmetries = static_cast<int>(planes.images.size());
  for (const Permutation& g : planes.images) {
    decltype(patterns_) fixed{};
    fixed[0][0] = 1;
    for (const uint32_t cycle : CyclesOf(g)) {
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

Layout::Layout(const Game& game)
    : spec_(SpecOf(game)),
      has_flanks_(RulesOf(game).has_flanks()),
      stones_never_hurt_(RulesOf(game).Has(kStonesNeverHurt)),
      planes_(ChoosePlanes(RulesOf(game))),
      a_(planes_, planes_.half_a),
      // NOLINTNEXTLINE(clang-analyzer-optin.cplusplus.UninitializedObject): HalfLayout sets them.
      b_(planes_, ((1U << spec_.cells()) - 1) & ~planes_.half_a) {}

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
