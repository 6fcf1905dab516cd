#include "noughts/jobs/plan.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/methods.h"
#include "noughts/jobs/round_context.h"
#include "noughts/jobs/work_folder.h"
#include "noughts/solve/methods.h"

namespace noughts::internal {
namespace {

constexpr uint64_t kMegabyte = uint64_t{1} << 20;

// What a layout's tiles cost; docs/large-jobs.md says how that was measured.
struct TileCosts {
  // Seconds of one core, for each gigabyte that is swept or saved.
  double forwards;
  double backwards;
  double exchange;
  double disk_forwards;
  double disk_backwards;
  double table;
  // What compression leaves, in hundredths and with some margin.
  uint64_t left_forwards;
  uint64_t left_backwards;
  uint64_t left_in_table;
  uint64_t left_of_quick;  // By Packing::kSmall, of the first two.
  // How often a tile's worth may pass between ranks, for each that is made.
  uint64_t trades;
};

TileCosts CostsOf(const JobSpec& spec) {
  if (spec.game.rules().gravity) return {1.2, 0.9, 0.8, 2.3, 2.3, 3.5, 22, 45, 25, 45, 3};
  return {0.6, 0.6, 0.4, 1.7, 2.8, 3.5, 22, 45, 25, 28, 2};
}

// All of a rank's memory but its pool.
uint64_t BytesBesidePool(const JobSpec& spec, const SweepSizes& sizes, int threads, int batch) {
  const uint64_t slice = sizes.longest_slice * sizes.tile_bytes();
  // The program and its libraries, and the rounding of mappings to huge pages.
  uint64_t bytes = (spec.ranks > 1 ? 30 : 12) * kMegabyte + sizes.SweeperBytes(threads);
  // Pointers to tiles, and where each strip lies.
  bytes += 64 * sizes.block_share + 224 * sizes.strips;
  if (spec.work_dir) bytes += threads * TileCoder::Bytes(sizes.tile_bytes(), sizes.longest_slice);
  // A round's compressed strips, those that are being gathered, and zstd's own.
  if (spec.task == Task::kSolveAndSave)
    bytes += (batch + threads + 2 * spec.ranks) * slice + (2 * threads + 2) * kMegabyte;
  return bytes;
}

// The horizons for distances come to about so many whole sweeps.
uint64_t BackwardSweeps(const JobSpec& spec) { return spec.distances ? 10 : 2; }

double SweepSeconds(const JobSpec& spec, const SweepSizes& sizes, const RoundPlan& rounds) {
  const TileCosts costs = CostsOf(spec);
  const int threads = spec.InRounds() ? rounds.threads : sizes.threads;
  const double disk = !spec.work_dir ? 0 : rounds.spills ? 2 : 1;
  const double exchange = spec.ranks > 1 ? costs.exchange : 0;
  const auto gigabytes = [&](uint64_t tiles) {
    return static_cast<double>(tiles * sizes.tile_bytes()) / 1e9;
  };
  double seconds =
      (costs.forwards + exchange + disk * costs.disk_forwards) * gigabytes(sizes.forward_tiles) +
      (costs.backwards + exchange + disk * costs.disk_backwards) *
          gigabytes(BackwardSweeps(spec) * sizes.backward_tiles);
  if (spec.task == Task::kSolveAndSave) seconds += 2 * costs.table * gigabytes(sizes.saved_tiles);
  return seconds / threads / spec.ranks;
}

// For `count` and `hash`.
double SecondsOf(Method method, const JobSpec& spec) {
  constexpr double kPerSetAndCell = 2.4e-9;
  constexpr double kPerClass = 4e-7;
  const int cells = spec.game.cells();
  if (method == Method::kCount)
    return std::ldexp(kPerSetAndCell * cells, cells) / ThreadLimit(spec.resources);
  return kPerClass * EstimateClasses(spec.game) * (spec.task == Task::kCensus ? 1 : 2);
}

uint64_t TableBytes(const JobSpec& spec, const SweepSizes& sizes) {
  if (spec.task != Task::kSolveAndSave) return 0;
  return 2 * sizes.saved_tiles * sizes.tile_bytes() / 100 * CostsOf(spec).left_in_table;
}

uint64_t DiskBytes(const JobSpec& spec, const SweepSizes& sizes, const RoundPlan& rounds) {
  const TileCosts costs = CostsOf(spec);
  const uint64_t left = spec.task == Task::kCensus ? costs.left_forwards : costs.left_backwards;
  const uint64_t quick = sizes.two_plies * sizes.tile_bytes() / 100 * left;
  const uint64_t small = quick - std::min(quick, 2 * spec.quick_bytes);
  const uint64_t spilled = rounds.spills ? 4 * sizes.block_share * spec.ranks : 0;
  return quick - small + small / 100 * costs.left_of_quick +
         (spilled * left + sizes.kept_tiles * costs.left_forwards) * sizes.tile_bytes() / 100 +
         TableBytes(spec, sizes);
}

// Threads wait for each other at the end of a round, so each should have several slices. But
// shorter rounds are better than sending a block to disk, and fewer threads better than not
// fitting.
RoundPlan PlanRounds(const JobSpec& spec, const SweepSizes& sizes) {
  // Ranks hold two rounds at once, as one is on its way.
  const int slices_per_thread = spec.ranks > 1 ? 4 : 8;
  const uint64_t tile = sizes.tile_bytes() + 3 * sizeof(Row*);
  const uint64_t limit = MemoryLimit(spec.resources);
  const uint64_t wanted = spec.work_dir ? sizes.block_share : sizes.ply_share;

  RoundPlan plan;
  for (plan.threads = sizes.threads; plan.threads > 0; --plan.threads) {
    for (plan.batch = slices_per_thread * plan.threads; plan.batch >= plan.threads;
         plan.batch /= 2) {
      const uint64_t beside = BytesBesidePool(spec, sizes, plan.threads, plan.batch);
      const uint64_t room = (limit - std::min(limit, beside)) / tile;
      const uint64_t round = RoundTiles(sizes, spec.ranks, plan.batch);
      plan.spills = spec.work_dir && room < wanted + round;
      plan.pool_tiles = plan.spills ? std::max(room, round) : wanted + round;
      plan.bytes = beside + plan.pool_tiles * tile;
      const bool shortest = plan.batch == plan.threads;
      // No shorter round would make room for a block, and this one leaves some for part of it.
      const bool hopeless = room < wanted + round / 4 && 2 * round <= room;
      if (plan.bytes <= limit && (!plan.spills || shortest || hopeless)) return plan;
      if (shortest && plan.threads == 1) return plan;
    }
  }
  return plan;
}

// The memory of a method that keeps all it has in memory.
uint64_t BytesOf(Method method, const SweepContext& context) {
  return context.goal().solves ? SolveBytes(method, context) : MethodBytes(method, context);
}

void AddMemory(Method method, uint64_t bytes, const SweepContext& context, Needs& needs) {
  needs.memory = std::max(needs.memory, bytes);
  needs.fit.Update(context.goal().solves ? RequireSolveFits(method, bytes, context)
                                         : RequireFit(method, bytes, context));
}

// What a job that has only the sweep would need with a work folder.
void AddNeedsOnDisk(const JobSpec& spec, const SweepSizes& sizes, Needs& needs) {
  JobSpec on_disk = spec;
  on_disk.work_dir = "";
  needs.disk_with_work_dir = DiskBytes(spec, sizes, PlanRounds(on_disk, sizes));
  on_disk.resources.memory_bytes = 1;
  needs.least_memory = PlanRounds(on_disk, sizes).bytes;
  if (needs.fit.ok() || spec.work_dir) return;
  needs.fit = absl::ResourceExhaustedError(absl::StrCat(
      needs.fit.message(), "; with --work-dir DIR the sweep needs ", ByteSize(needs.least_memory),
      " of memory and about ", ByteSize(needs.disk_with_work_dir), " of disk"));
}

// Under gravity, `hash` follows the sweep of a small game to count its games.
double SecondsForGames(const JobSpec& spec) {
  if (!spec.game.rules().gravity || spec.methods.size() > 1 || spec.up_to_ply) return 0;
  if (EstimateClasses(spec.game) * spec.game.symmetries() > kMostPositionsForGames) return 0;
  return SecondsOf(Method::kHash, {spec.game});
}

void AddSweep(const JobSpec& spec, const SweepContext& context, Needs& needs) {
  const SweepSizes& sizes = context.sizes();
  if (spec.InRounds()) needs.rounds = PlanRounds(spec, sizes);
  AddMemory(Method::kSweep, spec.InRounds() ? needs.rounds.bytes : context.Bytes(), context, needs);
  needs.seconds += SweepSeconds(spec, sizes, needs.rounds) + SecondsForGames(spec);
  needs.table = TableBytes(spec, sizes);
  needs.traffic = CostsOf(spec).trades *
                  (sizes.forward_tiles + BackwardSweeps(spec) * sizes.backward_tiles) *
                  sizes.tile_bytes() / spec.ranks * (spec.ranks - 1);
  if (spec.work_dir) needs.disk = DiskBytes(spec, sizes, needs.rounds);
  if (spec.methods.size() == 1) AddNeedsOnDisk(spec, sizes, needs);
}

}  // namespace

bool JobSpec::Sweeps() const { return std::ranges::count(methods, Method::kSweep) > 0; }

absl::StatusOr<Needs> NeedsOf(const JobSpec& spec, const SweepContext& context) {
  NOUGHTS_RETURN_IF_ERROR(spec.task == Task::kCensus ? RequireCountable(spec.game)
                                                     : RequireSolvableSize(spec.game));
  if (spec.work_dir && !CanSweep(spec.game)) {
    return absl::InvalidArgumentError(
        absl::StrCat("--work-dir is for the method 'sweep', which does not take ",
                     spec.game.ToString(), "; 'hash' works in memory"));
  }
  Needs needs;
  for (const Method method : spec.methods) {
    if (method == Method::kSweep) {
      AddSweep(spec, context, needs);
    } else {
      AddMemory(method, BytesOf(method, context), context, needs);
      needs.seconds += SecondsOf(method, spec);
    }
  }
  if (spec.task == Task::kSolveAndSave && !spec.Sweeps()) {
    constexpr double kBytesPerClass = 2;
    needs.table = std::llround(std::min(kBytesPerClass * EstimateClasses(spec.game), 0x1p62));
  }

  const uint64_t room = spec.work_dir ? WorkFolder(*spec.work_dir).Room() : 0;
  if (needs.disk > room) {
    needs.fit.Update(absl::ResourceExhaustedError(
        absl::StrCat(spec.game.ToString(), " needs about ", ByteSize(needs.disk), " of disk, but '",
                     *spec.work_dir, "' has room for ", ByteSize(room),
                     "; free some, or choose another --work-dir", FewerPliesHint(context))));
  }
  return needs;
}

}  // namespace noughts::internal
