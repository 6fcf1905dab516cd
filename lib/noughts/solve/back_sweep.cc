#include "noughts/solve/back_sweep.h"

#include <memory>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_format.h"
#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"
#include "noughts/solve/locator.h"
#include "noughts/solve/table_format.h"
#include "noughts/sweep/memory_store.h"
#include "noughts/sweep/sweep.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {
namespace {

std::vector<PackedStones> PatternsOf(const Half& half, StoneCounts counts) {
  std::vector<PackedStones> patterns;
  for (const Pattern pattern : half[counts].patterns) {
    patterns.push_back(half.OnBoard(pattern.x) | PackedStones{half.OnBoard(pattern.o)} << 32);
  }
  return patterns;
}

uint64_t StripKey(int ply, StoneCounts a, int strip) {
  return PieceTag(PieceKind::kBits, 0, ply, a, strip);
}

// Reads the bits of some positions as their strips go by.
class QueryBits {
 public:
  absl::Status Locate(std::span<const Position> queries, Locator& locator) {
    for (const Position& query : queries) {
      NOUGHTS_ASSIGN_OR_RETURN(const auto place, locator.Find(query));
      by_strip_[StripKey(place.ply, place.a, place.strip)].push_back(places_.size());
      places_.push_back(place);
    }
    bits_[Mark::kX].resize(queries.size());
    bits_[Mark::kO].resize(queries.size());
    return absl::OkStatus();
  }

  void Observe(Mark winner, int tile_side, const SolvedStrip& strip) {
    const auto found =
        by_strip_.find(StripKey(strip.slice.block.ply, strip.slice.block.a, strip.slice.index));
    if (found == by_strip_.end()) return;
    for (const size_t i : found->second) {
      const auto& place = places_[i];
      bits_[winner][i] =
          strip.tiles[place.row / tile_side][place.row % tile_side].words[place.word] >> place.bit &
          1;
    }
  }

  std::vector<Outcome> Values() const {
    std::vector<Outcome> values(places_.size());
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = ValueOfBits(places_[i].ply, bits_[Mark::kX][i] != 0, bits_[Mark::kO][i] != 0);
    return values;
  }

 private:
  std::vector<Place> places_;
  absl::flat_hash_map<uint64_t, std::vector<size_t>> by_strip_;
  ByPlayer<std::vector<uint8_t>> bits_;
};

}  // namespace

absl::Status RequireSolvable(const Game& game, bool saving, const Resources& resources) {
  if (game.cells() > kMaxSweepCells) {
    return absl::OutOfRangeError(absl::StrFormat("solving takes at most %d cells, and %dx%d has %d",
                                                 kMaxSweepCells, game.rows(), game.cols(),
                                                 game.cells()));
  }
  const Layout layout(ShapeOf(game));
  // A ply's compressed pieces wait in memory.
  const uint64_t store = MemoryStore::Bytes(layout);
  return RequireMemory(resources, store + (saving ? store / 2 : 0) + SweepBytes(layout, resources),
                       "solving " + game.ToString());
}

absl::StatusOr<BackSweepResult> SweepBack(const Game& game, const BackSweepJob& job,
                                          const Resources& resources) {
  NOUGHTS_RETURN_IF_ERROR(RequireSolvable(game, job.table != nullptr, resources));
  const Layout layout(ShapeOf(game));
  const int threads = Sweeper::ThreadsFor(layout, resources);
  NOUGHTS_ASSIGN_OR_RETURN(const std::unique_ptr<MemoryStore> store, MemoryStore::Create(layout));
  NOUGHTS_ASSIGN_OR_RETURN(Pages scratch, Pages::Reserve(Sweeper::ScratchBytes(layout, threads)));
  Sweeper sweeper(game, layout, Way::kBackwards, *store, std::move(scratch), threads);
  const auto patterns = [&](int half, StoneCounts counts) {
    return PatternsOf(half == 0 ? sweeper.a() : sweeper.b(), counts);
  };
  const Geometry geometry = Geometry::Of(layout);
  Locator locator(geometry, patterns);
  QueryBits queries;
  NOUGHTS_RETURN_IF_ERROR(queries.Locate(job.queries, locator));
  for (size_t i = 0; job.table != nullptr && i < size_t{2} * ByClass<int>::kCount; ++i) {
    const int half = static_cast<int>(i % 2);
    const StoneCounts counts = ByClass<int>::CountsAt(i / 2);
    if (const auto list = patterns(half, counts); !list.empty())
      job.table->AddPatterns(half, counts, list);
  }

  BackSweepResult result;
  Meter meter(resources, "solve", 2 * Sweeper::Work(layout, job.first_ply, job.last_ply));
  for (const Mark winner : {Mark::kX, Mark::kO}) {
    const Aim aim = {winner, job.last_ply, [&](const SolvedStrip& strip) {
                       queries.Observe(winner, layout.tile_side(), strip);
                       if (job.table != nullptr && strip.slice.block.ply < job.last_ply)
                         job.table->AddStrip(winner, layout.symmetries(), strip);
                     }};
    result.achieved[winner].resize(job.last_ply + 1);
    for (int ply = job.last_ply; ply >= job.first_ply; --ply) {
      NOUGHTS_ASSIGN_OR_RETURN(const LayerCount count, sweeper.Step(ply, &aim, meter));
      if (ply < job.last_ply) result.achieved[winner][ply] = count.lineless.positions;
      if (job.table != nullptr) NOUGHTS_RETURN_IF_ERROR(job.table->Flush());
    }
    // The second sweep needs the memory.
    for (const Block& block : layout.Layer(job.first_ply)) {
      for (int band = 0; band < block.bands; ++band) {
        NOUGHTS_RETURN_IF_ERROR(store->Visit({block, Axis::kBand, band}, Use::kTake, [](Tiles) {}));
      }
    }
  }
  if (job.table != nullptr) NOUGHTS_RETURN_IF_ERROR(job.table->Finish(game, geometry));
  result.values = queries.Values();
  return result;
}

}  // namespace noughts::internal
