
#include "absl/strings/str_cat.h"
#include "bench/process.h"
#include "bench/suite.h"
#include "noughts/base/instruction_set.h"
#include "noughts/base/pages.h"
#include "noughts/noughts.h"
#include "noughts/sweep/free_play/layout.h"

namespace noughts::bench {
namespace {

uint64_t CountPositions(const Game& game, Method method) {
  return Must(TakeCensus(game, {method}, {.threads = 1})).totals.positions.total();
}

// An item is a whole run.
void AddWholeRuns(Suite& suite, int rows, int cols) {
  const std::string size = absl::StrCat(rows, "x", cols);
  const std::string ours = "command/census/" + size;

  const auto census = [=](const std::string& set, const std::string& threads) {
    return std::vector<std::string>{
        "env", "NOUGHTS_ISA=" + set, NoughtsPath(), "census", "--size", size, "-k",
        "4",   "--threads",          threads};
  };
  const std::string current = internal::CurrentInstructionSet();
  for (const std::string threads : {"1", "2"}) {
    Suite::AddCommand(absl::StrCat(ours, "/threads:", threads), 1,
                      [=] { return census(current, threads); });
  }
  if (current.starts_with("AVX-512"))
    Suite::AddCommand(ours + "/AVX2", 1, [=] { return census("AVX2", "1"); });
  Suite::Add("memory/" + size, [=] { return MemoryTraffic(Must(Game::Create(rows, cols, 4)), 1); });

  const std::string one = "/threads:1";
  suite.Compare({size + " census: gain from two threads", ours + one, ours + "/threads:2"});
  suite.Compare(
      {size + " census: time with AVX2 over AVX-512", ours + "/AVX2", ours + one, "<= 2.5"});
  suite.Compare({size + " census: time over that of its memory traffic alone", ours + one,
                 "memory/" + size, size == "5x5" ? "<= 1.7" : ""});
}

}  // namespace

// In a sweep, each tile is read and rewritten in both passes, and read once more as a source. This
// does only that, in order, over as much memory as the sweep holds.
Suite::Work MemoryTraffic(const Game& game, int sweeps) {
  const internal::Layout layout(game);
  const size_t tile_words = internal::TileBytes(layout.symmetries()) / sizeof(uint64_t);
  std::vector<size_t> layers;
  for (int i = 0; i < sweeps * (game.cells() + 1); ++i) {
    layers.push_back(0);
    for (const internal::Block& block : layout.Layer(i % (game.cells() + 1)))
      layers.back() += block.tiles() * tile_words;
  }
  return [layers] {
    const internal::Pages pages =
        Must(internal::Pages::Reserve(std::ranges::max(layers) * sizeof(uint64_t)));
    for (const size_t size : layers) {
      const std::span<uint64_t> words(pages.as<uint64_t>(), size);
      for (int pass = 0; pass < 2; ++pass) {
        for (uint64_t& word : words) ++word;
        benchmark::ClobberMemory();
      }
      uint64_t any = 0;
      for (const uint64_t word : words) any |= word;
      benchmark::DoNotOptimize(any);
    }
    return 1;
  };
}

void AddCensus(Suite& suite) {
  for (const int side : {3, 4}) {
    const Game game = Must(Game::Create(side, side));
    for (const Method method : {Method::kSweep, Method::kHash, Method::kCount}) {
      Suite::Add("census/" + SizeOf(game) + "/" + std::string(ToString(method)), [=] {
        return [=, positions = CountPositions(game, Method::kCount)] {
          Require(CountPositions(game, method) == positions, "the methods disagree");
          return positions;
        };
      });
    }
  }
  suite.Compare(
      {"4x4 census: speed of sweep over hash", "census/4x4/hash", "census/4x4/sweep", ">= 100"});

  Suite::AddNoughts("command/version", "--version");
  Suite::AddNoughts("command/census/3x3", "census");
  suite.Compare({"3x3 census: time of the command over --version", "command/census/3x3",
                 "command/version", "<= 2"});

  AddWholeRuns(suite, 5, 5);
  AddWholeRuns(suite, 4, 6);
}

}  // namespace noughts::bench
