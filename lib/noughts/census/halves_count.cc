#include "noughts/census/methods.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "noughts/base/parallel.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/subset_sums.h"
#include "noughts/engine/dispatch.h"

namespace noughts::internal {
namespace {

// A count for each of eight sets in a row, which differ only in the first three cells of half B.
using EightCounts = uint16_t __attribute__((vector_size(16)));

// Those of `cells` that lie in `half`, with bit i for the half's i-th cell.
uint32_t PartIn(uint32_t half, uint32_t cells) {
  uint32_t part = 0;
  for (int i = 0; const int cell : Bitboard<1>{{half}}) part |= (cells >> cell & 1) << i++;
  return part;
}

class HalvesCounter {
 public:
  HalvesCounter(const Game& game, uint32_t half_a, int threads)
      : cells_(game.cells()),
        a_cells_(std::popcount(half_a)),
        b_sets_(1U << (cells_ - a_cells_)),
        bytes_((b_sets_ + 7) / 8),
        b_sizes_(b_sets_),
        lineless_(bytes_ << a_cells_, UINT8_MAX) {
    for (const Bitboard<1>& mask : SmallRules(game).lines()) {
      const auto line = static_cast<uint32_t>(mask.words[0]);
      lines_.emplace_back(PartIn(half_a, line), PartIn(~half_a, line));
    }
    for (uint32_t b = 1; b < b_sets_; ++b) b_sizes_[b] = b_sizes_[b / 2] + b % 2;
    for (unsigned byte = 0; byte < spread_.size(); ++byte) {
      for (int bit = 0; bit < 8; ++bit) spread_[byte][bit] = byte >> bit & 1;
    }
    ParallelFor(threads, 1U << a_cells_, [&](int, size_t a) {
      ClearSetsWithLines(a);
      return true;
    });
  }

  // Adds the positions in which the last mover has these stones on half A, each `weight` times.
  void Count(uint32_t own_a, uint64_t weight, std::vector<Counters>& sums,
             std::vector<LayerCount>& layers) const {
    SumWaitingSets(~own_a & ((1U << a_cells_) - 1), sums);
    // For each set on half B, the cells that all of its lines share.
    constexpr uint64_t kNoLine = UINT64_MAX;
    std::vector<uint64_t> shared(b_sets_, kNoLine);
    for (const auto& [a, b] : lines_) {
      if ((a & ~own_a) != 0) continue;
      for (uint32_t set = b; set < b_sets_; set = (set + 1) | b)
        shared[set] &= uint64_t{a} << 32 | b;
    }
    const int on_a = std::popcount(own_a);
    for (uint32_t own_b = 0; own_b < b_sets_; ++own_b) {
      const int stones = on_a + b_sizes_[own_b];
      for (int waiting = std::max(0, stones - 1); waiting <= stones && stones + waiting <= cells_;
           ++waiting) {
        const uint64_t positions =
            shared[own_b] == 0 ? 0 : weight * sums[b_sets_ - 1 - own_b].of[waiting];
        LayerCount& layer = layers[stones + waiting];
        (shared[own_b] == kNoLine ? layer.lineless : layer.ended) += {positions, positions};
      }
    }
  }

  // By size.
  Counters SetsWithoutLines() const {
    std::vector<Counters> sums;
    SumWaitingSets((1U << a_cells_) - 1, sums);
    return sums.back();
  }

 private:
  void ClearSetsWithLines(size_t stones_on_a) {
    for (const auto& [a, b] : lines_) {
      if ((a & ~stones_on_a) != 0) continue;
      uint8_t holding = 0;
      for (uint32_t low = b % 8; low < 8; low = (low + 1) | b % 8) holding |= 1U << low;
      for (size_t at = b / 8; at < bytes_; at = (at + 1) | b / 8)
        lineless_[stones_on_a * bytes_ + at] &= ~holding;
    }
  }

