#include "noughts/sweep/free_play/win_masks.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

namespace noughts::internal {

WinMasks::WinMasks(std::span<const Mask<uint32_t>> lines, const Half& a, const Half& b,
                   int symmetries)
    : b_(b), symmetries_(symmetries) {
  std::map<std::pair<HalfBits, HalfBits>, int> numbers;
  for (const auto [cells, flanks] : lines) {
    const Mask<HalfBits> on_a = {a.Part(cells), a.Part(flanks)};
    const Mask<HalfBits> on_b = {b.Part(cells), b.Part(flanks)};
    const auto [entry, added] = numbers.try_emplace({on_a.cells, on_a.flanks}, a_parts_.size());
    if (added) a_parts_.push_back(on_a);
    for (int i = std::popcount(on_a.cells); i <= a.size() - std::popcount(on_a.flanks); ++i) {
      for (int j = std::popcount(on_b.cells); j <= b.size() - std::popcount(on_b.flanks); ++j)
        lines_[i][j].push_back({entry->second, on_b});
    }
  }
  for (int x = 0; x <= a.size(); ++x) {
    for (int o = 0; x + o <= a.size(); ++o) {
      for (const Mark player : {Mark::kX, Mark::kO}) {
        rows_[{x, o}][player] = IndexRows(a[{x, o}].patterns, player, a.size());
      }
    }
  }
}

WinMasks::RowIndex WinMasks::IndexRows(std::span<const Pattern> rows, Mark player,
                                       int cells) const {
  constexpr uint16_t kUnseen = UINT16_MAX;
  std::vector<uint16_t> slot_of_stones(size_t{1} << cells, kUnseen);
  std::vector<std::pair<uint16_t, HalfBits>> slots;  // The parts held, and the stones.
  for (const Pattern row : rows) {
    const HalfBits stones = row.of(player);
    if (std::exchange(slot_of_stones[stones], 0) != kUnseen) continue;
    const auto held =
        std::ranges::count_if(a_parts_, [&](Mask<HalfBits> part) { return part.Fits(stones); });
    slots.emplace_back(held, stones);
  }
  std::ranges::sort(slots);

  RowIndex index;
  for (uint16_t slot = 0; const auto& [held, stones] : slots) {
    slot_of_stones[stones] = slot++;
    index.parts.push_back(held);
    for (size_t number = 0; number < a_parts_.size(); ++number) {
      if (a_parts_[number].Fits(stones)) index.parts.push_back(static_cast<uint16_t>(number));
    }
  }
  for (const Pattern row : rows) index.slot_of_row.push_back(slot_of_stones[row.of(player)]);
  while (index.slot_of_row.size() % MoveSources::kGroup != 0) index.slot_of_row.push_back(0);
  return index;
}

void WinMasks::FindCompletions(StoneCounts rows, std::span<const Pattern> columns, Mark player,
                               Row* completions) const {
  // The bits at which the player has each cell: first in plane 0, then in the planes of its images.
  std::array<Row, kMaxHalfCells> has{};
  for (size_t first = 0; first < columns.size(); first += 8) {
    // A byte of each of eight patterns, from which a product gathers one bit of each.
    std::array<uint64_t, 2> bytes{};
    for (size_t i = 0; i < std::min<size_t>(8, columns.size() - first); ++i) {
      const uint64_t stones = columns[first + i].of(player);
      bytes[0] |= (stones & 0xFF) << 8 * i;
      bytes[1] |= stones >> 8 << 8 * i;
    }
    for (int cell = 0; cell < b_.size(); ++cell) {
      const uint64_t bits =
          (bytes[cell / 8] >> cell % 8 & 0x0101010101010101) * 0x0102040810204080 >> 56;
      has[cell].words[first / 64 * symmetries_] |= bits << first % 64;
    }
  }
  for (int g = 1; g < symmetries_; ++g) {
    for (int cell = 0; cell < b_.size(); ++cell) {
      Row& image = has[std::countr_zero(b_.Image(g, static_cast<HalfBits>(1U << cell)))];
      for (int w = 0; w < Row::kWords; w += symmetries_) image.words[w + g] = has[cell].words[w];
    }
  }

  std::fill_n(completions, a_parts_.size(), Row{});
  for (const CutLine& line : lines_[rows.of(player)][std::popcount(columns[0].of(player))]) {
    Row holds;
    holds.words.fill(~uint64_t{0});
    for (const int cell : Bitboard<1>{{line.b_part.cells}}) {
      for (int w = 0; w < Row::kWords; ++w) holds.words[w] &= has[cell].words[w];
    }
    for (const int cell : Bitboard<1>{{line.b_part.flanks}}) {
      for (int w = 0; w < Row::kWords; ++w) holds.words[w] &= ~has[cell].words[w];
    }
    for (int w = 0; w < Row::kWords; ++w) completions[line.a_part].words[w] |= holds.words[w];
  }
}

}  // namespace noughts::internal
