// Users' engines: as programs, and in C++.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "noughts/noughts.h"
#include "noughts/testing/matchers.h"
#include "tests/support/shell.h"
#include "tests/support/support.h"
#include "tests/support/wrapped_engine.h"

namespace noughts::test {
namespace {

// Three in a row under gravity on 3x4. Its argument is a fault, or a statement for each game.
constexpr const char* kDroppingEngine = R"(
import os, sys
fault = sys.argv[1]
for line in sys.stdin:
    stones, heights, status = {}, [0] * 4, '-'
    for ply, move in enumerate(line.split()):
        col = int(move) - 1
        stones[heights[col], col] = 'XO'[ply % 2]
        heights[col] += 1
    for (r, c), mark in stones.items():
        for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)][:3 if fault == 'diagonal' else 4]:
            if stones.get((r + dr, c + dc)) == stones.get((r + 2 * dr, c + 2 * dc)) == mark:
                status = mark
    if status == '-' and len(stones) == 12:
        status = 'D'
    moves = [c + 1 for c in (3, 2, 1, 0) if heights[c] < 3 or fault == 'column']
    if ' ' in fault:
        exec(fault)
    print(status, *(moves if status == '-' or fault == 'after' else []))
)";

Ran RunOnEngine(const std::string& command, const std::string& fault) {
  const Folder folder;
  folder.Write("e.py", kDroppingEngine);
  return Shell(
      absl::StrCat("noughts ", command,
                   " --size 3x4 -k 3 --gravity --format json --engine -- python3 -S e.py \"", fault,
                   "\""),
      folder);
}

nlohmann::json EngineFinding(const std::string& fault) {
  const Ran ran = RunOnEngine("verify", fault);
  EXPECT_EQ(ran.exit, 1) << ran.err;
  const nlohmann::json finding = ran.Json()["findings"][0];
  EXPECT_EQ(finding["shortest"], true);
  return finding;
}

TEST(UsersEngine, ARightOnePassesOnEveryMoveOfEveryPosition) {
  const Ran ran = RunOnEngine("verify", "none");
  EXPECT_EQ(ran.exit, 0) << ran.err;
  EXPECT_EQ(ran.Json()["outcome"], "pass");
  EXPECT_EQ(ran.Json()["exhaustive"], true);
}

TEST(UsersEngine, EachFaultHasItsShortestGame) {
  EXPECT_EQ(EngineFinding("column")["moves"].dump(), "[1,1,1]");
  EXPECT_EQ(EngineFinding("column")["cause"], "its legal moves have an extra 1");
  EXPECT_EQ(EngineFinding("after")["moves"].size(), 5);
  EXPECT_EQ(EngineFinding("after")["cause"], "it lists legal moves after the game is over");
  EXPECT_EQ(EngineFinding("diagonal")["moves"].size(), 6);
  EXPECT_EQ(EngineFinding("diagonal")["expected"], "O wins");
}

TEST(UsersEngine, ACrashOrNonsenseIsTracedToItsGame) {
  const nlohmann::json crash = EngineFinding("line.split() == ['2', '3'] and os.abort()");
  EXPECT_EQ(crash["moves"].dump(), "[2,3]");
  EXPECT_THAT(crash["cause"].get<std::string>(), HasSubstr("crashes"));
  EXPECT_THAT(EngineFinding("status = 'maybe'")["cause"].get<std::string>(), HasSubstr("maybe"));
  EXPECT_EQ(EngineFinding("moves += [1]")["cause"], "its legal moves have an extra 1");
  EXPECT_EQ(EngineFinding("del moves[0]")["cause"], "its legal moves lack 4");
  ExpectRefused("noughts verify --engine", "--engine");
}

TEST(UsersEngine, OnlyARightOneIsTimed) {
  const std::string bench = "bench --filter playouts --min-time 0.001";
  const Ran right = RunOnEngine(bench, "none");
  EXPECT_EQ(right.exit, 0) << right.err;
  for (const std::string name : {"playouts/yours", "playouts/calling", "playouts/replay"})
    EXPECT_THAT(right.out, HasSubstr('"' + name + '"'));
  const Ran wrong = RunOnEngine(bench, "after");
  EXPECT_EQ(wrong.exit, 1);
  EXPECT_EQ(wrong.Json()["outcome"], "wrong");
}

TEST(UsersEngine, TheMatcherNamesTheShortestGame) {
  EXPECT_THAT([] { return WrappedEngine<false>(); }, PlaysByTheRules());
  testing::StringMatchResultListener listener;
  EXPECT_FALSE(testing::ExplainMatchResult(
      PlaysByTheRules(), [] { return WrappedEngine<true>(); }, &listener));
  EXPECT_THAT(listener.str(), HasSubstr("it lists legal moves after the game is over"));
  EXPECT_THAT(listener.str(), HasSubstr("it is right in every shorter position"));
}

}  // namespace
}  // namespace noughts::test
