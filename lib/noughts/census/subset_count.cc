#include "noughts/census/methods.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <span>

#include "noughts/base/machine.h"
#include "noughts/base/pages.h"
#include "noughts/base/parallel.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/subset_sums.h"
#include "noughts/engine/dispatch.h"
#include "noughts/sweep/free_play/stone_orders.h"

namespace noughts::internal {
namespace {

// What a set of stones can be in a reachable position.
enum class Kind : uint8_t { kLineless, kEnded, kNeither };

// For each ply, the positions by the Kind of the last mover's stones.
using PairCounts = std::vector<std::array<uint64_t, 3>>;

// A set's number is cut in two, so that the transform runs in two passes that each fit the cache.
constexpr int kLowBits = 16;
// The second pass takes this many bits' worth of Counters from each high part at once.
constexpr int kChunkBits = 1;

// The cells of each union of some cycles, by the number whose bits choose them.
std::vector<uint32_t> Unions(std::span<const uint32_t> cycles) {
  std::vector<uint32_t> unions(size_t{1} << cycles.size());
  for (size_t set = 1; set < unions.size(); ++set) {
    unions[set] = unions[set & (set - 1)] | cycles[std::countr_zero(set)];
  }
  return unions;
}

std::vector<uint8_t> Sizes(const std::vector<uint32_t>& sets) {
  std::vector<uint8_t> sizes(sets.size());
  std::ranges::transform(sets, sizes.begin(), std::popcount<uint32_t>);
  return sizes;
}

size_t SetsOf(size_t cycles) { return std::max<size_t>(size_t{1} << cycles, Counters::kCount); }

// Counts the positions that one symmetry leaves unchanged: those in which each of its cycles of
// cells has a single mark. For the identity the cycles are the cells, and that is all positions.
class FixedPositions {
 public:
  // `kinds` and `sums` have room for SetsOf(cycles.size()) values. `orders` is null unless the
  // lines have flanks.
  FixedPositions(const Game& game, const StoneOrders* orders, std::span<const uint32_t> cycles,
                 Kind* kinds, Counters* sums, int threads, Progress& progress)
      : game_(game),
        orders_(orders),
        low_cycles_(cycles.first(std::min<size_t>(cycles.size(), kLowBits))),
        lows_(Unions(low_cycles_)),
        highs_(Unions(cycles.subspan(low_cycles_.size()))),
        low_sizes_(Sizes(lows_)),
        high_sizes_(Sizes(highs_)),
        lows_by_size_(game.cells() + 1),
        width_(SetsOf(low_cycles_.size()) / Counters::kCount),
        kinds_(kinds),
        sums_(sums),
        threads_(highs_.size() == 1 ? 1 : threads),
        progress_(progress) {
    for (uint32_t low = 0; low < lows_.size(); ++low) lows_by_size_[low_sizes_[low]].push_back(low);
  }

  // What Count adds to the progress.
  static uint64_t Work(const Game& game, size_t cycles) {
    return SetsOf(cycles) * (1 + 2 * (game.cells() / 2 + 1));
  }

  PairCounts Count(const EndedVisitor& visit = nullptr) {
    ParallelFor(threads_, highs_.size(), [&](int, size_t high) {
      Classify(high);
      return progress_.Advance(lows_.size());
    });
    std::vector<PairCounts> by_worker(threads_, PairCounts(game_.cells() + 2));
    const size_t chunk = highs_.size() == 1 ? width_ : size_t{1} << kChunkBits;
    std::vector<std::vector<Counters>> scratch(threads_,
                                               std::vector<Counters>(highs_.size() * chunk));
    for (int waiting = 0; 2 * waiting <= game_.cells() && progress_.status().ok(); ++waiting) {
      ParallelFor(threads_, highs_.size(), [&](int, size_t high) {
        SumLows(high, waiting);
        return progress_.Advance(lows_.size());
      });
      ParallelFor(threads_, width_ / chunk, [&](int worker, size_t i) {
        SumHighs(i * chunk, scratch[worker]);
        CountPairs(i * chunk, scratch[worker], waiting,
                   [&](Kind kind, size_t high, size_t low, int ply, uint64_t positions) {
                     by_worker[worker][ply][static_cast<size_t>(kind)] += positions;
                     if (visit && kind == Kind::kEnded && positions != 0)
                       visit(worker, highs_[high] | lows_[low], ply, positions);
                   });
        return progress_.Advance(scratch[worker].size() * Counters::kCount);
      });
    }
    PairCounts counts(game_.cells() + 1);
    for (const PairCounts& part : by_worker) {
      for (size_t ply = 0; ply < counts.size(); ++ply) {
        std::ranges::transform(counts[ply], part[ply], counts[ply].begin(), std::plus());
      }
    }
    return counts;
  }

