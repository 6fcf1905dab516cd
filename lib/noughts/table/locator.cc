#include "noughts/table/locator.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {
namespace {

StoneCounts CountsOf(PackedStones stones) {
  return {std::popcount(static_cast<uint32_t>(stones)), std::popcount(stones >> 32)};
}

}  // namespace

std::vector<PackedStones> PatternsOf(const Half& half, StoneCounts counts) {
  std::vector<PackedStones> patterns;
  for (const Pattern pattern : half[counts].patterns)
    patterns.push_back(half.OnBoard(pattern.x) | PackedStones{half.OnBoard(pattern.o)} << 32);
  return patterns;
}

Locator::Locator(const Planes& planes, Lister lister)
    : half_a_(planes.half_a * 0x100000001),
      strip_columns_(TileSide(static_cast<int>(planes.images.size()))),
      undo_(planes.images.size()),
      lister_(std::move(lister)) {
  for (size_t g = 0; g < undo_.size(); ++g) {
    for (size_t cell = 0; cell < planes.images[g].size(); ++cell) {
      const int image = planes.images[g][cell];
      for (unsigned byte = 0; byte < 256; ++byte)
        undo_[g][image / 8][byte] |= (byte >> image % 8 & 1) << cell;
    }
  }
}

int Locator::Index::NumberOf(PackedStones pattern) {
  constexpr int kMostScans = 100;
  if (scans < kMostScans) {
    ++scans;
    const auto found = std::ranges::find(patterns, pattern);
    return found == patterns.end() ? -1 : static_cast<int>(found - patterns.begin());
  }
  for (size_t i = numbers.size(); i < patterns.size(); ++i)
    numbers[patterns[i]] = static_cast<int>(i);
  const auto found = numbers.find(pattern);
  return found == numbers.end() ? -1 : found->second;
}

PackedStones Locator::Undo(size_t plane, PackedStones stones) const {
  PackedStones result = 0;
  for (int byte = 0; byte < 8; ++byte) {
    result |= PackedStones{undo_[plane][byte % 4][stones >> 8 * byte & 0xFF]} << byte / 4 * 32;
  }
  return result;
}

absl::StatusOr<std::pair<size_t, int>> Locator::Search(int half, PackedStones stones) {
  const StoneCounts counts = CountsOf(stones);
  const int key = half << 16 | counts.x << 8 | counts.o;
  if (!classes_.contains(key)) {
    NOUGHTS_ASSIGN_OR_RETURN(std::vector<PackedStones> patterns, lister_(half, counts));
    classes_[key].patterns = std::move(patterns);
  }
  Index& index = classes_[key];
  for (size_t g = 0; g < undo_.size(); ++g) {
    if (const int number = index.NumberOf(Undo(g, stones)); number >= 0)
      return std::pair(g, number);
  }
  return absl::DataLossError("a pattern is missing");
}

absl::StatusOr<Place> Locator::Find(const Position& position) {
  const auto stones = Access::StonesOf<Bitboard<1>>(position);
  const PackedStones packed = stones.x.words[0] | stones.o.words[0] << 32;
  NOUGHTS_ASSIGN_OR_RETURN(const auto row, Search(0, packed & half_a_));
  NOUGHTS_ASSIGN_OR_RETURN(const auto column, Search(1, Undo(row.first, packed) & ~half_a_));
  const int in_strip = column.second % strip_columns_;
  return Place{position.ply(),
               CountsOf(packed & half_a_),
               column.second / strip_columns_,
               row.second,
               static_cast<int>(in_strip / 64 * undo_.size() + column.first),
               in_strip % 64};
}

Outcome ValueOfBits(int ply, bool x_aims_to_win, bool o_aims_to_win) {
  // A bit says that whoever moved last gets their aim.
  const bool x_moved_last = MoverAt(ply) == Mark::kO;
  if (x_aims_to_win == x_moved_last) return Outcome::kXWins;
  return o_aims_to_win == x_moved_last ? Outcome::kDraw : Outcome::kOWins;
}

}  // namespace noughts::internal
