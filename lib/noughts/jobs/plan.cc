#include "noughts/jobs/plan.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/hash_search.h"
#include "noughts/census/methods.h"
#include "noughts/jobs/round_context.h"
#include "noughts/jobs/tile_coder.h"
#include "noughts/jobs/work_folder.h"
#include "noughts/solve/methods.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {
namespace {

constexpr uint64_t kMegabyte = uint64_t{1} << 20;

// The most of a block that one rank holds, by bands, by strips, or on the way between.
uint64_t ShareOf(const Block& block, int ranks) {
  return ranks == 1 ? block.tiles() : block.tiles() / ranks + block.bands + block.strips;
}

struct Footprint {
  uint64_t block = 0;      // The largest share of one, in tiles.
  uint64_t ply = 0;        // As Layout::PeakTiles, for one rank.
  uint64_t two_plies = 0;  // On all the ranks.
  uint64_t strips = 0;     // The most in a ply.
};

Footprint FootprintOf(const Layout& layout, int ranks) {
  Footprint sizes;
  for (int ply = 0; ply <= layout.spec().cells(); ++ply) {
    ByClass<uint64_t> held;
    uint64_t all_held = 0;
    uint64_t tiles = 0;
    uint64_t strips = 0;
    for (const int each : {ply - 1, ply}) {
      for (const Block& block : layout.Layer(each)) {
        const uint64_t share = std::max(held[block.a], ShareOf(block, ranks));
        all_held += share - std::exchange(held[block.a], share);
        sizes.block = std::max(sizes.block, share);
        tiles += block.tiles();
        strips += block.strips;
      }
    }
    sizes.ply = std::max(sizes.ply, all_held);
    sizes.two_plies = std::max(sizes.two_plies, tiles);
    sizes.strips = std::max(sizes.strips, strips);
  }
  return sizes;
}

// All of a rank's memory but its pool.
uint64_t BytesBesidePool(const JobSpec& spec, const Layout& layout, const Footprint& sizes,
                         int threads, int batch) {
  const uint64_t slice = LongestSlice(layout) * TileBytes(layout.symmetries());
  // The program and its libraries, and the rounding of mappings to huge pages.
  uint64_t bytes = (spec.ranks > 1 ? 30 : 12) * kMegabyte;
  // The win masks' indexes are a small part of the halves' size.
  bytes += Sweeper::Bytes(layout, threads) + Half::Bytes(layout.a()) / 8;
  // Pointers to tiles, and where each strip lies.
  bytes += 64 * sizes.block + 160 * sizes.strips;
  if (spec.work_dir)
    bytes += threads * TileCoder::Bytes(TileBytes(layout.symmetries()), LongestSlice(layout));
  // A round's compressed strips, those that are being gathered, and zstd's own.
  if (spec.task == Task::kSolveAndSave)
    bytes += (batch + threads + 2 * spec.ranks) * slice + (2 * threads + 2) * kMegabyte;
  return bytes;
}

double SweepSeconds(const JobSpec& spec, const Layout& layout, const RoundPlan& rounds) {
  // Seconds of one core, for each gigabyte that is swept.
  constexpr double kKernel = 0.8;
  constexpr double kExchange = 0.4;
  constexpr double kDiskForwards = 1.7;
  constexpr double kDiskBackwards = 2.8;
  constexpr double kTable = 3.5;
  const int threads =
      spec.InRounds() ? rounds.threads : Sweeper::ThreadsFor(layout, spec.resources);
  const double disk = !spec.work_dir ? 0 : rounds.spills ? 2 : 1;
  const double sweep = kKernel + (spec.ranks > 1 ? kExchange : 0);
  double rate = sweep + disk * kDiskForwards;
  if (spec.task != Task::kCensus) rate += 2 * (sweep + disk * kDiskBackwards);
  if (spec.task == Task::kSolveAndSave) rate += 2 * kTable;
  return rate * static_cast<double>(SweptBytes(layout)) / 1e9 / threads / spec.ranks;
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

// These two take what compression leaves, in hundredths, with some margin.
uint64_t TableBytes(const JobSpec& spec, const Layout& layout) {
  constexpr uint64_t kLeft = 25;
  return spec.task == Task::kSolveAndSave ? 2 * SweptBytes(layout) / 100 * kLeft : 0;
}

uint64_t DiskBytes(const JobSpec& spec, const Layout& layout, const RoundPlan& rounds) {
  const uint64_t left = spec.task == Task::kCensus ? 22 : 45;
  const Footprint sizes = FootprintOf(layout, 1);
  const uint64_t tiles = sizes.two_plies + (rounds.spills ? 4 * sizes.block : 0);
  return tiles * TileBytes(layout.symmetries()) / 100 * left + TableBytes(spec, layout);
}

// Threads wait for each other at the end of a round, so each should have several slices. But
// shorter rounds are better than sending a block to disk, and fewer threads better than not
// fitting.
RoundPlan PlanRounds(const JobSpec& spec, const Layout& layout) {
  constexpr int kSlicesPerThread = 8;
  const Footprint sizes = FootprintOf(layout, spec.ranks);
  const uint64_t tile = TileBytes(layout.symmetries()) + 3 * sizeof(Row*);
  const uint64_t limit = MemoryLimit(spec.resources);
  const uint64_t wanted = spec.work_dir ? sizes.block : sizes.ply;

  RoundPlan plan;
  for (plan.threads = Sweeper::ThreadsFor(layout, spec.resources); plan.threads > 0;
       --plan.threads) {
    for (plan.batch = kSlicesPerThread * plan.threads; plan.batch >= plan.threads;
         plan.batch /= 2) {
      const uint64_t beside = BytesBesidePool(spec, layout, sizes, plan.threads, plan.batch);
      const uint64_t room = (limit - std::min(limit, beside)) / tile;
      const uint64_t round = RoundTiles(layout, spec.ranks, plan.batch);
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
uint64_t BytesOf(Method method, const JobSpec& spec) {
  if (spec.task == Task::kCensus) return MethodBytes(method, spec.game, spec.resources);
  return SolveBytes(method, spec.game, spec.resources, spec.task == Task::kSolveAndSave);
}

void AddMemory(Method method, uint64_t bytes, const JobSpec& spec, Needs& needs) {
  needs.memory = std::max(needs.memory, bytes);
  needs.fit.Update(spec.task == Task::kCensus ? RequireFit(method, bytes, spec.game, spec.resources)
                                              : RequireSolveFits(bytes, spec.game, spec.resources));
}

// What a job that has only the sweep would need with a work folder.
void AddNeedsOnDisk(const JobSpec& spec, const Layout& layout, Needs& needs) {
  JobSpec on_disk = spec;
  on_disk.work_dir = "";
  needs.disk_with_work_dir = DiskBytes(spec, layout, PlanRounds(on_disk, layout));
  on_disk.resources.memory_bytes = 1;
  needs.least_memory = PlanRounds(on_disk, layout).bytes;
  if (needs.fit.ok() || spec.work_dir) return;
  needs.fit = absl::ResourceExhaustedError(absl::StrCat(
      needs.fit.message(), "; with --work-dir DIR the sweep needs ", ByteSize(needs.least_memory),
      " of memory and about ", ByteSize(needs.disk_with_work_dir), " of disk"));
}

void AddSweep(const JobSpec& spec, Needs& needs) {
  const Layout layout(spec.game);
  if (spec.InRounds()) needs.rounds = PlanRounds(spec, layout);
  AddMemory(Method::kSweep, spec.InRounds() ? needs.rounds.bytes : BytesOf(Method::kSweep, spec),
            spec, needs);
  needs.seconds += SweepSeconds(spec, layout, needs.rounds);
  needs.table = TableBytes(spec, layout);
  const uint64_t sweeps = spec.task == Task::kCensus ? 1 : 3;
  needs.traffic = 2 * sweeps * SweptBytes(layout) / spec.ranks * (spec.ranks - 1);
  if (spec.work_dir) needs.disk = DiskBytes(spec, layout, needs.rounds);
  if (spec.methods.size() == 1) AddNeedsOnDisk(spec, layout, needs);
}

}  // namespace

bool JobSpec::Sweeps() const { return std::ranges::count(methods, Method::kSweep) > 0; }

uint64_t SweptBytes(const Layout& layout) {
  uint64_t tiles = 0;
  for (int ply = 0; ply <= layout.spec().cells(); ++ply) {
    for (const Block& block : layout.Layer(ply)) tiles += block.tiles();
  }
  return tiles * TileBytes(layout.symmetries());
}

absl::StatusOr<Needs> NeedsOf(const JobSpec& spec) {
  NOUGHTS_RETURN_IF_ERROR(spec.task == Task::kCensus ? RequireCountable(spec.game)
                                                     : RequireSolvableSize(spec.game));
  if (spec.work_dir && !CanSweep(spec.game)) {
    return absl::InvalidArgumentError(
        "--work-dir is for the method 'sweep', which does not hold under gravity; 'hash' works in "
        "memory");
  }
  Needs needs;
  for (const Method method : spec.methods) {
    if (method == Method::kSweep) {
      AddSweep(spec, needs);
    } else {
      AddMemory(method, BytesOf(method, spec), spec, needs);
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
                     "; free some, or choose another --work-dir")));
  }
  return needs;
}

}  // namespace noughts::internal
