#include "noughts/timing/work.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "noughts/base/clock.h"
#include "noughts/base/status_macros.h"
#include "noughts/checkers/all_lines.h"
#include "noughts/checkers/batch.h"
#include "noughts/checkers/masks.h"
#include "noughts/checkers/scalar.h"
#include "noughts/engine/moves.h"
#include "noughts/engine/perft.h"
#include "noughts/engine/playouts.h"
#include "noughts/timing/real_positions.h"

namespace noughts::internal {
namespace {

// The same positions in each checker's own form, so that no conversion is timed.
template <typename RulesPtr>
class CheckerInputs {
 public:
  CheckerInputs(const Game& game, RulesPtr rules)
      : game_(game),
        rules_(rules),
        positions_(RealPositions(rules)),
        batch_(game),
        batch_checker_(game),
        scalar_(game),
        all_lines_(game),
        outcomes_(positions_.size()) {
    for (const auto& at : positions_) {
      for (int cell = 0; cell < game.cells(); ++cell) marks_.push_back(at.stones.at(cell));
      batch_.Add(at.stones);
    }
  }

  uint64_t Check(const std::string& name) {
    if (name == "scalar" && RulesOf(game_).plain_lines()) {
      OneByOne([&](size_t i) { return CheckScalar(GridAt(i)); });
    } else if (name == "scalar") {
      OneByOne([&](size_t i) { return scalar_.Check(GridAt(i)); });
    } else if (name == "all-lines") {
      std::vector<Line> lines;
      OneByOne([&](size_t i) { return all_lines_.Find(GridAt(i), lines); });
    } else if (name == "bitboard") {
      OneByOne([rules = rules_, at = positions_.data()](size_t i) {
        return CheckBitboard(rules, at[i].stones);
      });
    } else if (name == "incremental") {
      OneByOne([rules = rules_, at = positions_.data()](size_t i) {
        return CheckIncremental(rules, at[i].stones, at[i].last_move);
      });
    } else {
      batch_checker_.Check(batch_, outcomes_);
    }
    return outcomes_.size();
  }

  bool WasRight() const {
    return std::ranges::equal(outcomes_, positions_, {}, {},
                              [](const auto& at) { return at.lines; });
  }

 private:
  Grid GridAt(size_t i) const {
    return {rules_->spec(), std::span(marks_).subspan(i * rules_->cells(), rules_->cells())};
  }

  template <typename CheckOne>
  [[gnu::noinline]] void OneByOne(CheckOne check) {
    const std::span<Outcome> outcomes = outcomes_;
    for (size_t i = 0; i < outcomes.size(); ++i) outcomes[i] = check(i);
  }

