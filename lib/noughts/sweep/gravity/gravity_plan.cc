#include "noughts/sweep/gravity/gravity_plan.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "noughts/engine/outcome.h"
#include "noughts/sweep/gravity/side_lists.h"
#include "noughts/sweep/store.h"

namespace noughts::internal {
namespace {

// The blocks of one ply that have one centre.
class CentreBlocks {
 public:
  CentreBlocks(const GravityLayout& layout, SweepDirection way, int ply, Side centre)
      : layout_(layout),
        way_(way),
        ply_(ply),
        centre_(centre),
        sizes_(layout.Sizes(centre, FilterAt(layout.game(), way, ply))) {}

  int Size(StoneCounts counts) const {
    return layout_.rules().Fits(counts) ? sizes_[layout_.rules().NumberOf(counts)] : 0;
  }

  Block At(StoneCounts a, StoneCounts b) const {
    return layout_.BlockOf(way_, ply_, centre_, a, b, {Size(a), Size(b)});
  }

  // Adds one of these blocks as a source, given the classes that stand for the step's own.
  void AddInput(Link link, StoneCounts for_rows, StoneCounts for_columns, BlockStep& step) const {
    if (Size(for_rows) == 0 || Size(for_columns) == 0) return;
    Block draft = step.block;
    draft.a = for_rows;
    draft.bands = TilesFor(Size(for_rows));
    draft.strips = step.all_strips;
    draft.content = DraftContent(static_cast<int>(link));
    const bool mirrored = !IsStored(way_, ply_, for_columns, for_rows);
    step.inputs.push_back({link, mirrored ? At(for_rows, for_columns) : At(for_columns, for_rows),
                           mirrored ? Axis::kBand : Axis::kStrip, draft, Size(for_rows)});
  }

 private:
  const GravityLayout& layout_;
  SweepDirection way_;
  int ply_;
  Side centre_;
  std::span<const int> sizes_;
};

// A centre's blocks serve itself and its neighbour by one of the mover's stones, so the centres
// that differ only in such stones on top form a chain. Along it, each centre's blocks replace those
// that they are made from. The chains whose blocks shrink go first, to make room for the others.
std::vector<Side> CentresInOrder(const GravityLayout& layout, const GravityPly& ply) {
  const bool forwards = ply.way == SweepDirection::kForwards;
  const Mark mover = MoverBetween(ply.way, ply.ply);
  std::vector<Side> centres(layout.centres().begin(), layout.centres().end());
  // The census also has those in which the move makes a line.
  for (size_t i = 0; forwards && i < layout.centres().size(); ++i)
    centres.push_back(centres[i].Toggled(mover, layout.rules().PlayableInCentre(centres[i])));
  std::ranges::sort(centres, {}, [&](Side centre) {
    const SideBits below = std::bit_ceil(centre.of(Opponent(mover)) + 1) - 1;
    const auto chain = static_cast<int>(CodeOfColumn({centre.x & below, centre.o & below}));
    const auto height = static_cast<int>(centre.all());
    return forwards ? std::pair(chain, -height) : std::pair(-chain, height);
  });
  centres.erase(std::ranges::unique(centres).begin(), centres.end());
  return centres;
}

void AddSteps(const GravityLayout& layout, const GravityPly& ply, Side centre,
              std::vector<BlockStep>& steps) {
  const bool forwards = ply.way == SweepDirection::kForwards;
  const int back = forwards ? -1 : 1;
  const Mark mover = MoverBetween(ply.way, ply.ply);
  const CentreBlocks made(layout, ply.way, ply.ply, centre);
  const CentreBlocks sources(layout, ply.way, ply.ply + back, centre);
  const CentreBlocks census(layout, SweepDirection::kForwards, ply.ply, centre);
  std::optional<CentreBlocks> neighbours;
  if (const std::optional<Side> other = NeighbouringCentre(layout.rules(), ply, centre))
    neighbours.emplace(layout, ply.way, ply.ply + back, *other);

  layout.ForEachPair(ply.way, ply.ply, centre, [&](StoneCounts a, StoneCounts b) {
    const int columns = (forwards && neighbours ? *neighbours : made).Size(b);
    BlockStep step = {made.At(a, b), centre, TilesFor(columns), {}};
    if (!forwards && step.block.tiles() == 0) return;
    if (!ply.first) {
      sources.AddInput(Link::kColumnSide, a, b.Plus(mover, back), step);
      sources.AddInput(Link::kRowSide, a.Plus(mover, back), b, step);
      if (neighbours) neighbours->AddInput(Link::kCentre, a, b, step);
    }
    if (!forwards && ply.with_census) census.AddInput(Link::kCensus, a, b, step);
    if (step.block.tiles() > 0 || !step.inputs.empty()) steps.push_back(std::move(step));
  });
}

uint64_t DraftTiles(const BlockStep& step, int ranks) {
  uint64_t tiles = 0;
  for (const BlockInput& input : step.inputs) tiles += ShareOf(input.draft, ranks);
  return tiles;
}

void AddSpent(const GravityLayout& layout, const GravityPly& ply, std::vector<StepGroup>& groups) {
  const bool forwards = ply.way == SweepDirection::kForwards;
  // No ply is made from the last of a backward sweep, and another sweep may follow.
  if (!forwards && ply.ply == 0) groups.back().spent = layout.Layer(ply.way, 0);
  if (ply.first || (forwards && ply.with_census)) return;
  absl::flat_hash_map<uint64_t, size_t> last_use;
  for (size_t group = 0; group < groups.size(); ++group) {
    for (const BlockStep& step : groups[group].steps) {
      for (const BlockInput& input : step.inputs) last_use[KeyOfStrip(input.source, 0)] = group;
    }
  }
  for (const Block& source : layout.Layer(ply.way, ply.ply + (forwards ? -1 : 1)))
    groups[last_use[KeyOfStrip(source, 0)]].spent.push_back(source);
}

// Follows the tiles that are alive through a job's plies.
class TileLedger {
 public:
  TileLedger(int ranks, SweepSizes& sizes) : ranks_(ranks), sizes_(sizes) {}

