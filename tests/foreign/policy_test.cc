// Agents that answer with probabilities, and the records and openings of matches.

#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/shell.h"

namespace noughts::test {
namespace {

constexpr const char* kPolicies = R"(
import sys
def by_number(board): return [i + 1 if cell == " " else 0 for i, cell in enumerate(board)]
def as_dict(board): return {i: i + 1 for i, cell in enumerate(board) if cell == " "}
def negative(board): return [-1 if board.count(" ") == 8 else 1] * 9
def first(board): return board.index(" ")
if __name__ == "__main__":
    for number, line in enumerate(sys.stdin): print(*[1 + number * 1e-17 + 1e-16 * i for i in range(9)])
)";

TEST(Policies, AreEvaluatedFromFilesAndPrograms) {
  const Folder folder;
  folder.Write("p.py", kPolicies);
  const auto exploitability = [&](const std::string& agent) {
    return Shell("noughts evaluate --format json " + agent, folder)
        .Json()["exploitability"]
        .get<double>();
  };
  constexpr double kByNumber = 96530501849127299096749. / 98666405839449494046000.;
  EXPECT_NEAR(exploitability("p.py:by_number --answers probabilities"), kByNumber, 1e-11);
  EXPECT_NEAR(exploitability("p.py:as_dict --answers probabilities"), kByNumber, 1e-11);
  EXPECT_NEAR(exploitability("--answers probabilities -- python3 p.py"), 116101. / 120960, 1e-11);
  EXPECT_EQ(exploitability("p.py:first"), 1);
  EXPECT_EQ(exploitability("perfect"), 0);
  ExpectRefused("noughts evaluate p.py:by_number", "--answers probabilities or --answers scores",
                folder);
  for (const char* command : {"evaluate", "match --o"}) {
    const Ran ran = Shell(
        absl::StrCat("noughts ", command, " p.py:negative --answers probabilities --board-as flat"),
        folder);
    EXPECT_EQ(ran.exit, 2);
    EXPECT_THAT(ran.err, AllOf(testing::ContainsRegex("at [.X/]{11}: "), HasSubstr("is negative")));
  }
  ExpectRefused("noughts evaluate p.py:negative --answers probabilities", "give the --board-as",
                folder);
  folder.Write("n.py", "def net(board): return [sum(board[:i]) for i in range(9)]");
  ExpectRefused("noughts evaluate n.py --answers scores", "and in another with", folder);
  EXPECT_EQ(exploitability("n.py --answers scores --symbols 1,-1,0"), 1);
  ExpectRefused("noughts evaluate --game connect4 p.py:first", "'noughts match'", folder);
}

// More than 100,000 different answers come back.
TEST(Policies, MayGiveANewAnswerInEveryPosition) {
  const Folder folder;
  folder.Write("p.py", R"(
import sys
for line in sys.stdin: print(int(line.strip().translate({46: 48, 88: 49, 79: 50}), 3) + 1, *[1] * 11))");
  EXPECT_GT(
      Shell(
          "noughts evaluate --size 1x12 -k 5 --answers probabilities --format json -- python3 p.py",
          folder)
          .Json()["x"]["positions"],
      60'000);
}

TEST(Policies, GradeAndMatchUseTheWholeDistribution) {
  const Folder folder;
  folder.Write("p.py", kPolicies);
  folder.Write(
      "q.csv",
      "board,q\nX../.../...,\"[9,1,1,1,3,0,0,0,2]\"\nXX./OO./...,\"[0,0,3,0,0,1,0,0,-1]\"\n");
  const Ran graded =
      Shell("noughts grade q.csv --scores q --answers probabilities --format json", folder);
  EXPECT_EQ(graded.exit, 1);
  EXPECT_EQ(graded.Json()["rows"][0]["optimal_chance"], 0.375);
  EXPECT_EQ(graded.Json()["rows"][1]["detail"], "the weight -1 is negative");
  EXPECT_EQ(graded.Json()["totals"]["expected"]["draw_to_loss"], 0.625);

  const auto openings = [&](const std::string& answers) {
    return Shell("noughts match --x p.py:by_number --rounds 300 --record r >/dev/null " + answers +
                     R"(; grep -o '"moves": *".' r | sort -u | wc -l)",
                 folder)
        .out;
  };
  EXPECT_EQ(openings(""), "1\n");
  EXPECT_EQ(openings("--answers probabilities"), "9\n");
}

TEST(Match, ItsRecordIsReadByGradeAndServesAsOpenings) {
  for (const std::string game :
       {"", " --size 4x5 -k 4 --gravity", " --size 3x4 -k 3", " --size 2x2x3 -k 3"}) {
    const Folder folder;
    const nlohmann::json match =
        Shell(
            "noughts match --x random --o perfect:0.5 --rounds 30 --swap --record r --format json" +
                game,
            folder)
            .Json();
    const nlohmann::json graded =
        Shell("noughts grade r --games --format json" + game, folder).Json();
    EXPECT_EQ(graded["totals"]["games"], 30) << game;
    for (const char* key : {"moves", "optimal", "win_to_loss"})
      EXPECT_EQ(graded["totals"][key],
                match["x"]["totals"][key].get<int>() + match["o"]["totals"][key].get<int>());
    EXPECT_EQ(Shell("noughts check r --games" + game, folder).exit, 0);
    ExpectRefused("noughts match --openings r" + game, "r: line 1: the game is over", folder);
  }
}

TEST(Match, PlaysEachOpeningWithBothColours) {
  const Folder folder;
  folder.Write("o", "5 2\n1\n");
  const nlohmann::json json =
      Shell("noughts match --openings o --swap --format json", folder).Json();
  EXPECT_EQ(json["rounds"], 4);
  EXPECT_EQ(json["x_wins"], 2);
  EXPECT_EQ(json["x"]["wins"], 1);
  EXPECT_EQ(json["elo"]["difference"], 0);
  EXPECT_LT(json["elo"]["least"], -100);
  ExpectRefused("noughts match --openings o --record ./o", "would replace the openings", folder);
  ExpectRefused("noughts match --record none/r", "cannot write the record", folder);
}

}  // namespace
}  // namespace noughts::test
