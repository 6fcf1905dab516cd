#include "noughts/solve/back_sweep.h"

#include <memory>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_format.h"
#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"
#include "noughts/sweep/sweeper.h"
#include "noughts/table/locator.h"

namespace noughts::internal {
namespace {

std::vector<PackedStones> PatternsOf(const Half& half, StoneCounts counts) {
  std::vector<PackedStones> patterns;
  for (const Pattern pattern : half[counts].patterns) {
    patterns.push_back(half.OnBoard(pattern.x) | PackedStones{half.OnBoard(pattern.o)} << 32);
  }
  return patterns;
}

// Reads the bits of some positions as their strips go by.
class QueryBits {
 public:
  absl::Status Locate(std::span<const Position> queries, Locator& locator) {
    for (const Position& query : queries) {
      NOUGHTS_ASSIGN_OR_RETURN(const auto place, locator.Find(query));
      by_strip_[KeyOfStrip({.ply = place.ply, .a = place.a, .b = {}}, place.strip)].push_back(
          places_.size());
      by_ply_[place.ply].push_back(places_.size());
      places_.push_back(place);
    }
    bits_[Mark::kX].resize(queries.size());
    bits_[Mark::kO].resize(queries.size());
    return absl::OkStatus();
  }

  void Observe(Mark winner, int tile_side, const SolvedStrip& strip) {
    const auto found = by_strip_.find(KeyOfStrip(strip.slice.block, strip.slice.index));
    if (found == by_strip_.end()) return;
    for (const size_t i : found->second) {
      const auto& place = places_[i];
      bits_[winner][i] =
          strip.tiles[place.row / tile_side][place.row % tile_side].words[place.word] >> place.bit &
          1;
    }
  }

  // Adds a word for each query of a ply: its bit on the rank that saw it, and 0 on the others.
  void Report(Mark winner, int ply, StepResult& findings) {
    for (const size_t i : by_ply_[ply]) findings.push_back(bits_[winner][i]);
  }

  // Takes those back, summed over the ranks, from findings[at] on. Returns where they end.
  size_t Keep(Mark winner, int ply, const StepResult& findings, size_t at) {
    for (const size_t i : by_ply_[ply]) bits_[winner][i] = findings.at(at++);
    return at;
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
  absl::flat_hash_map<int, std::vector<size_t>> by_ply_;
  ByPlayer<std::vector<uint8_t>> bits_;
};

absl::Status WritePatterns(const Sweeper& sweeper, TableWriter& table) {
  for (size_t i = 0; i < size_t{2} * ByClass<int>::kCount; ++i) {
    const int half = static_cast<int>(i % 2);
    const StoneCounts counts = ByClass<int>::CountsAt(i / 2);
    const std::vector<PackedStones> list =
        PatternsOf(half == 0 ? sweeper.a() : sweeper.b(), counts);
    if (!list.empty()) NOUGHTS_RETURN_IF_ERROR(table.AddPatterns(half, counts, list));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status RequireSolvableSize(const Game& game) {
  if (game.cells() <= kMaxSweepCells) return absl::OkStatus();
  return absl::OutOfRangeError(absl::StrFormat("solving takes at most %d cells, and %dx%d has %d",
                                               kMaxSweepCells, game.rows(), game.cols(),
                                               game.cells()));
}

absl::Status RequireSolvable(const SweepContext& context, bool saving) {
  return RequireMemory(context.resources(), context.Bytes(saving),
                       "solving " + context.game().ToString());
}

absl::Status RequireSolvable(const Game& game, const Resources& resources) {
  NOUGHTS_RETURN_IF_ERROR(RequireSolvableSize(game));
  return RequireSolvable(SweepContext(game, resources), false);
}

absl::StatusOr<BackSweepResult> SweepBack(SweepContext& context, const BackSweepJob& job) {
  const Layout& layout = context.layout();
  NOUGHTS_ASSIGN_OR_RETURN(const auto sweeper,
                           Sweeper::Create(context, SweepDirection::kBackwards));
  const TableLayout table_layout = TableLayout::Of(layout);
  Locator locator(table_layout, [&](int half, StoneCounts counts) {
    return PatternsOf(half == 0 ? sweeper->a() : sweeper->b(), counts);
  });
  QueryBits queries;
  NOUGHTS_RETURN_IF_ERROR(queries.Locate(job.queries, locator));

  BackSweepResult result;
  const uint64_t work = sweeper->Work(job.first_ply, job.last_ply);
  Progress progress(context.resources(), "solve", 2 * work);
  const auto saved = [&](const Block& block) {
    return job.table != nullptr && block.ply < job.last_ply;
  };
  for (const Mark winner : {Mark::kX, Mark::kO}) {
    const auto observe = [&](const SolvedStrip& strip) {
      queries.Observe(winner, layout.tile_side(), strip);
      if (saved(strip.slice.block)) job.table->AddStrip(winner, layout.symmetries(), strip);
    };
    const auto finished = [&](const Block& block, int first, int end) {
      return saved(block) ? job.table->WriteStrips(winner, block, first, end) : absl::OkStatus();
    };
    const Aim aim = {winner, job.last_ply, observe, finished};
    const Stage stage = winner == Mark::kX ? Stage::kXAimsToWin : Stage::kOAimsToWin;

    result.achieved[winner].resize(job.last_ply + 1);
    for (int ply = job.last_ply; ply >= job.first_ply; --ply) {
      const auto make = [&]() -> absl::StatusOr<StepResult> {
        if (job.table != nullptr && winner == Mark::kX && ply == job.last_ply)
          NOUGHTS_RETURN_IF_ERROR(WritePatterns(*sweeper, *job.table));
        NOUGHTS_ASSIGN_OR_RETURN(const LayerCount count, sweeper->Step(ply, &aim, progress));
        StepResult found = {count.lineless.positions};
        queries.Report(winner, ply, found);
        context.cluster().Sum(found);
        if (job.table != nullptr) job.table->Report(found);
        return found;
      };
      NOUGHTS_ASSIGN_OR_RETURN(const StepResult found, context.Step(stage, make));
      if (ply < job.last_ply) result.achieved[winner][ply] = found.at(0);
      const size_t rest = queries.Keep(winner, ply, found, 1);
      if (job.table != nullptr) job.table->Keep(std::span(found).subspan(rest));
      progress.Reach((winner == Mark::kO ? work : 0) + sweeper->Work(ply, job.last_ply));
    }
  }
  if (job.table != nullptr)
    NOUGHTS_RETURN_IF_ERROR(job.table->Finish(context.game(), table_layout));
  result.values = queries.Values();
  return result;
}

}  // namespace noughts::internal
