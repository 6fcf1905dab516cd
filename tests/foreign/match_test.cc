#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "tests/foreign/verify.h"

namespace noughts::test {
namespace {

constexpr const char* kAgents = R"(
import sys
def first(board): return board.index(" ")
def scores(board): return [9 - i for i in range(len(board))]
def keyed(board): return {i: -i for i in range(9) if board[i] == " "}
def faulty(board):
    if board.count("X") == 1:
        if board[0] == "X": raise KeyError("corner")
        if board[1] == "X": sum(iter(int, 1))
        if board[2] == "X": sys.exit(1)
        if board[4] == "X": return 4
    return first(board)
def never(board): return 99
def agent(observation, configuration):
    assert observation["mark"] == 1 + sum(map(bool, observation.board)) % 2
    return next(c for c in range(configuration.columns) if observation.board[c] == 0)
if __name__ == "__main__":
    for line in sys.stdin: print(line.index(".") + 1)
)";

nlohmann::json Match(const std::string& options, int exit = 0) {
  const Folder folder;
  folder.Write("a.py", kAgents);
  folder.Write("a.js", "function pick(board) { return board.map((cell, i) => -i); }");
  const Ran ran = Shell("noughts match --format json " + options, folder);
  EXPECT_EQ(ran.exit, exit) << options << "\n" << ran.err;
  return ran.Json();
}

TEST(Match, RandomPlayHasTheOddsOfTheCensus) {
  for (const std::string game : {"", "--size 3x4 -k 3 --gravity --misere"}) {
    const nlohmann::json odds = Shell("noughts census --format json " + game).Json()["random_play"];
    const nlohmann::json match = Match("--x random --o random --rounds 10000 --seed 3 " + game);
    for (const char* key : {"x_wins", "o_wins", "draws"}) {
      const std::string fraction = odds[key];
      const double chance =
          std::stod(fraction) / std::stod(fraction.substr(fraction.find('/') + 1));
      EXPECT_LE(match["intervals"][key][0], chance) << key;
      EXPECT_GE(match["intervals"][key][1], chance) << key;
      EXPECT_LT(match["intervals"][key][1], chance + 0.02) << key;
    }
  }
}

TEST(Match, ThePerfectPlayerMakesNoMistakeUnderAnyRules) {
  for (const char* game :
       {"", "--misere", "--size 3x4 -k 3 --gravity", "--size 3x4 -k 3 --wrap",
        "--size 2x6 -k 3 --exact", "--size 2x2x3 -k 2", "--size 3x4 --shape 'XX/X.'",
        "--size 3x6 -k 4", "--size 4x5 -k 3 --gravity --misere", "--size 6 -k 3"}) {
    const nlohmann::json match = Match(absl::StrCat("--x perfect:0.5 --rounds 20 ", game));
    EXPECT_EQ(match["o"]["totals"]["optimal"], match["o"]["totals"]["moves"]) << game;
    EXPECT_EQ(match["rounds"], 20);
  }
  EXPECT_EQ(Match("--rounds 50")["draws"], 50);
  const nlohmann::json partly = Match("--x perfect:0.5 --o random");
  EXPECT_LT(partly["x"]["totals"]["optimal"], partly["x"]["totals"]["moves"]);
  EXPECT_GT(partly["x"]["totals"]["optimal"], partly["x"]["totals"]["random_optimal"]);
}

TEST(Match, MovesScoresAndProgramsPlayAlike) {
  const nlohmann::json first = Match("--x random --o a.py:first");
  EXPECT_LT(first["o"]["totals"]["optimal"], first["o"]["totals"]["moves"]);
  for (const char* other :
       {"--board-as flat --o a.py:scores", "--o a.py:keyed", "--o a.js", "-- python3 a.py"})
    EXPECT_EQ(Match(absl::StrCat("--x random ", other))["o"]["plies"], first["o"]["plies"])
        << other;
  EXPECT_NE(Match("--x random --o a.py:first --seed 2")["o"], first["o"]);
}

TEST(Match, TakesAKaggleAgentAsItStands) {
  // Both fill the columns from the left, so X gets the bottom row.
  const nlohmann::json match = Match("--size 4x5 -k 4 --gravity --x a.py --o a.py --rounds 2");
  EXPECT_EQ(match["x_wins"], 2);
  EXPECT_EQ(match["x"]["totals"]["moves"], 14);
}

TEST(Match, AFaultLosesOneGameAndStopsNothing) {
  const nlohmann::json match = Match("--x random --o a.py:faulty --rounds 16 --timeout 2", 1);
  const std::map<std::string, std::string> expected = {{"X../.../...", "crash"},
                                                       {".X./.../...", "timeout"},
                                                       {"..X/.../...", "crash"},
                                                       {".../.X./...", "illegal_move"}};
  for (const auto& problem : match["problems"])
    EXPECT_EQ(problem["problem"], expected.at(problem["board"]));
  for (const auto& [kind, count] : match["o"]["forfeits"].items()) EXPECT_GT(count, 0) << kind;
  EXPECT_EQ(match["o"]["totals"]["illegal"], match["problems"].size());
  EXPECT_EQ(match["rounds"], 16);
  EXPECT_EQ(Match("--x a.py:never --rounds 3", 1)["o_wins"], 3);
}

TEST(Match, RefusesWhatIsNoPlayer) {
  ExpectRefused("noughts match --x nobody", "expected random, perfect");
  ExpectRefused("noughts match --o perfect:2", "a share from 0 to 1");
  ExpectRefused("noughts match --rounds 0", "--rounds");
  ExpectRefused("noughts match --x random -- no-such-program", "no-such-program");
}

TEST(Match, PlaysTheLastCallableOfAKaggleFile) {
  const Folder folder;
  folder.Write("a.py", R"(
def agent(observation, configuration): return 99
def later(obs):
    assert set(obs.board) <= {0, 1, 2} and obs["mark"] == 1 and isinstance(obs, dict)
    return obs.board.index(0)
)");
  const Ran ran = Shell(
      "noughts match --x a.py --o random --size 4 --gravity --rounds 5 --format json", folder);
  EXPECT_EQ(ran.exit, 0) << ran.err;
  EXPECT_EQ(ran.Json()["x"]["totals"]["illegal"], 0);
}

TEST(Match, ReadsNumPysOwnSpellingOfANumber) {
  const std::string first = "import sys\nfor line in sys.stdin: print(FORM % line.index(\".\"))";
  EXPECT_EQ(
      Match("--x random -- python3 -c 'FORM = \"np.int64(%d)\"; " + first + "'")["o"]["plies"],
      Match("--x random --o a.py:first")["o"]["plies"]);
}

TEST(Match, LeadsWithTheGamesAndTheMovesThatMatter) {
  const Folder folder;
  folder.Write("a.py", kAgents);
  EXPECT_THAT(
      Shell("noughts match --x a.py:first --rounds 20", folder).out,
      HasSubstr("X is a.py:first. Of 20 games, it won 0, drew 0 and lost 20. Where the move "
                "matters, 0 of 20 moves are optimal (0.0%)"));
}

}  // namespace
}  // namespace noughts::test
