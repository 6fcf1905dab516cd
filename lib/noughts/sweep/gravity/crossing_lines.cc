#include "noughts/sweep/gravity/crossing_lines.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "noughts/sweep/gravity/gravity_layout.h"

namespace noughts::internal {

CrossingLines::CrossingLines(const SideRules& rules, Side centre, Mark player, bool next)
    : rules_(rules), player_(player) {
  // Each line's mirror image is in the list too, and a pair of parts stands for both.
  for (const CutCells& line : rules.crossings()) {
    const bool whole = (line.centre & ~centre.of(player)) == 0;
    if (next && whole) {
      AddPair(line.left, true, line.right);
    } else if (next ? line.centre == rules.PlayableInCentre(centre) : whole) {
      if (line.left <= line.right) AddPair(line.left, false, line.right);
    }
  }
}

void CrossingLines::AddPair(SideBits cells, bool lacks_one, SideBits other_cells) {
  const int number = static_cast<int>(parts_.size());
  parts_.push_back({cells, lacks_one, number + 1});
  parts_.push_back({other_cells, false, number});
  stones_that_count_ |= cells | other_cells;
  moves_that_count_ |= lacks_one ? cells : 0;
}

HeldParts CrossingLines::Hold(std::span<const Side> sides, int size) const {
  const auto every_column = static_cast<uint16_t>(parts_.size());
  HeldParts held = {.slot_of_row = {},
                    .parts = {1, every_column},
                    .completions = {},
                    .all_parts = every_column + 1};
  const size_t strips = TilesFor(size);
  held.slot_of_row.resize(strips * kGravityTileSide);
  held.completions.resize(strips * held.all_parts);
  for (size_t strip = 0; strip < strips; ++strip)
    held.completions[strip * held.all_parts + every_column].words.fill(~uint64_t{0});

  struct Slot {
    uint32_t number;
    uint32_t start;  // In held.parts.
  };
  absl::flat_hash_map<uint64_t, Slot> slots;
  const auto key_of = [&](Side side) {
    return (side.of(player_) & stones_that_count_) |
           uint64_t{rules_.Playable(side) & moves_that_count_} << 32;
  };
  // Neighbours mostly differ only in cells that do not count, so they are taken in runs.
  for (size_t first = 0, end = 0; first < sides.size(); first = end) {
    const uint64_t key = key_of(sides[first]);
    const size_t word_end = std::min(sides.size(), (first | 63) + 1);
    for (end = first + 1; end < word_end && key_of(sides[end]) == key;) ++end;

    const auto [found, added] = slots.try_emplace(key);
    Slot& slot = found->second;
    if (added) {
      slot = {static_cast<uint32_t>(slots.size()), static_cast<uint32_t>(held.parts.size())};
      held.parts.resize(slot.start + 1 + parts_.size());
      const auto stones = static_cast<SideBits>(key);
      uint16_t count = 0;
      for (uint16_t i = 0; i < every_column; ++i) {
        const Part& part = parts_[i];
        held.parts[slot.start + 1 + count] = i;
        count += static_cast<int>(part.lacks_one ? LacksOne(part.cells, stones, key >> 32)
                                                 : (part.cells & ~stones) == 0);
      }
      held.parts[slot.start] = count;
      held.parts.resize(slot.start + 1 + count);
    }
    std::fill(&held.slot_of_row[first], &held.slot_of_row[first] + (end - first), slot.number);
    const uint64_t run = ~uint64_t{0} >> (64 - (end - first)) << first % 64;
    Row* const completions = &held.completions[first / kGravityTileSide * held.all_parts];
    for (const uint16_t part :
         std::span(held.parts).subspan(slot.start + 1, held.parts[slot.start]))
      completions[parts_[part].partner].words[first / 64 % Row::kWords] |= run;
  }
  return held;
}

}  // namespace noughts::internal