 private:
  Kind* KindsOf(size_t high) const { return kinds_ + high * lows_.size(); }

  void Classify(size_t high) {
    if (orders_ != nullptr) {
      std::ranges::transform(lows_, KindsOf(high), [&](uint32_t low) {
        if (orders_->Orders(highs_[high] | low) == 0) return Kind::kNeither;
        return orders_->HasLine(highs_[high] | low) ? Kind::kEnded : Kind::kLineless;
      });
      return;
    }
    constexpr uint32_t kNoLine = UINT32_MAX;
    std::vector<uint32_t> shared(lows_.size(), kNoLine);
    for (const Bitboard<1>& mask : SmallRules(game_).lines()) {
      const auto line = static_cast<uint32_t>(mask.words[0]);
      if ((line & ~(highs_[high] | lows_.back())) != 0) continue;
      size_t needed = 0;
      for (size_t i = 0; i < low_cycles_.size(); ++i) {
        if ((low_cycles_[i] & line) != 0) needed |= size_t{1} << i;
      }
      for (size_t low = needed; low < lows_.size(); low = (low + 1) | needed) shared[low] &= line;
    }
    std::ranges::transform(shared, KindsOf(high), [](uint32_t cells) {
      if (cells == kNoLine) return Kind::kLineless;
      return cells != 0 ? Kind::kEnded : Kind::kNeither;
    });
  }

  // Marks the lineless sets of `waiting` stones, and sums them over the low bits. The lowest four,
  // which lie within one Counters, are summed as each set is marked.
  void SumLows(size_t high, int waiting) {
    static constexpr auto kSupersets = [] {
      std::array<Counters, Counters::kCount> rows{};
      for (unsigned set = 0; set < rows.size(); ++set) {
        for (unsigned lane = set; lane < rows.size(); lane = (lane + 1) | set)
          rows[set].of[lane] = 1;
      }
      return rows;
    }();
    const std::span<Counters> sums(sums_ + high * width_, width_);
    std::ranges::fill(sums, Counters{});
    if (high_sizes_[high] > waiting) return;
    for (const uint32_t low : lows_by_size_[waiting - high_sizes_[high]]) {
      if (KindsOf(high)[low] != Kind::kLineless) continue;
      auto& lanes = sums[low / Counters::kCount].of;
      const Counters ones = kSupersets[low % Counters::kCount];
      for (int lane = 0; lane < Counters::kCount; ++lane) lanes[lane] += ones.of[lane];
    }
    SumOverSubsets(sums, 0);
  }

  // Copies some columns of the sums, from `first`, and sums them over the high bits.
  void SumHighs(size_t first, std::span<Counters> columns) const {
    const size_t chunk = columns.size() / highs_.size();
    for (size_t high = 0; high < highs_.size(); ++high) {
      std::copy_n(sums_ + high * width_ + first, chunk, &columns[high * chunk]);
    }
    SumOverSubsets(columns, std::countr_zero(chunk));
  }

  // Each sum now counts the waiting player's sets within some cells; the last mover has the rest.
  // O moved last if that is as many stones, and X if it is one more.
  template <typename Add>
  void CountPairs(size_t first, std::span<const Counters> columns, int waiting,
                  const Add& add) const {
    const size_t chunk = columns.size() / highs_.size();
    const size_t first_low = first * Counters::kCount;
    std::vector<std::vector<uint32_t>> by_size(game_.cells() + 2);
    for (uint32_t i = 0; i < std::min(chunk * Counters::kCount, lows_.size()); ++i) {
      by_size[low_sizes_[lows_.size() - 1 - (first_low + i)]].push_back(i);
    }
    for (size_t high = 0; high < highs_.size(); ++high) {
      const size_t own_high = highs_.size() - 1 - high;
      const Kind* own_kinds = KindsOf(own_high);
      for (int stones = std::max<int>(waiting, high_sizes_[own_high]); stones <= waiting + 1;
           ++stones) {
        for (const uint32_t i : by_size[stones - high_sizes_[own_high]]) {
          const size_t own_low = lows_.size() - 1 - (first_low + i);
          add(own_kinds[own_low], own_high, own_low, waiting + stones,
              columns[high * chunk + i / Counters::kCount].of[i % Counters::kCount]);
        }
      }
    }
  }

