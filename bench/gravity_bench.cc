// The sweep under gravity, on 5x7 with four in a row.

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"

#include "bench/suite.h"
#include "noughts/base/pages.h"
#include "noughts/sweep/gravity/gravity_plan.h"

namespace noughts::bench {
namespace {

struct PlyTraffic {
  size_t read = 0;
  size_t written = 0;
};

// The least that the sweeps' traffic could cost, if drafts never left the cache: each source is
// read for each block that it serves, and each block is written. This does only that, in order,
// over as much memory as the largest ply.
Suite::Work GravityTraffic(bool solves) {
  using internal::SweepDirection;
  const Game game = Must(Game::FromRules({.rows = 5, .cols = 7, .k = 4, .gravity = true}));
  const internal::GravityLayout layout(game, solves);
  const SweepDirection way = solves ? SweepDirection::kBackwards : SweepDirection::kForwards;
  constexpr size_t kTileWords = internal::TileBytes(1) / sizeof(uint64_t);
  std::vector<PlyTraffic> plies(game.cells() + 1);
  for (int ply = 0; ply <= game.cells(); ++ply) {
    const bool first = ply == (solves ? game.cells() : 0);
    const auto groups = PlanPly(layout, {way, ply, first, false}, UINT64_MAX);
    for (const internal::BlockStep& step : groups.front().steps) {
      plies[ply].written += step.block.tiles() * kTileWords;
      for (const internal::BlockInput& input : step.inputs)
        plies[ply].read += input.source.tiles() * kTileWords;
    }
  }
  return [=] {
    const size_t size = std::ranges::max(plies, {}, &PlyTraffic::written).written;
    const internal::Pages pages = Must(internal::Pages::Reserve(size * sizeof(uint64_t)));
    const std::span<uint64_t> words(pages.as<uint64_t>(), size);
    std::ranges::fill(words, 1);
    for (size_t i = 0; i < (solves ? 2 : 1) * plies.size(); ++i) {
      const auto [read, written] = plies[i % plies.size()];
      uint64_t any = 0;
      for (size_t done = 0; done < read; done += size) {
        for (const uint64_t word : words.first(std::min(size, read - done))) any |= word;
        benchmark::ClobberMemory();
      }
      std::ranges::fill(words.first(written), any);
      benchmark::ClobberMemory();
    }
    return 1;
  };
}

}  // namespace

void AddGravity(Suite& suite) {
  for (const bool solves : {false, true}) {
    const std::string task = solves ? "solve" : "census";
    const std::string name = "gravity/5x7/" + task;
    const auto add = [&](const std::string& variant, const std::string& options) {
      Suite::AddNoughts(name + variant, absl::StrCat(task, solves ? " --up-to-ply 1" : "",
                                                     " --size 5x7 -k 4 --gravity ", options));
    };
    add("/threads:1", "--threads 1");
    add("/threads:2", "--threads 2");
    add("/disk", "--threads 2 --memory 128M --work-dir @work");
    Suite::Add(name + "/memory", [=] { return GravityTraffic(solves); });

    const std::string label = "5x7 " + task + " under gravity: ";
    suite.Compare(
        {label + "gain from two threads", name + "/threads:1", name + "/threads:2", ">= 1.7"});
    suite.Compare(
        {label + "time over its memory traffic's", name + "/threads:1", name + "/memory", "<= 2"});
    suite.Compare({label + "time on disk, in 128 MB", name + "/disk", name + "/threads:2"});
  }
}

}  // namespace noughts::bench