  Game game_;
  RulesPtr rules_;
  std::vector<Reached<BitsOf<RulesPtr>>> positions_;
  std::vector<Mark> marks_;
  BoardBatch batch_;
  BatchChecker batch_checker_;
  ScalarChecker scalar_;
  AllLines all_lines_;
  std::vector<Outcome> outcomes_;
};

// Someone's code may be slow, or may start a process for each batch. So its batches grow until they
// take a while, or hold `most` items. ask(first, count) does some of those.
using AskSome = std::function<absl::StatusOr<uint64_t>(size_t first, size_t count)>;

std::vector<Benchmark> YoursAndCalling(const std::string& prefix, const std::string& items,
                                       size_t most, const AskSome& ask,
                                       const std::function<void(bool)>& set_idle) {
  const auto batch = std::make_shared<size_t>(0);
  const auto prepare = [=](bool idle) -> absl::StatusOr<Work> {
    constexpr double kEnoughSeconds = 0.05;
    constexpr size_t kFirstBatch = 8;
    for (size_t count = kFirstBatch; *batch == 0; count *= 8) {
      set_idle(false);
      NOUGHTS_RETURN_IF_ERROR(ask(0, 1).status());
      const auto start = std::chrono::steady_clock::now();
      NOUGHTS_RETURN_IF_ERROR(ask(0, count).status());
      const double seconds = SecondsSince(start);
      const auto again = std::chrono::steady_clock::now();
      NOUGHTS_RETURN_IF_ERROR(ask(0, 1).status());
      if (count * 8 > most || seconds - SecondsSince(again) > kEnoughSeconds) *batch = count;
    }
    set_idle(idle);
    NOUGHTS_RETURN_IF_ERROR(ask(0, 1).status());
    return [=, first = size_t{0}]() mutable {
      set_idle(idle);
      return ask(std::exchange(first, (first + *batch) % most), *batch);
    };
  };
  return {{prefix + "yours", items, [=] { return prepare(false); }},
          {prefix + "calling", items, [=] { return prepare(true); }}};
}

}  // namespace

Benchmark PerftBenchmark(const Game& game) {
  return {"perft/noughts", "nodes", [game]() -> absl::StatusOr<Work> {
            constexpr uint64_t kMostNodes = 50'000'000;
            const auto walk = [game](int depth) -> absl::StatusOr<uint64_t> {
              NOUGHTS_ASSIGN_OR_RETURN(const Perft perft,
                                       WalkTree(Position(game), depth, {.threads = 1}));
              return perft.tree.nodes;
            };
            int depth = 1;
            while (depth < game.cells() &&
                   walk(depth).value_or(kMostNodes) * MoveNumbers(game) < kMostNodes)
              ++depth;
            return [=] { return walk(depth); };
          }};
}

Benchmark PlayoutsBenchmark(const Game& game) {
  return {"playouts/noughts", "games", [game]() -> absl::StatusOr<Work> {
            const uint64_t games = game.cells() <= 64 ? 1 << 16 : 1 << 10;
            return [=, seed = uint64_t{0}]() mutable {
              return RandomPlayouts(Position(game), games, ++seed).total();
            };
          }};
}

std::vector<Benchmark> CheckerBenchmarks(const Game& given) {
  // A checker finds the lines of both players, whatever the rules make of them.
  Rules rules = given.rules();
  for (const RuleFlag& flag : kRuleFlags) rules.*flag.member = rules.*flag.member && !flag.endings;
  const Game game = Game::FromRules(rules).value_or(given);
  std::vector<Benchmark> benchmarks;
  for (const std::string name : {"scalar", "all-lines", "bitboard", "incremental", "batch"}) {
    benchmarks.push_back(
        {"checker/" + name, "boards", [=] {
           return WithRules(game, [&]<typename R>(R bit_rules) -> absl::StatusOr<Work> {
             const auto inputs = std::make_shared<CheckerInputs<R>>(game, bit_rules);
             inputs->Check(name);
             if (!inputs->WasRight())
               return absl::InternalError("the checker " + name + " is wrong");
             return [=] { return inputs->Check(name); };
           });
         }});
  }
  return benchmarks;
}

std::vector<Benchmark> BenchmarksOf(const Game& game,
                                    const std::shared_ptr<CheckerUnderTest>& checker) {
  const auto questions = std::make_shared<Questions>(game);
  WithRules(game, [&](auto rules) {
    std::vector<Mark> marks(game.cells());
    for (const auto& at : RealPositions(rules)) {
      for (int cell = 0; cell < game.cells(); ++cell) marks[cell] = at.stones.at(cell);
      questions->Add(marks, {at.lines, Mark::kX, false, static_cast<int16_t>(at.last_move)});
    }
  });
  const auto repeats = std::make_shared<int>(1);
  const auto ask = [=](size_t first, size_t count) -> absl::StatusOr<uint64_t> {
    const Replies replies = checker->Ask(questions->Slice(first, count));
    if (replies.failure) return absl::AbortedError(replies.failure->what);
    return count * *repeats;
  };
  return YoursAndCalling("checker/", "boards", questions->size(), ask,
                         [=](bool idle) { *repeats = checker->StartTiming(idle); });
}

std::vector<Benchmark> BenchmarksOf(const Game& game,
                                    const std::shared_ptr<EngineUnderTest>& engine) {
  constexpr size_t kGames = 1 << 12;
  const auto games =
      std::make_shared<const std::vector<MoveList>>(RandomMoveLists(game, kGames, 1));
  const auto asking = [games](const std::shared_ptr<EngineUnderTest>& asked) {
    return [=](size_t first, size_t count) -> absl::StatusOr<uint64_t> {
      const auto some = std::span(*games).subspan(first, count);
      NOUGHTS_ASSIGN_OR_RETURN(const std::vector<EngineAnswer> answers, asked->Ask(some));
      if (answers.size() != count) return absl::AbortedError(answers.back().problem);
      uint64_t moves = 0;
      for (const MoveList& each : some) moves += each.size();
      return moves;
    };
  };
  std::vector<Benchmark> benchmarks = YoursAndCalling("playouts/", "moves", kGames, asking(engine),
                                                      [=](bool idle) { engine->SetIdle(idle); });
  benchmarks.push_back(
      {"playouts/replay", "moves", [ask = asking(OurEngine(game))]() -> absl::StatusOr<Work> {
         return [=] { return ask(0, kGames); };
       }});
  return benchmarks;
}

absl::StatusOr<double> ItemsPerSecond(const Benchmark& benchmark) {
  constexpr int kRuns = 3;
  constexpr double kSecondsEach = 0.05;
  NOUGHTS_ASSIGN_OR_RETURN(const Work work, benchmark.prepare());
  double best = 0;
  for (int run = 0; run < kRuns; ++run) {
    const auto start = std::chrono::steady_clock::now();
    uint64_t items = 0;
    do {
      NOUGHTS_ASSIGN_OR_RETURN(const uint64_t more, work());
      items += more;
    } while (SecondsSince(start) < kSecondsEach);
    best = std::max(best, static_cast<double>(items) / SecondsSince(start));
  }
  return best;
}

}  // namespace noughts::internal
