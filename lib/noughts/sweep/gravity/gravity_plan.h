// The order in which the sweep under gravity makes the blocks of a ply, and what each comes from.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "noughts/sweep/gravity/gravity_layout.h"
#include "noughts/sweep/sweep_sizes.h"

namespace noughts::internal {

// What lies between a block and one that it is made from.
enum class Link : uint8_t {
  kColumnSide,  // A move on the side that the block has as its columns.
  kRowSide,
  kCentre,
  kCensus,  // No move: the source says which of the block's positions a game reaches.
};

// A source is read with its rows on the side that the block has as columns. Gathering its rows and
// transposing them gives a draft, which has the block's columns and waits to have its rows
// gathered.
struct BlockInput {
  Link link;
  Block source;
  Axis axis;  // By bands if it is stored as the mirror image.
  Block draft;
  int draft_rows;
};

struct BlockStep {
  Block block;  // It has no tiles if all its positions have a line, and it is only counted.
  Side centre;
  // With the census's columns for the sides with which the centre's top stone has made a line.
  int all_strips;
  absl::InlinedVector<BlockInput, kDrafts> inputs;
};

// Blocks that may be made in any order, and those that are no longer needed afterwards.
struct StepGroup {
  std::vector<BlockStep> steps;
  std::vector<Block> spent;
};

struct GravityPly {
  SweepDirection way;
  int ply;
  bool first;  // Of its sweep.
  // Forwards, the ply before is kept for the solver. Backwards, the census has this ply.
  bool with_census;
};

// The centre of the sources for moves in the centre, if there is such a move.
std::optional<Side> NeighbouringCentre(const SideRules& rules, const GravityPly& ply, Side centre);

// A group makes about `group_tiles` tiles at most, drafts included, unless it is a single block.
std::vector<StepGroup> PlanPly(const GravityLayout& layout, const GravityPly& ply,
                               uint64_t group_tiles);

// Goes through the plans of all the plies. `threads` are the most that may be used.
SweepSizes SizesOf(const GravityLayout& layout, const SweepGoal& goal, int threads, int ranks);

}  // namespace noughts::internal
