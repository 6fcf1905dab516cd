#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/table/locator.h"

namespace noughts::internal {
namespace {

StoneCounts CountsOf(PackedStones stones) {
  return {std::popcount(static_cast<uint32_t>(stones)), std::popcount(stones >> 32)};
}

// Hashing a class costs as much as some dozens of scans, so that waits until it is in demand.
class PatternIndex {
 public:
  explicit PatternIndex(std::vector<PackedStones> patterns) : patterns_(std::move(patterns)) {}

  int size() const { return static_cast<int>(patterns_.size()); }

  // Negative if it is not listed.
  int NumberOf(PackedStones pattern) {
    constexpr int kMostScans = 100;
    if (scans_ < kMostScans) {
      ++scans_;
      const auto found = std::ranges::find(patterns_, pattern);
      return found == patterns_.end() ? -1 : static_cast<int>(found - patterns_.begin());
    }
    for (size_t i = numbers_.size(); i < patterns_.size(); ++i)
      numbers_[patterns_[i]] = static_cast<int>(i);
    const auto found = numbers_.find(pattern);
    return found == numbers_.end() ? -1 : found->second;
  }

 private:
  std::vector<PackedStones> patterns_;
  absl::flat_hash_map<PackedStones, int> numbers_;
  int scans_ = 0;
};

class FreePlayLocator final : public Locator {
 public:
  FreePlayLocator(const Planes& planes, PatternLister lister)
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

  absl::StatusOr<std::optional<Place>> Find(const Position& position) override {
    const auto stones = Access::StonesOf<Bitboard<1>>(position);
    const PackedStones packed = stones.x.words[0] | stones.o.words[0] << 32;
    NOUGHTS_ASSIGN_OR_RETURN(const Match row, Search(0, packed & half_a_));
    NOUGHTS_ASSIGN_OR_RETURN(const Match column, Search(1, Undo(row.plane, packed) & ~half_a_));
    const int in_strip = column.number % strip_columns_;
    return Place{{.ply = position.ply(), .a = CountsOf(packed & half_a_), .b = {}},
                 row.class_size,
                 column.number / strip_columns_,
                 row.number,
                 static_cast<int>(in_strip / 64 * undo_.size() + column.plane),
                 in_strip % 64};
  }

  // Undoing plane g on half A gives an image of the position in which it is applied to half B.
  absl::StatusOr<SmallStones> StonesAt(const Place& place) override {
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<PackedStones> rows, lister_(0, place.block.a));
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<PackedStones> columns, lister_(1, place.block.b));
    const size_t column = place.strip * strip_columns_ + place.word / undo_.size() * 64 + place.bit;
    const PackedStones stones = Undo(place.word % undo_.size(), rows[place.row]) | columns[column];
    return SmallStones{{{stones & UINT32_MAX}}, {{stones >> 32}}};
  }

 private:
  // The first plane whose symmetry gives some stones from a listed pattern, and that pattern.
  struct Match {
    size_t plane;
    int number;
    int class_size;
  };

  PackedStones Undo(size_t plane, PackedStones stones) const {
    PackedStones result = 0;
    for (int byte = 0; byte < 8; ++byte)
      result |= PackedStones{undo_[plane][byte % 4][stones >> 8 * byte & 0xFF]} << byte / 4 * 32;
    return result;
  }

  absl::StatusOr<Match> Search(int half, PackedStones stones) {
    const StoneCounts counts = CountsOf(stones);
    const int key = half << 16 | counts.x << 8 | counts.o;
    if (!classes_.contains(key)) {
      NOUGHTS_ASSIGN_OR_RETURN(std::vector<PackedStones> patterns, lister_(half, counts));
      classes_.try_emplace(key, std::move(patterns));
    }
    PatternIndex& index = classes_.at(key);
    for (size_t g = 0; g < undo_.size(); ++g) {
      if (const int number = index.NumberOf(Undo(g, stones)); number >= 0)
        return Match{g, number, index.size()};
    }
    return absl::DataLossError("a pattern is missing");
  }

  PackedStones half_a_;
  int strip_columns_;
  std::vector<std::array<std::array<uint32_t, 256>, 4>> undo_;  // By plane, and by byte of a set.
  PatternLister lister_;
  absl::flat_hash_map<int, PatternIndex> classes_;
};

}  // namespace

std::unique_ptr<Locator> NewFreePlayLocator(const Planes& planes, PatternLister lister) {
  return std::make_unique<FreePlayLocator>(planes, std::move(lister));
}

}  // namespace noughts::internal
