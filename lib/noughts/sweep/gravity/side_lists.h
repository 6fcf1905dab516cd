// The moves between the sides of a game under gravity, as the kernel follows them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "noughts/engine/outcome.h"
#include "noughts/sweep/gravity/crossing_lines.h"
#include "noughts/sweep/gravity/gravity_kernel.h"
#include "noughts/sweep/gravity/gravity_plan.h"

namespace noughts::internal {

// Some lists of one length. For each side, each gives a place in a source.
class PlaceLists {
 public:
  PlaceLists() = default;
  PlaceLists(int lists, int size)
      : lists_(lists), size_(size), places_(static_cast<size_t>(lists) * stride()) {}

  int lists() const { return lists_; }
  int size() const { return size_; }
  uint64_t bytes() const { return places_.size() * sizeof(RowPlace); }
  RowPlace* operator[](int list) { return places_.data() + list * stride(); }
  const RowPlace* operator[](int list) const { return places_.data() + list * stride(); }

 private:
  size_t stride() const { return (size_ + kGatherRows - 1) / kGatherRows * size_t{kGatherRows}; }

  int lists_ = 0;
  int size_ = 0;
  std::vector<RowPlace> places_;
};

// The sides of one class beside one centre, as the rows or the columns of a block.
struct SideList {
  // The first `kept` pass the ply's filter. The census adds those with which the centre's top stone
  // has made a line.
  int kept = 0;
  int size = 0;

  PlaceLists moves;      // A list for each column of the side.
  PlaceLists unmoved;    // In the source for a move on the other side.
  PlaceLists by_centre;  // In the source for a move in the centre.
  PlaceLists in_census;
  PlaceLists won;  // For the census, as `moves`: the other sides in which a move has made a line.
  HeldParts lines;

  uint64_t Bytes() const;
};

// All the sides that hold no line by themselves, from which each centre takes its own.
class SideLists {
 public:
  // A list serves in several plies, so it keeps up to `cache_bytes` of them.
  SideLists(const GravityLayout& layout, SweepDirection way, int threads, uint64_t cache_bytes);

  // The most memory that one takes, and that a SideList does.
  static uint64_t Bytes(const GravityLayout& layout);
  static uint64_t BytesOfOne(const GravityLayout& layout);
  // The cache that is worth having.
  static uint64_t CacheBytes(const GravityLayout& layout, SweepDirection way);

  // Threads may call this at once.
  std::shared_ptr<const SideList> ListFor(const GravityPly& ply, Side centre, StoneCounts counts);

 private:
  // By column, and then by side: 1 more than a side's number in the class that the player's move
  // comes from, or backwards leads to; and 0 for none.
  using Neighbours = std::vector<std::vector<uint32_t>>;

  struct Class {
    std::vector<Side> sides;
    std::array<std::vector<uint64_t>, kSideFilters> conflicts;
    ByPlayer<Neighbours> neighbours;
    ByPlayer<Neighbours> won;  // For the sides in which that move makes a line by itself.
  };

  SideList MakeList(const GravityPly& ply, Side centre, StoneCounts counts) const;
  const Class& ClassOf(StoneCounts counts) const;
  void LinkClass(StoneCounts counts, Mark player, std::span<const std::vector<uint64_t>> keys);

  // For 1 more than each side's number, its place beside a centre.
  std::vector<RowPlace> Places(Side centre, SideFilter filter, StoneCounts counts) const;

  const GravityLayout& layout_;
  const SideRules& rules_;
  const SweepDirection way_;
  std::vector<Class> classes_;  // The last is empty.

  std::mutex mutex_;  // Guards all below.
  uint64_t cache_room_;
  // By the centre's code, the class's number and the mover.
  absl::flat_hash_map<std::tuple<uint32_t, int, Mark>, std::shared_ptr<const SideList>> cache_;
};

}  // namespace noughts::internal
