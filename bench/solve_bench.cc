// The solver and its tables.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bench/process.h"
#include "bench/suite.h"
#include "benchmark/benchmark.h"
#include "noughts/engine/dispatch.h"
#include "noughts/positions/positions.h"
#include "noughts/search/endgame.h"
#include "noughts/search/search.h"
#include "noughts/solve/methods.h"
#include "noughts/solve/solve.h"
#include "noughts/solver/score_table.h"
#include "noughts/table/endgame.h"

namespace noughts::bench {
namespace {

// The baseline: a memoised search of every position of 4x4, with a byte for each base-3 number.
class Base3Search {
 public:
  explicit Base3Search(const Game& game) : rules_(&internal::SmallRules(game)) {
    for (int cell = 0; cell < game.cells(); ++cell) powers_.push_back(3 * powers_.back());
    known_.resize(powers_.back());
  }

  // 1 if the mover loses, 2 for a draw, and 3 for a win.
  int Value(internal::Bitboard<1> own = {}, internal::Bitboard<1> other = {}, size_t number = 0,
            int digit = 1) {
    if (known_[number] != 0) return known_[number];
    int best = 0;
    for (const int cell : rules_->EmptyCells({own, other})) {
      const internal::Bitboard<1> next = own | internal::Bitboard<1>::Of(cell);
      best =
          std::max(best, rules_->CompletesLine(next, cell)
                             ? 3
                             : 4 - Value(other, next, number + digit * powers_[cell], 3 - digit));
    }
    return known_[number] = static_cast<uint8_t>(best == 0 ? 2 : best);
  }

 private:
  const internal::BitRules<1>* rules_;
  std::vector<size_t> powers_ = {1};
  std::vector<uint8_t> known_;
};

// A uniform sample of 5x5's positions, each with a legal move.
void WriteMoves(const std::string& path) {
  constexpr int kRows = 2000;
  std::ofstream file(path);
  file << "board,move\n";
  const absl::Status listed = SamplePositions(
      Must(Game::Create(5, 5, 4)), {.outcome = Outcome::kInProgress}, kRows, 1,
      [&](const Position& position) {
        const Cell cell = position.LegalMoves().front();
        file << position.ToBoard().ToString() << ',' << 5 * cell.row + cell.col + 1 << '\n';
        return true;
      });
  Require(listed.ok() && file.flush().good(), "writing " + path);
}

void AddWholeSolves(Suite& suite) {
  for (const Game& solved : {Must(Game::Create(5, 5, 4)), Must(Game::Create(4, 6, 4))}) {
    const std::string size = SizeOf(solved);
    const std::string name = "solve/" + size + "/threads:";
    for (const char* threads : {"1", "2"})
      Suite::AddNoughts(name + threads,
                        absl::StrCat("solve --size ", size, " -k 4 --threads ", threads));
    suite.Compare({size + " solve: gain from two threads", name + "1", name + "2", ">= 1.8"});
    Suite::Add("memory/solve/" + size, [=] { return MemoryTraffic(solved, 2); });
    suite.Compare({size + " solve: time over that of its memory traffic alone", name + "1",
                   "memory/solve/" + size, size == "5x5" ? "<= 1.7" : ""});
  }

  const std::string game = " --size 5 -k 4 --threads 1";
  const std::string save = "solve --save @5x5.table" + game;
  for (const auto& [part, words, target] : {std::tuple("save", save, "<= 10"),
                                            {"distance", "solve --distance" + game, "<= 6"},
                                            {"report", "report --out -" + game, "<= 8"}}) {
    const std::string name = absl::StrCat("solve/5x5/", part);
    Suite::AddNoughts(name, words);
    suite.Compare({absl::StrCat("5x5 ", part, ": time over the solve's"), name,
                   "solve/5x5/threads:1", target});
  }
  Suite::AddNoughts("solve/5x5/analyze", "analyze ...../...../..X../...../..... --table @5x5.table",
                    save);
  suite.Compare({"5x5 analyze --table: time over --version", "solve/5x5/analyze", "command/version",
                 "<= 10"});
  Suite::AddCommand("solve/5x5/lookups", 1, [=] {
    if (!std::filesystem::exists(ScratchFile("5x5.table"))) Measure(Noughts(save));
    WriteMoves(ScratchFile("5x5.csv"));
    return Noughts("grade @5x5.csv --move move --base 1 --table @5x5.table");
  });

  const std::string size = std::getenv("NOUGHTS_BENCH_LARGE") == nullptr ? "4x4" : "4x5";
  Suite::AddNoughts("cross-check/" + size, "verify --size " + size + " -k 4 --threads 1");
}

// Where one job has two ways, the special one must earn its place beside the general one.
void AddSpecialWays(Suite& suite) {
  for (const bool special : {true, false}) {
    Suite::Add(absl::StrCat("solve/endgame/", special ? "table" : "search"), [=] {
      std::vector<Position> positions;
      const auto keep = [&](const Position& each) { return positions.push_back(each), true; };
      Require(SamplePositions(Must(Game::Create(5, 5, 4)),
                              {.ply = 13, .outcome = Outcome::kInProgress}, 2000, 1, keep)
                  .ok(),
              "sampling");
      return [=] {
        for (const Position& each : positions)
          benchmark::DoNotOptimize(special ? internal::ValueOfEndgame(each)
                                           : ValueOf(each, internal::Endgame(each).Score(false)));
        return positions.size();
      };
    });
    Suite::Add(absl::StrCat("solve/scores/", special ? "table" : "lists"), [=] {
      return [=, game = Must(Game::Create(4, 4))] {
        Require(special ? internal::ScoreTable::Create(game).ok()
                        : internal::SolveLists(game, {.threads = 1}).ok(),
                "scoring 4x4");
        return 1;
      };
    });
  }
  suite.Compare({"5x5 endgames: speed of a table's search over the general one",
                 "solve/endgame/search", "solve/endgame/table", ">= 2"});
  suite.Compare({"4x4 scores: speed of the score table over the lists", "solve/scores/lists",
                 "solve/scores/table", ">= 2"});
}

}  // namespace

void AddSolve(Suite& suite) {
  const Game game = Must(Game::Create(4, 4));
  Suite::Add("solve/4x4/sweep", [=] {
    return [=] {
      Require(Must(Solve(game, {}, {.threads = 1})).start.value == Outcome::kDraw, "4x4 is a draw");
      return 1;
    };
  });
  Suite::Add("solve/4x4/base3", [=] {
    return [=] {
      Require(Base3Search(game).Value() == 2, "4x4 is a draw");
      return 1;
    };
  });
  suite.Compare({"4x4 solve: speed over a memoised base-3 search", "solve/4x4/base3",
                 "solve/4x4/sweep", ">= 100"});

  AddWholeSolves(suite);
  AddSpecialWays(suite);
}

}  // namespace noughts::bench
