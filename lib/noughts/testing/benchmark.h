// Verifies a win checker, and then times it beside ours with Google Benchmark:
//
//   NOUGHTS_BENCHMARK_CHECKER(MyChecker);
//   NOUGHTS_BENCHMARK_CHECKER(MyChecker, *noughts::Game::Create(4, 4));
//
// The checker is of any form that testing/matchers.h lists. A wrong one is reported and not timed.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "benchmark/benchmark.h"
#include "noughts/engine/game.h"
#include "noughts/engine/game_rules.h"
#include "noughts/testing/callable.h"
#include "noughts/testing/ours.h"

#define NOUGHTS_BENCHMARK_CHECKER(checker, ...)                        \
  [[maybe_unused]] static const bool BENCHMARK_PRIVATE_NAME(noughts) = \
      ::noughts::internal::RegisterChecker(#checker, checker __VA_OPT__(, ) __VA_ARGS__)

namespace noughts::internal {

template <typename Checker>
bool RegisterChecker(const std::string& name, Checker checker, const Game& game = Game()) {
  const std::string prefix = name + "/" + internal::SizeText(game) + "/";
  benchmark::RegisterBenchmark(
      (prefix + "yours").c_str(),
      [=, result = std::optional<CallableResult>()](benchmark::State& state) mutable {
        if (!result) result = VerifyFunction(checker, game, {});
        if (!result->passed) return state.SkipWithError(result->report.c_str());
        std::vector<Arguments<Checker>> boards;
        for (const Board& board : BoardsToTime(game))
          boards.emplace_back(board, boards.size() % 2 == 0 ? Mark::kX : Mark::kO, result->symbols);
        while (state.KeepRunningBatch(static_cast<int64_t>(boards.size()))) {
          for (auto& arguments : boards) {
            auto answer = arguments.CallWith(checker);
            benchmark::DoNotOptimize(answer);
          }
        }
        state.SetItemsProcessed(state.iterations());
      });
  for (const std::string ours : {"scalar", "bitboard", "batch"}) {
    benchmark::RegisterBenchmark(
        (prefix + "noughts_").append(ours).c_str(), [=](benchmark::State& state) {
          const std::vector<Board> boards = BoardsToTime(game);
          const std::function<void()> check_all = OurChecker(ours, boards);
          while (state.KeepRunningBatch(static_cast<int64_t>(boards.size()))) check_all();
          state.SetItemsProcessed(state.iterations());
        });
  }
  return true;
}

}  // namespace noughts::internal
