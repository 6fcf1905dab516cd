#include "noughts/sweep/free_play/stone_orders.h"

#include <algorithm>
#include <bit>
#include <span>

#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"

namespace noughts::internal {
namespace {

// Each number becomes the sum of those whose index has a subset of its bits. Halving keeps most of
// the work in the cache.
void AddSubsets(std::span<uint64_t> numbers) {
  if (numbers.size() == 1) return;
  const size_t half = numbers.size() / 2;
  constexpr size_t kSmall = 64;
  if (numbers.size() > kSmall) {
    AddSubsets(numbers.first(half));
    AddSubsets(numbers.last(half));
  }
  for (size_t bit = numbers.size() > kSmall ? half : 1; bit <= half; bit *= 2) {
    for (size_t first = 0; first < numbers.size(); first += 2 * bit) {
      for (size_t i = first; i < first + bit; ++i) numbers[i + bit] += numbers[i];
    }
  }
}

}  // namespace

absl::StatusOr<StoneOrders> StoneOrders::Create(const Game& game) {
  NOUGHTS_ASSIGN_OR_RETURN(Pages pages, Pages::Reserve(sizeof(uint64_t) << game.cells()));
  StoneOrders orders(game.cells(), std::move(pages));
  uint64_t* const entries = orders.entries();
  std::fill_n(entries, size_t{orders.all()} + 1, 0);
  const BitRules<1>& rules = SmallRules(game);
  for (size_t i = 0; i < rules.lines().size(); ++i) {
    const uint64_t line = rules.lines()[i].words[0];
    const uint64_t free = orders.all() & ~(line | rules.FlanksOf(i).words[0]);
    for (uint64_t others = 0;; others = (others - free) & free) {
      entries[line | others] = kLine;
      if (others == free) break;
    }
  }
  entries[0] = 1;
  for (uint32_t set = 1; set <= orders.all(); ++set) {
    if (std::popcount(set) > orders.most_stones()) continue;
    uint64_t sum = 0;
    for (uint32_t rest = set; rest != 0; rest &= rest - 1)
      sum += orders.LinelessOrders(set ^ (rest & -rest));
    entries[set] |= sum;
  }
  return orders;
}

std::vector<uint32_t> StoneOrders::UnreachableSets() const {
  std::vector<uint32_t> sets;
  for (uint32_t set = 1; set <= all(); ++set) {
    if (entries()[set] == 0 && std::popcount(set) <= most_stones()) sets.push_back(set);
  }
  return sets;
}

// For each number of O's stones, it sums their orders over the subsets of what X leaves free. The
// sums that it reads fit a word, and it does not matter that others wrap round.
absl::StatusOr<std::vector<absl::uint128>> StoneOrders::CountLinelessPaths() const {
  NOUGHTS_ASSIGN_OR_RETURN(const Pages pages, Pages::Reserve(sizeof(uint64_t) << cells_));
  const std::span<uint64_t> sums(pages.as<uint64_t>(), size_t{all()} + 1);
  std::vector<absl::uint128> paths(cells_ + 1);
  for (int o_stones = 0; 2 * o_stones <= cells_; ++o_stones) {
    for (uint32_t set = 0; set <= all(); ++set)
      sums[set] = std::popcount(set) == o_stones ? LinelessOrders(set) : 0;
    AddSubsets(sums);
    for (uint32_t x = 0; x <= all(); ++x) {
      const int x_stones = std::popcount(x);
      if ((x_stones == o_stones || x_stones == o_stones + 1) && x_stones + o_stones <= cells_)
        paths[x_stones + o_stones] += absl::uint128(LinelessOrders(x)) * sums[all() & ~x];
    }
  }
  return paths;
}

}  // namespace noughts::internal
