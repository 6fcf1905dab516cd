// Verifies a win checker, and then times it beside ours with Google Benchmark:
//
//   NOUGHTS_BENCHMARK_CHECKER(MyChecker);
//   NOUGHTS_BENCHMARK_CHECKER(MyChecker, *noughts::Game::Create(4, 4));
//
// The checker is of any form that testing/matchers.h lists. A wrong one is reported and not timed.
// NOUGHTS_BENCHMARK_ENGINE(NewGame) does the same for an engine, in the form of testing/engine.h.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "benchmark/benchmark.h"
#include "noughts/engine/game.h"
#include "noughts/engine/game_rules.h"
#include "noughts/testing/callable.h"
#include "noughts/testing/engine.h"
#include "noughts/testing/ours.h"

#define NOUGHTS_BENCHMARK_CHECKER(checker, ...)                        \
  [[maybe_unused]] static const bool BENCHMARK_PRIVATE_NAME(noughts) = \
      ::noughts::internal::RegisterChecker(#checker, checker __VA_OPT__(, ) __VA_ARGS__)

#define NOUGHTS_BENCHMARK_ENGINE(new_game, ...)                        \
  [[maybe_unused]] static const bool BENCHMARK_PRIVATE_NAME(noughts) = \
      ::noughts::internal::RegisterEngine(#new_game, new_game __VA_OPT__(, ) __VA_ARGS__)

namespace noughts::internal {

// An item is a move of some random games, each of which is replayed to its end.
inline void TimeReplays(const Game& game, EngineUnderTest& engine, benchmark::State& state) {
  const std::vector<MoveList> games = RandomMoveLists(game, 1 << 12, 1);
  int64_t moves = 0;
  for (const MoveList& each : games) moves += std::ssize(each);
  while (state.KeepRunningBatch(moves)) {
    auto answers = engine.Ask(games);
    benchmark::DoNotOptimize(answers);
  }
  state.SetItemsProcessed(state.iterations());
}

template <typename NewGame>
bool RegisterEngine(const std::string& name, NewGame new_game, const Game& game = Game()) {
  const std::string prefix = name + "/" + internal::SizeText(game) + "/";
  benchmark::RegisterBenchmark(
      (prefix + "yours").c_str(),
      [=, result = std::optional<std::pair<bool, std::string>>()](benchmark::State& state) mutable {
        CallableEngine<NewGame> engine(new_game);
        if (!result) result = ReportOnEngine(game, engine);
        if (!result->first) return state.SkipWithError(result->second.c_str());
        TimeReplays(game, engine, state);
      });
  benchmark::RegisterBenchmark((prefix + "noughts").c_str(), [=](benchmark::State& state) {
    TimeReplays(game, *OurEngine(game), state);
  });
  return true;
}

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
