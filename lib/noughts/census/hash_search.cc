#include "noughts/census/methods.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/random_boards.h"
#include "noughts/engine/reachability.h"

namespace noughts::internal {
namespace {

using ClassPaths = std::pair<SmallStones, Paths>;

// While a table doubles, its old and new slots are 3.5 for each class; the ply before has one more.
constexpr double kBytesPerClass = 4.5 * sizeof(ClassPaths);
constexpr double kBytesPerKeptClass = sizeof(SmallStones) + 1;

// For each ply, about how many classes it has: its boards, by the share of them that games reach.
std::vector<double> EstimateLayers(const Game& game) {
  constexpr int kDraws = 512;
  constexpr uint64_t kSteps = 1 << 10;
  RandomBoards boards(SpecOf(game), game.rules().gravity);
  Random random(0);
  std::vector<double> layers(game.cells() + 1);
  for (int ply = 0; ply <= game.cells(); ++ply) {
    for (int i = 0; i < kDraws; ++i) {
      const SmallStones stones = boards.Draw<Bitboard<1>>(ply, random);
      if (DefectsOf(&SmallRules(game), stones, Mark::kX, kSteps).MayBeReachable())
        layers[ply] += boards.counts()[ply] / kDraws / game.symmetries();
    }
  }
  return layers;
}

class BreadthFirstSearch {
 public:
  BreadthFirstSearch(const Game& game, const Resources& resources, const HashOutputs& outputs)
      : game_(game),
        rules_(SmallRules(game)),
        symmetries_(SymmetriesOf<Bitboard<1>>(game)),
        outputs_(outputs),
        memory_(MemoryLimit(resources)),
        progress_(resources, "hash", std::llround(std::min(EstimateClasses(game), 0x1p62))) {}

  absl::StatusOr<MethodResult> Run() {
    const Paths start = {1, CommonDenominator(game_)};
    std::vector<LayerCount> layers = {{.lineless = {1, 1}, .ended = {}}};
    std::vector<PlyPaths> paths = {{.lineless = start, .ended = {}}};
    open_ = {{SmallStones(), start}};
    for (int ply = 0; ply < std::min(game_.cells(), outputs_.last_ply) && !open_.empty(); ++ply) {
      // A position has at most 30 moves, and the counts of at most 64 plies are added up.
      if ((paths.back().lineless.count >> 116) != 0) {
        return absl::OutOfRangeError(
            absl::StrCat(game_.ToString(), " has too many games to count in 128 bits"));
      }
      if (outputs_.in_progress != nullptr) KeepOpenPositions();
      NOUGHTS_RETURN_IF_ERROR(MakeMoves(MoverAt(ply)));
      CountReached(MoverAt(ply), layers.emplace_back(), paths.emplace_back());
    }
    return MethodResult{Method::kHash, std::move(layers), std::move(paths)};
  }

 private:
  void KeepOpenPositions() {
    std::vector<SmallStones>& kept = outputs_.in_progress->emplace_back(open_.size());
    std::ranges::transform(open_, kept.begin(), &ClassPaths::first);
    std::ranges::sort(kept);
    kept_ += kept.size();
  }

  absl::Status MakeMoves(Mark mover) {
    constexpr size_t kClassesPerReport = 1 << 12;
    for (const auto& [before, paths] : open_) {
      const Bitboard<1> moves = rules_.Moves(before.all());
      const Paths each = {paths.count, paths.chance / moves.count()};
      for (const int cell : moves) {
        const SmallStones after = before.With(mover, cell);
        if (outputs_.ending && rules_.CompletesLine(after, mover, cell))
          outputs_.ending(after.of(mover), each);
        const auto [entry, added] = reached_.try_emplace(symmetries_.Canonical(after));
        entry->second += each;
        if (added && reached_.size() % kClassesPerReport == 0) {
          if (!progress_.Advance(kClassesPerReport)) return progress_.status();
          NOUGHTS_RETURN_IF_ERROR(RequireRoom());
        }
      }
    }
    return absl::OkStatus();
  }

  // The estimate misses positions that are rare among boards.
  absl::Status RequireRoom() const {
    const double bytes = kBytesPerClass * static_cast<double>(reached_.size()) +
                         kBytesPerKeptClass * static_cast<double>(kept_);
    if (bytes <= static_cast<double>(memory_)) return absl::OkStatus();
    return absl::ResourceExhaustedError(
        absl::StrCat(game_.ToString(), " by hash needs more than the ", ByteSize(memory_),
                     " of memory that it may use; allow more memory, or choose a smaller board"));
  }

  void CountReached(Mark mover, LayerCount& layer, PlyPaths& paths) {
    open_ = std::vector<ClassPaths>();
    open_.reserve(reached_.size());
    for (const auto& [stones, to_class] : reached_) {
      const bool ended = rules_.HasLine(stones, mover);
      (ended ? layer.ended : layer.lineless) +=
          {static_cast<uint64_t>(symmetries_.ClassSize(stones)), 1};
      (ended ? paths.ended : paths.lineless) += to_class;
      if (!ended) open_.emplace_back(stones, to_class);
    }
    reached_ = {};
  }

  const Game& game_;
  const BitRules<1>& rules_;
  const Symmetries<Bitboard<1>>& symmetries_;
  const HashOutputs& outputs_;
  const uint64_t memory_;
  Progress progress_;
  std::vector<ClassPaths> open_;
  absl::flat_hash_map<SmallStones, Paths> reached_;
  uint64_t kept_ = 0;
};

}  // namespace

absl::StatusOr<MethodResult> HashSearch(const Game& game, const Resources& resources,
                                        const HashOutputs& outputs) {
  return BreadthFirstSearch(game, resources, outputs).Run();
}

uint64_t HashSearchBytes(const Game& game, bool keeping) {
  const std::vector<double> layers = EstimateLayers(game);
  const double kept = keeping ? std::reduce(layers.begin(), layers.end()) : 0;
  return std::llround(
      std::min(kBytesPerClass * std::ranges::max(layers) + kBytesPerKeptClass * kept, 0x1p62));
}

uint64_t HashBytesFor(uint64_t classes) {
  return std::llround(kBytesPerClass * static_cast<double>(classes));
}

double EstimateClasses(const Game& game) {
  const std::vector<double> layers = EstimateLayers(game);
  return std::reduce(layers.begin(), layers.end());
}

}  // namespace noughts::internal