  void Add(const GravityPly& ply, const std::vector<StepGroup>& groups) {
    uint64_t tiles = 0;
    uint64_t strips = 0;
    for (const StepGroup& group : groups) {
      Add(group);
      for (const BlockStep& step : group.steps) {
        tiles += step.block.tiles();
        strips += step.block.strips;
      }
    }
    const bool forwards = ply.way == SweepDirection::kForwards;
    (forwards ? sizes_.forward_tiles : sizes_.backward_tiles) += tiles;
    if (forwards && ply.with_census) {
      sizes_.kept_tiles += tiles;
      kept_strips_ += strips;
      strips = 0;
    } else {
      sizes_.two_plies = std::max(sizes_.two_plies, tiles + std::exchange(last_tiles_, tiles));
    }
    if (!forwards && ply.with_census) sizes_.saved_tiles += tiles;
    sizes_.strips =
        std::max(sizes_.strips, kept_strips_ + strips + std::exchange(last_strips_, strips));
  }

 private:
  uint64_t OwnStrips(const Block& block) const {
    return static_cast<uint64_t>((block.strips + ranks_ - 1) / ranks_) * block.bands;
  }

  // A block takes the place of its drafts, but for the strips that threads are working on.
  void Add(const StepGroup& group) {
    uint64_t busy = held_;
    for (const BlockStep& step : group.steps) {
      const Block& block = step.block;
      const uint64_t drafts = DraftTiles(step, ranks_);
      uint64_t turning = drafts;
      for (const BlockInput& input : step.inputs) {
        if (input.axis == Axis::kBand) turning += ShareOf(input.source, ranks_);
      }
      busy += std::max(DraftTiles(step, 1), block.tiles()) +
              static_cast<uint64_t>(std::min(block.strips, sizes_.threads)) * block.bands;
      sizes_.block_share = std::max(sizes_.block_share, turning);
      sizes_.ply_share = std::max(sizes_.ply_share, own_ + std::max(turning, OwnStrips(block)));
      held_ += block.tiles();
      own_ += OwnStrips(block);
    }
    sizes_.peak_tiles = std::max(sizes_.peak_tiles, busy);
    for (const Block& block : group.spent) {
      held_ -= block.tiles();
      own_ -= OwnStrips(block);
    }
  }

