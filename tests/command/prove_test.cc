// prove, and the other commands on games too large to solve whole.

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/shell.h"

namespace noughts::test {
namespace {

// X wins by fours.
constexpr const char* kFours = " --game gomoku --moves h8,g8,i8,a1,j8,k9,k6,k5,k7,a15,l7,o1";

TEST(Prove, GivesAValueAndADistance) {
  const nlohmann::json json = Shell("noughts prove --size 3x4 --distance --format json").Json();
  EXPECT_EQ(json["board"], "..../..../....");
  EXPECT_EQ(json["to_move"], "X");
  EXPECT_EQ(json["value"], "X wins");
  EXPECT_EQ(json["plies_to_end"], 7);
  EXPECT_FALSE(Shell("noughts prove XXX/OO./... --format json").Json().contains("plies_to_end"));
  EXPECT_THAT(Shell("noughts prove --game connect4 --moves 4455 --distance").out,
              HasSubstr("X wins in 3 moves"));
}

TEST(Prove, GivesNullWhenTimeRunsOut) {
  const Ran ran =
      Shell("noughts prove --size 9 --time-limit 0.1 --save p --format json; echo $? $(ls) >&2");
  EXPECT_TRUE(ran.Json()["value"].is_null());
  EXPECT_THAT(ran.err, AllOf(HasSubstr("--time-limit"), testing::EndsWith("\n2\n")));
  ExpectRefused("noughts prove --time-limit 0", "seconds above 0");
}

TEST(Prove, AnswersEachRowOfAFile) {
  const Folder folder;
  folder.Write("b.csv",
               "\xEF\xBB\xBF"
               "board\r\nXX./OO./...\r\nXX./.../...\r\n.../.X./...\r\n");
  const Ran ran = Shell("noughts prove b.csv --distance --format csv | cut -d, -f1-5", folder);
  EXPECT_EQ(ran.out,
            "line,board,to_move,value,plies_to_end\n2,XX./OO./...,X,X "
            "wins,1\n3,,,,\n4,.../.X./...,O,draw,8\n");
  const Ran json = Shell("noughts prove b.csv --format json", folder);
  EXPECT_EQ(json.exit, 1);
  EXPECT_THAT(json.Json()["boards"][1]["problem"].get<std::string>(), HasSubstr("too many X"));
  EXPECT_EQ(Shell("printf '4455\\n445566\\n' | noughts prove - --games --game connect4 --distance "
                  "--format jsonl | tail -1")
                .Json()["plies_to_end"],
            1);
  EXPECT_EQ(
      Shell("noughts analyze b.csv --format jsonl | head -1", folder).Json()["best_moves"].dump(),
      "[3]");
  ExpectRefused("noughts prove none.csv", "is not a file");
  ExpectRefused("noughts prove b.csv --save p", "one position", folder);
}

TEST(Prove, GivesATableOfSizes) {
  EXPECT_EQ(Shell("noughts prove --sizes 2x2..3x4 -k 3 --format csv | cut -d, -f2,3,5 | xargs").out,
            "rows,cols,value 2,2,draw 2,3,draw 2,4,draw 3,2,draw 3,3,draw 3,4,X wins\n");
  ExpectRefused("noughts prove --sizes 4..3", "--sizes '4..3'");
  ExpectRefused("noughts prove --sizes 3..4 -k 5", "k");
}

TEST(Prove, SavesAndChecksAProof) {
  const Folder folder;
  ASSERT_EQ(Shell("noughts prove --size 5x6 -k 4 --save p", folder).exit, 0);
  const nlohmann::json json =
      Shell("sed 's/$/\\r/' p | noughts prove --check - --format json", folder).Json();
  EXPECT_EQ(json["value"], "X wins");
  EXPECT_EQ(json["cols"], 6);
  EXPECT_EQ(json["k"], 4);
  const Ran altered = Shell("sed 's/^k 4/k 5/' p >q; noughts prove --check q", folder);
  EXPECT_EQ(altered.exit, 1);
  EXPECT_THAT(altered.out, AllOf(HasSubstr("does not hold: part "), HasSubstr(", step ")));
  ExpectRefused("noughts prove --check p -k 5", "another game", folder);
  ExpectRefused("noughts prove --check p --moves 1", "another position", folder);
  ExpectRefused("noughts prove --check none", "none: cannot open it");
}

TEST(Prove, TheCheckerOfOneFileGivesTheValueOrTheStep) {
  const Folder folder;
  ASSERT_EQ(Shell("noughts prove --size 4 -k 3 --save p", folder).exit, 0);
  EXPECT_EQ(Shell("(printf '\\357\\273\\277'; sed 's/$/\\r/' p) >q; check_proof q", folder).out,
            "X wins\n");
  const Ran altered = Shell("sed 's/^k 3/k 4/' p >q; check_proof q", folder);
  EXPECT_EQ(altered.exit, 1);
  EXPECT_THAT(altered.out, AllOf(HasSubstr("does not hold: part "), HasSubstr(", step ")));
  EXPECT_EQ(Shell("check_proof none", folder).exit, 2);
  ExpectRefused("noughts prove --check .", "cannot read it");
}

// A search of either takes minutes.
TEST(Prove, SweepsWhereThatIsQuicker) {
  for (const std::string game :
       {"--size 4x5 -k 4 --misere", "--size 5x6 -k 4 --gravity --misere"}) {
    EXPECT_EQ(Shell("noughts prove --time-limit 60 --format json " + game).Json()["value"],
              Shell("noughts solve --up-to-ply 0 --format json " + game).Json()["value"]);
  }
}

TEST(Prove, ChecksAProofOfVersion1) {
  EXPECT_EQ(Shell("noughts prove --format json --check " + DataFile("proof-v1")).Json()["value"],
            "draw");
}

TEST(Prove, GivesABestMove) {
  EXPECT_EQ(Shell("noughts prove X../.../... --format json").Json()["best_move"], 5);
  EXPECT_TRUE(Shell("noughts prove XO./.X./... --format json").Json()["best_move"].is_null());
  EXPECT_THAT(Shell("noughts prove XXX./OO../O.../.... -k 4").out, HasSubstr("A best move: d4."));
  const nlohmann::json falling =
      Shell("noughts prove --game connect4 --moves 121212 --format json").Json();
  EXPECT_EQ(falling["best_move"], 15);
  EXPECT_EQ(falling["best_column"], 1);
}

TEST(Prove, TakesASetUp) {
  const Folder folder;
  const std::string board = " OX../..../X.X./X.O. -k 3 --format json --to-move ";
  EXPECT_EQ(Shell("noughts prove --save p" + board + "x", folder).Json()["value"], "X wins");
  EXPECT_EQ(Shell("noughts prove --check p" + board + "x", folder).Json()["to_move"], "X");
  ExpectRefused("noughts prove --check p" + board + "o", "another position", folder);
  EXPECT_EQ(Shell("noughts analyze OO./.../... --to-move o --format json").Json()["plies_to_end"],
            1);
  EXPECT_EQ(Shell("noughts prove --size 4 -k 3 --to-move o --format json").Json()["value"],
            "O wins");
  ExpectRefused("noughts prove --moves 1 --to-move x", "--moves");
  ExpectRefused("echo X../.../... | noughts prove - --to-move x", "one board");
  ExpectRefused("noughts prove XXX/OOO/... --to-move x", "cannot set up");
}

TEST(Prove, GoesOnAfterAKill) {
  const Ran ran = Shell(R"(
    prove="noughts prove --game gomoku --moves h8,h10 --work-dir work --save p --memory 64M"
    $prove & until [[ $(stat -c %s work/noughts.parts 2>/dev/null) -gt 50000 ]]; do sleep 0.01; done
    kill -9 $!; wait; rm -f p
    $prove >/dev/null && check_proof p)");
  EXPECT_EQ(ran.out, "X wins\n");
  EXPECT_THAT(ran.err, HasSubstr("going on from"));
}

TEST(Proof, AnswersForOtherCommands) {
  const Folder folder;
  ASSERT_EQ(Shell("noughts prove --size 6 -k 4 --save p", folder).exit, 0);
  const std::string game = " --size 6 -k 4 --x proof:p --o random";
  EXPECT_EQ(Shell("noughts match --rounds 30 --format json" + game, folder).Json()["x_wins"], 30);
  EXPECT_THAT(Shell("noughts play" + game, folder).out,
              AllOf(HasSubstr("Sure: with best play X wins"), Not(HasSubstr("Not sure"))));
  EXPECT_EQ(
      Shell("noughts analyze --proof p --time-limit 0.001 --format json", folder).Json()["value"],
      "X wins");
  ExpectRefused("noughts match --x proof:p", "another game", folder);
  ExpectRefused("head -20 p >q; noughts analyze --proof q", "it has been cut", folder);
}

TEST(Analyze, NamesAWinningMoveAndQuickLosses) {
  const nlohmann::json won =
      Shell("noughts analyze --game gomoku --moves h8,a1,i9,a3,i8,a5 --time-limit 2 --format json")
          .Json();
  EXPECT_TRUE(std::ranges::any_of(won["moves"],
                                  [](const auto& move) { return move["value"] == "X wins"; }));
  // O has four in the bottom row, and only e1 stops it.
  const nlohmann::json forced = Shell(
                                    "noughts analyze --game gomoku --moves "
                                    "h8,a1,h13,b1,c13,c1,n5,d1 --time-limit 3 --format json")
                                    .Json();
  EXPECT_EQ(std::ranges::count_if(forced["moves"],
                                  [](const auto& move) { return move["value"] == "O wins"; }),
            216);
}

TEST(Match, WaitsOnNoSearchThatNobodyAskedFor) {
  const Ran ran = Shell(
      "timeout 60 noughts match --game gomoku --x random --o random --rounds 1 --format json");
  EXPECT_EQ(ran.exit, 0);
  EXPECT_EQ(ran.Json()["x_wins"].get<int>() + ran.Json()["o_wins"].get<int>(), 1);
}

TEST(Play, StartsAfterSomeMoves) {
  EXPECT_THAT(
      Shell("printf '%s\\n' undo 3 | noughts play --moves 1,4,2,5").out,
      AllOf(HasSubstr("Turn 5"), HasSubstr("no move to take back"), testing::EndsWith("is X\n")));
}

TEST(Analyze, GivesNullForMovesThatAreNotSettled) {
  // X wins at once. After any other move, the board is as hard as an empty one.
  const Ran ran = Shell(
      "noughts analyze --game gomoku --moves a1,o15,b1,a15,c1,o1,d1,o8 --time-limit 0.2 --format "
      "json");
  EXPECT_EQ(ran.exit, 0);
  EXPECT_EQ(ran.Json()["value"], "X wins");
  EXPECT_TRUE(ran.Json()["best_moves"].is_null());
  const Ran open = Shell("noughts analyze --size 15 --time-limit 0.1 --format json");
  EXPECT_EQ(open.exit, 2);
  EXPECT_TRUE(open.Json()["moves"][0]["value"].is_null());
}

TEST(Analyze, TakesTheWinInOne) {
  const nlohmann::json json =
      Shell("noughts analyze -k 4 XXX../OO.../O..../...../..... --format json").Json();
  EXPECT_EQ(json["plies_to_end"], 1);
  EXPECT_EQ(json["best_line"].dump(), "[4]");
}

TEST(Grade, SearchesAndSaysWhatItCouldNotSettle) {
  const Folder folder;
  folder.Write("m.csv",
               "board,move\n......./......./......./O....../OO...../XXX....,4\n"
               "......./......./......./......./......./.......,4\n");
  const Ran ran = Shell(
      "noughts grade m.csv --game connect4 --move move --base 1 --time-limit 0.1 --format json",
      folder);
  EXPECT_EQ(ran.exit, 2);
  EXPECT_EQ(ran.Json()["rows"][0]["verdict"], "optimal");
  EXPECT_EQ(ran.Json()["rows"][1]["verdict"], "unsettled");
  EXPECT_EQ(ran.Json()["totals"]["moves"], 1);
}

TEST(Play, BeatsARandomPlayerAndSaysWhenItIsSure) {
  for (const char* game : {"connect4", "gomoku"}) {
    EXPECT_THAT(
        Shell(absl::StrCat("noughts play --x perfect --o random --time-limit 0.2 --game ", game))
            .out,
        AllOf(HasSubstr("Not sure yet"), testing::EndsWith("is X\n")));
  }
  EXPECT_THAT(Shell("noughts play --size 3x4 --x perfect --o perfect").out,
              HasSubstr("Sure: with best play X wins in 6 more moves."));
}

TEST(Play, TakesPlacesAndCommands) {
  EXPECT_THAT(
      Shell("printf '%s\\n' undo H8 h8 z1 help undo quit | noughts play --game gomoku").out,
      AllOf(HasSubstr("no move to take back"), HasSubstr(" 8 . . . . . . . X . . . . . . .\n"),
            HasSubstr("Cell 113 (h8) is taken"), HasSubstr("z1\nThat is out of range"),
            HasSubstr("  quit  "),
            testing::EndsWith("Turn 1\nWhere would you like to place X (1-225)? quit\nThe game is "
                              "left unfinished.\n")));
  EXPECT_THAT(Shell("printf '%s\\n' 1 undo | noughts play --o perfect").out,
              HasSubstr("undo\n\n   |   |  \n---+---+---\n   |   |  \n"));
}

TEST(Play, TheSeedChoosesAmongEqualMoves) {
  EXPECT_EQ(Shell("for s in 1 2 3 4 5 6; do noughts play --x perfect --o perfect --seed $s | tail "
                  "-1; done | uniq")
                .out,
            "No winner\n");
  const std::string game = "noughts play --x perfect --o perfect --seed ";
  EXPECT_NE(Shell(game + "1").out, Shell(game + "2").out);
}

}  // namespace
}  // namespace noughts::test
