// The solver and its tables, and the jobs that are timed beside an earlier commit.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "bench/process.h"
#include "bench/suite.h"
#include "noughts/engine/dispatch.h"
#include "noughts/positions/positions.h"
#include "noughts/solve/solve.h"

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

using Words = std::vector<std::string>;

Words CommandOf(const std::string& program, const std::string& words) {
  Words command = absl::StrSplit(words, ' ');
  command.insert(command.begin(), program);
  return command;
}

// Times our command; and if tools/bench.sh has built one of an earlier commit, that too. In
// `words`, which are parted by spaces, TABLE is each one's own table of 5x5.
void AddBoth(const std::string& name, const std::string& words) {
  const char* earlier = std::getenv("NOUGHTS_BENCH_EARLIER_COMMAND");
  for (const bool ours : {true, false}) {
    if (!ours && earlier == nullptr) continue;
    Suite::AddCommand(name + (ours ? "/ours" : "/earlier"), 1, [=] {
      const std::string program = ours ? NoughtsPath() : earlier;
      const std::string table = ScratchFile(ours ? "ours.table" : "earlier.table");
      const auto with_files = [&](Words command) {
        std::ranges::replace(command, std::string("TABLE"), table);
        std::ranges::replace(command, std::string("MOVES"), ScratchFile("5x5-moves.csv"));
        return command;
      };
      if (absl::StrContains(words, "--table") && !std::filesystem::exists(table))
        Measure(with_files(CommandOf(program, "solve --size 5 -k 4 --save TABLE")));
      if (absl::StrContains(words, "MOVES")) WriteMoves(ScratchFile("5x5-moves.csv"));
      return with_files(CommandOf(program, words));
    });
  }
}

void AddWholeSolves(Suite& suite) {
  const auto faster = [&](const std::string& label, const std::string& name,
                          const std::string& target) {
    suite.Compare(
        {label + ": speed over the earlier commit", name + "/earlier", name + "/ours", target});
  };
  for (const std::string size : {"5x5", "4x6"}) {
    const std::string name = "solve/" + size;
    const std::string game = " --size " + size + " -k 4 --threads ";
    AddBoth(name, "solve" + game + "1");
    AddBoth(name + "/census", "census" + game + "1");
    Suite::AddCommand(name + "/threads:2", 1,
                      [=] { return CommandOf(NoughtsPath(), "solve" + game + "2"); });
    faster(size + " solve", name, ">= 1.7");
    faster(size + " census", name + "/census", ">= 1");
    suite.Compare({size + " solve: memory over the earlier commit's", name + "/ours",
                   name + "/earlier", "<= 2", Cost::kPeakMemory});
    suite.Compare(
        {size + " solve: gain from two threads", name + "/ours", name + "/threads:2", ">= 1.8"});
    suite.Compare({size + " solve: time over one sweep's memory traffic (it has two)",
                   name + "/ours", "memory/" + size});
  }

  const std::string game = " --size 5 -k 4 --threads 1";
  AddBoth("solve/5x5/save", "solve --save TABLE" + game);
  AddBoth("solve/5x5/analyze", "analyze ...../...../..X../...../..... --table TABLE");
  AddBoth("solve/5x5/lookups", "grade MOVES --move move --base 1 --table TABLE");
  faster("5x5 solve with --save", "solve/5x5/save", ">= 2");
  faster("5x5 analyze --table", "solve/5x5/analyze", ">= 0.5");
  faster("5x5 grade --table", "solve/5x5/lookups", ">= 0.5");
  suite.Compare({"5x5 analyze --table: time over --version", "solve/5x5/analyze/ours",
                 "command/version", "<= 10"});
  Suite::AddCommand("solve/5x5/distance/ours", 1,
                    [=] { return CommandOf(NoughtsPath(), "solve --distance" + game); });
  Suite::AddCommand("solve/5x5/report/ours", 1,
                    [=] { return CommandOf(NoughtsPath(), "report --out -" + game); });
  for (const auto& [part, target] :
       {std::pair("save", "<= 10"), {"distance", "<= 6"}, {"report", "<= 8"}}) {
    suite.Compare({absl::StrCat("5x5 ", part, ": time over the solve's"),
                   absl::StrCat("solve/5x5/", part, "/ours"), "solve/5x5/ours", target});
  }

  const std::string size = std::getenv("NOUGHTS_BENCH_LARGE") == nullptr ? "4x4" : "4x5";
  AddBoth("cross-check/" + size, "verify --size " + size + " -k 4 --threads 1");
  faster(size + " cross-check", "cross-check/" + size, ">= 3");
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
}

}  // namespace noughts::bench