  const int ranks_;
  SweepSizes& sizes_;
  uint64_t held_ = 0;
  uint64_t own_ = 0;  // The most of those that are on one rank.
  uint64_t last_tiles_ = 0;
  uint64_t last_strips_ = 0;
  uint64_t kept_strips_ = 0;
};

}  // namespace

std::optional<Side> NeighbouringCentre(const SideRules& rules, const GravityPly& ply, Side centre) {
  const Mark mover = MoverBetween(ply.way, ply.ply);
  const SideBits cell = ply.way == SweepDirection::kForwards
                            ? std::bit_floor(centre.all()) & centre.of(mover)
                            : rules.PlayableInCentre(centre);
  return cell == 0 ? std::nullopt : std::optional(centre.Toggled(mover, cell));
}

std::vector<StepGroup> PlanPly(const GravityLayout& layout, const GravityPly& ply,
                               uint64_t group_tiles) {
  std::vector<BlockStep> steps;
  for (const Side centre : CentresInOrder(layout, ply)) AddSteps(layout, ply, centre, steps);
  std::vector<StepGroup> groups(1);
  uint64_t filled = 0;
  for (BlockStep& step : steps) {
    const uint64_t tiles = std::max(step.block.tiles(), DraftTiles(step, 1));
    if (filled > 0 && filled + tiles > group_tiles) {
      groups.emplace_back();
      filled = 0;
    }
    filled += tiles;
    groups.back().steps.push_back(std::move(step));
  }
  AddSpent(layout, ply, groups);
  return groups;
}

SweepSizes SizesOf(const GravityLayout& layout, const SweepGoal& goal, int threads, int ranks) {
  // Threads wait for each other at the end of a group.
  constexpr uint64_t kGroupTilesPerThread = 1024;
  // A thread is worth starting for this many pairs of a side and a centre.
  constexpr uint64_t kPairsPerThread = 1 << 14;
  const int cells = layout.game().cells();
  SweepSizes sizes;
  sizes.threads = static_cast<int>(
      std::clamp<uint64_t>(layout.sides() * layout.centres().size() / kPairsPerThread, 1, threads));
  sizes.group_tiles = kGroupTilesPerThread * sizes.threads;
  sizes.longest_slice = TilesFor(layout.largest_class());
  sizes.open_slices = kDrafts + 1;

  TileLedger ledger(ranks, sizes);
  uint64_t most_steps = 0;
  const auto add = [&](const GravityPly& ply) {
    const std::vector<StepGroup> groups = PlanPly(layout, ply, sizes.group_tiles);
    ledger.Add(ply, groups);
    uint64_t steps = 0;
    for (const StepGroup& group : groups) steps += group.steps.size();
    most_steps = std::max(most_steps, steps);
    if (ply.way == SweepDirection::kBackwards && ply.with_census) sizes.saved_blocks += steps;
  };
  const int counted = goal.LastCountedPly(cells);
  for (int ply = 0; ply <= counted; ++ply)
    add({SweepDirection::kForwards, ply, ply == 0, goal.solves});
  for (int ply = cells; goal.solves && ply >= 0; --ply)
    add({SweepDirection::kBackwards, ply, ply == cells, ply <= counted});

  // A ply's plan is in memory twice while it is cut into groups, in vectors that may be half empty.
  sizes.own_bytes = SideLists::Bytes(layout) + 4 * most_steps * sizeof(BlockStep);
  sizes.cache_bytes = SideLists::CacheBytes(
      layout, goal.solves ? SweepDirection::kBackwards : SweepDirection::kForwards);
  // A slice, the lines of a strip, and the lists of a block's two classes.
  sizes.bytes_per_thread =
      2 * TileBytes(1) * sizes.longest_slice + 2 * SideLists::BytesOfOne(layout);
  return sizes;
}

}  // namespace noughts::internal
