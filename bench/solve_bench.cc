// The solver and its tables.

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "bench/process.h"
#include "bench/suite.h"
#include "noughts/engine/dispatch.h"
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

std::vector<std::string> Solve5x5() {
  return {NoughtsPath(), "solve", "--size", "5", "-k", "4", "--threads", "1"};
}

std::vector<std::string> Save5x5() {
  std::vector<std::string> command = Solve5x5();
  command.insert(command.end(), {"--save", ScratchFile("5x5.table")});
  return command;
}

}  // namespace

void AddSolve(Suite& suite) {
  using Words = std::vector<std::string>;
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

  Suite::AddCommand("solve/5x5/ours", 1, Solve5x5);
  Suite::AddCommand("solve/5x5/save", 1, Save5x5);
  Suite::AddCommand("solve/5x5/lookup", 1, [] {
    if (!std::filesystem::exists(ScratchFile("5x5.table"))) Measure(Save5x5());
    return Words{NoughtsPath(), "analyze", "...../...../..X../...../.....", "--table",
                 ScratchFile("5x5.table")};
  });
  suite.Compare(
      {"5x5 solve: time with --save over without", "solve/5x5/save", "solve/5x5/ours", "<= 10"});
  suite.Compare(
      {"5x5 analyze --table: time over --version", "solve/5x5/lookup", "command/version", "<= 10"});
  Suite::AddCommand("solve/5x5/report", 1, [] {
    Words command = Solve5x5();
    command[1] = "report";
    command.insert(command.end(), {"--out", ScratchFile("5x5.html")});
    return command;
  });
  suite.Compare(
      {"5x5 report: time over the solve's", "solve/5x5/report", "solve/5x5/ours", "<= 3"});
}

}  // namespace noughts::bench