  const Game& game_;
  const StoneOrders* const orders_;
  const std::span<const uint32_t> low_cycles_;
  const std::vector<uint32_t> lows_;
  const std::vector<uint32_t> highs_;
  const std::vector<uint8_t> low_sizes_;
  const std::vector<uint8_t> high_sizes_;
  std::vector<std::vector<uint32_t>> lows_by_size_;
  const size_t width_;  // The Counters for each high part.
  Kind* const kinds_;
  Counters* const sums_;
  const int threads_;
  Progress& progress_;
};

int ThreadsFor(const Game& game, const Resources& resources) {
  const int highs = 1 << std::max(0, game.cells() - kLowBits);
  return std::min(highs, ThreadLimit(resources));
}

// For each ply, the sum over some symmetries of the positions that each leaves unchanged, as
// `classes`; and as `positions` those of the identity, if it is among them.
absl::StatusOr<std::vector<LayerCount>> SumFixedPositions(const Game& game,
                                                          std::span<const Permutation> symmetries,
                                                          const Resources& resources,
                                                          std::string_view task,
                                                          const EndedVisitor& visit = nullptr) {
  size_t most_cycles = 0;
  uint64_t work = 0;
  for (const Permutation& g : symmetries) {
    most_cycles = std::max(most_cycles, CyclesOf(g).size());
    work += FixedPositions::Work(game, CyclesOf(g).size());
  }
  NOUGHTS_ASSIGN_OR_RETURN(const Pages kinds, Pages::Reserve(SetsOf(most_cycles) * sizeof(Kind)));
  NOUGHTS_ASSIGN_OR_RETURN(const Pages sums,
                           Pages::Reserve(SetsOf(most_cycles) * sizeof(uint32_t)));
  std::optional<StoneOrders> orders;
  if (RulesOf(game).has_flanks()) {
    NOUGHTS_ASSIGN_OR_RETURN(StoneOrders made, StoneOrders::Create(game));
    orders.emplace(std::move(made));
  }
  Progress progress(resources, task, work);
  std::vector<LayerCount> layers(game.cells() + 1);
  for (const Permutation& g : symmetries) {
    const std::vector<uint32_t> cycles = CyclesOf(g);
    const PairCounts fixed =
        FixedPositions(game, orders ? &*orders : nullptr, cycles, kinds.as<Kind>(),
                       sums.as<Counters>(), ThreadsFor(game, resources), progress)
            .Count(visit);
    NOUGHTS_RETURN_IF_ERROR(progress.status());
    const bool identity = std::ssize(cycles) == game.cells();
    for (size_t ply = 0; ply < layers.size(); ++ply) {
      const auto [lineless, ended, neither] = fixed[ply];
      layers[ply] += {{identity ? lineless : 0, lineless}, {identity ? ended : 0, ended}};
    }
  }
  return layers;
}

}  // namespace

// Burnside's lemma: the classes are the mean, over the symmetries, of the positions they fix.
absl::StatusOr<std::vector<LayerCount>> SubsetCount(const Game& game, const Resources& resources) {
  NOUGHTS_ASSIGN_OR_RETURN(std::vector<LayerCount> layers,
                           SumFixedPositions(game, RulesOf(game).symmetries(), resources, "count"));
  for (LayerCount& layer : layers) {
    layer.lineless.classes /= game.symmetries();
    layer.ended.classes /= game.symmetries();
  }
  while (layers.back() == LayerCount()) layers.pop_back();
  return layers;
}

absl::Status MergeClasses(const Game& game, std::span<const Permutation> group,
                          const Resources& resources, std::vector<LayerCount>& layers) {
  std::vector<Permutation> others;
  std::ranges::copy_if(RulesOf(game).symmetries(), std::back_inserter(others),
                       [&](const Permutation& g) { return std::ranges::count(group, g) == 0; });
  if (others.empty()) return absl::OkStatus();
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<LayerCount> fixed,
                           SumFixedPositions(game, others, resources, "symmetries"));
  const uint64_t in_group = game.symmetries() - others.size();
  for (size_t ply = 0; ply < layers.size(); ++ply) {
    for (const auto kind : {&LayerCount::lineless, &LayerCount::ended}) {
      uint64_t& classes = (layers[ply].*kind).classes;
      classes = (classes * in_group + (fixed[ply].*kind).classes) / game.symmetries();
    }
  }
  return absl::OkStatus();
}

absl::Status ForEachEndedSet(const Game& game, const Resources& resources,
                             const EndedVisitor& visit) {
  return SumFixedPositions(game, RulesOf(game).symmetries().first(1), resources, "endings", visit)
      .status();
}

uint64_t SubsetCountBytes(const Game& game, const Resources& resources) {
  const uint64_t sets = SetsOf(game.cells());
  const uint64_t lows = std::min<uint64_t>(sets, 1 << kLowBits);
  const uint64_t per_thread =
      lows * sizeof(uint32_t) + (sets / lows * sizeof(Counters) << kChunkBits);
  const uint64_t tables = RulesOf(game).has_flanks() ? StoneOrders::Bytes(game.cells())
                                                     : sets * (sizeof(Kind) + sizeof(uint32_t));
  return tables + (ThreadsFor(game, resources) + 3) * per_thread;
}

}  // namespace noughts::internal