  // For each set of cells of half B, and by size, the sets without a line within it and `free_a`.
  void SumWaitingSets(uint32_t free_a, std::vector<Counters>& sums) const {
    std::vector<std::vector<const uint8_t*>> by_size(std::popcount(free_a) + 1);
    for (uint32_t a = 0;; a = (a - free_a) & free_a) {
      by_size[std::popcount(a)].push_back(&lineless_[a * bytes_]);
      if (a == free_a) break;
    }
    by_size.resize(std::min<size_t>(by_size.size(), cells_ / 2 + 1));
    std::vector<EightCounts> counts(by_size.size() * bytes_);
    for (size_t size = 0; size < by_size.size(); ++size) {
      EightCounts* const own = &counts[size * bytes_];
      for (const uint8_t* bits : by_size[size]) {
        for (size_t at = 0, end = bytes_; at < end; ++at) own[at] += spread_[bits[at]];
      }
    }
    sums.resize(b_sets_);
    for (uint32_t b = 0; b < b_sets_; ++b) {
      sums[b] = {};
      const size_t sizes = std::min<size_t>(by_size.size(), Counters::kCount - b_sizes_[b]);
      for (size_t size = 0; size < sizes; ++size)
        sums[b].of[b_sizes_[b] + size] = counts[size * bytes_ + b / 8][b % 8];
    }
    SumOverSubsets(sums, 0);
  }

  const int cells_;
  const int a_cells_;
  const uint32_t b_sets_;
  const size_t bytes_;  // For a bit for each set on half B.
  std::vector<uint8_t> b_sizes_;
  std::vector<uint8_t> lineless_;                     // By the set on half A.
  std::vector<std::pair<uint32_t, uint32_t>> lines_;  // Their parts on each half.
  std::array<EightCounts, 256> spread_{};
};

}  // namespace

absl::StatusOr<std::vector<LayerCount>> CountByHalves(SweepContext& context) {
  const Game& game = context.game();
  const Planes& planes = context.layout().planes();
  const int threads = context.threads();
  Cluster& cluster = context.cluster();
  // For this rank's share of the classes on half A: the least set, and the size of the class.
  std::vector<std::pair<uint32_t, uint64_t>> classes;
  std::vector<uint32_t> images;
  int dealt = 0;
  for (uint32_t set = 0;; set = (set - planes.half_a) & planes.half_a) {
    images.assign(1, set);
    for (const Permutation& g : planes.images) {
      uint32_t image = 0;
      for (const int cell : Bitboard<1>{{set}}) image |= 1U << g[cell];
      if (std::ranges::count(images, image) == 0) images.push_back(image);
    }
    if (std::ranges::min(images) == set && dealt++ % cluster.size() == cluster.rank())
      classes.emplace_back(PartIn(planes.half_a, set), images.size());
    if (set == planes.half_a) break;
  }

  const HalvesCounter counter(game, planes.half_a, threads);
  std::vector<std::vector<LayerCount>> layers(threads, std::vector<LayerCount>(game.cells() + 1));
  std::vector<std::vector<Counters>> sums(threads);
  Progress progress(context.resources(), "count", classes.size());
  ParallelFor(threads, classes.size(), [&](int worker, size_t i) {
    counter.Count(classes[i].first, classes[i].second, sums[worker], layers[worker]);
    return progress.Advance(1);
  });
  NOUGHTS_RETURN_IF_ERROR(cluster.Agree(progress.status()));
  std::vector<LayerCount> all(game.cells() + 1);
  for (const std::vector<LayerCount>& own : layers) {
    for (size_t ply = 0; ply < all.size(); ++ply) all[ply] += own[ply];
  }
  for (LayerCount& layer : all) layer = SumOverRanks(layer, cluster);
  while (all.back() == LayerCount()) all.pop_back();
  return all;
}

std::vector<BoardCount> CountBoards(const Game& game, const Planes& planes, int threads) {
  const Counters lineless = HalvesCounter(game, planes.half_a, threads).SetsWithoutLines();
  const auto choose = [](int all, int some) {
    uint64_t ways = 1;
    for (int i = 1; i <= some; ++i) ways = ways * (all - some + i) / i;
    return ways;
  };
  std::vector<BoardCount> boards;
  for (int ply = 0; ply <= game.cells(); ++ply) {
    const int own = (ply + 1) / 2;
    const uint64_t others = choose(game.cells() - own, ply / 2);
    boards.push_back(
        {(choose(game.cells(), own) - lineless.of[own]) * others, lineless.of[own] * others});
  }
  return boards;
}

}  // namespace noughts::internal
