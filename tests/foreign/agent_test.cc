#include <string>

#include "absl/strings/str_cat.h"
#include "tests/foreign/verify.h"

namespace noughts::test {
namespace {

constexpr const char* kPerfect = R"(
import functools, random, sys
@functools.lru_cache(None)
def best(b, me):
    if any(b[i] == b[j] == b[k] != " " for i, j, k in LINES): return -1, None
    return max([(-best(b[:i] + me + b[i + 1:], "XO"[me == "X"])[0], i) for i in range(9) if b[i] == " "], default=(0, None))
def move(board, player): return best("".join(board), player)[1]
def pair(player, grid): return divmod(move(sum(grid, []), player), 3)
def first(board): return board.index(" ") + 1
def lucky(board): return random.choice([i for i in range(9) if board[i] == " "])
def stubborn(board, player): return 4 if board.count(" ") == 6 else move(board, player)
if __name__ == "__main__":
    for text in sys.stdin: print(move(text[:9].replace(".", " "), "XO"[text.count(".") % 2 == 0]) + 1)
)";

nlohmann::json Agent(const std::string& name, const std::string& options = "") {
  return VerifySource("a.py:" + name, absl::StrCat(kPythonLines, kPerfect), "--agent " + options);
}

TEST(Agents, APerfectOneIsProved) {
  const Folder folder;
  folder.Write("a.py", absl::StrCat(kPythonLines, kPerfect));
  for (const nlohmann::json& json :
       {Agent("move"), Agent("pair"),
        Shell("noughts verify --agent --side o --format json -- python3 a.py", folder).Json()}) {
    EXPECT_EQ(json["outcome"], "pass") << json;
    EXPECT_EQ(json["never_loses"], true);
    EXPECT_EQ(json["optimal"], true);
    EXPECT_EQ(json["exhaustive"], true);
  }
}

TEST(Agents, TheShortestLossIsShown) {
  const nlohmann::json json = Agent("first", "--side o");
  ASSERT_EQ(Summary(json), "wrong; as O, loses a game that it could save");
  EXPECT_EQ(json["never_loses"], false);
  EXPECT_EQ(json["findings"][0]["moves"].size(), 5);
}

TEST(Agents, MistakesAreCountedByPly) {
  const nlohmann::json json = Agent("first", "--side o");
  // Its first reply is a corner or, beside X's corner, an edge. Only 3 of those 9 hold the draw.
  EXPECT_EQ(json["plies"][0].dump(),
            R"({"missed_wins":0,"mistake_rate":0.6667,"mistakes":6,"ply":1,"positions":9})");
  EXPECT_GT(json["plies"][2]["missed_wins"], 0);
  EXPECT_THAT(json["notes"].dump(), HasSubstr("passes up a win in one"));
  const nlohmann::json perfect = Agent("move");
  for (const auto& ply : perfect["plies"]) EXPECT_EQ(ply["mistakes"], 0);
}

TEST(Agents, IllegalAndRandomMovesAreNamed) {
  EXPECT_THAT(Summary(Agent("stubborn")), HasSubstr("as O, makes an illegal move"));
  const nlohmann::json lucky = Agent("lucky");
  EXPECT_EQ(lucky["deterministic"], false);
  EXPECT_EQ(lucky["exhaustive"], false);
}

}  // namespace
}  // namespace noughts::test
