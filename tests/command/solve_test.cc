// solve, analyze, grade, positions --solved and perfect play.

#include <filesystem>
#include <string>

#include "absl/strings/str_cat.h"
#include "noughts/engine/outcome.h"
#include "noughts/solver/solver.h"
#include "tests/support/shell.h"

namespace noughts::test {
namespace {

TEST(Solve, AddsValuesToTheCensus) {
  const nlohmann::json json = Shell("noughts solve --format json").Json();
  EXPECT_EQ(json["value"], "draw");
  EXPECT_EQ(json["totals"]["mover_wins"], 2836);
  EXPECT_EQ(json["plies"][2]["mover_draws"], 24);
  EXPECT_THAT(Shell("noughts solve --misere").out,
              HasSubstr("   l  l  l\n   l [d] l\n   l  l  l\n"));
  ExpectRefused("noughts solve --size 6", "at most 30 cells");
  ExpectRefused("noughts solve --size 5 --memory 10M", "10M");
}

TEST(Solve, AddsDistances) {
  const nlohmann::json json = Shell("noughts solve --distance --format json").Json();
  EXPECT_EQ(json["plies_to_end"], 9);
  EXPECT_EQ(json["distances"].size(), 5);
  EXPECT_EQ(json["distances"][0].dump(), R"({"plies_to_end":1,"positions":2358})");
  EXPECT_FALSE(Shell("noughts solve --format json").Json().contains("distances"));
  EXPECT_THAT(Shell("noughts solve --size 3x4 -k 3 --distance").out,
              HasSubstr("X wins in 7 moves"));
  EXPECT_THAT(Shell("noughts report --out -").out,
              HasSubstr("X is to move, and X wins in 5 moves"));
}

TEST(Solve, AFailedSaveLeavesTheOlderTable) {
  const Ran ran = Shell(
      "noughts solve --save t >/dev/null; cp t old; (ulimit -f 20; noughts solve --size 4 --save "
      "t); echo $?; cmp t old; ls");
  EXPECT_EQ(ran.out, "2\nold\nt\n");
  EXPECT_THAT(ran.err, HasSubstr("cannot write the table t: File too large"));
  ExpectRefused("noughts solve --save none/t", "cannot write the table none/t");
}

TEST(Analyze, GivesEachMovesValueAndDepth) {
  const nlohmann::json json = Shell("noughts analyze XX./.O./... --format json").Json();
  EXPECT_EQ(json["to_move"], "O");
  EXPECT_EQ(json["best_moves"].dump(), "[3]");
  EXPECT_EQ(json["best_line"].size(), 6);
  EXPECT_EQ(json["moves"][1].dump(), R"({"cell":4,"plies_to_end":2,"value":"X wins"})");
  EXPECT_EQ(Shell("noughts analyze XXX/OO./... --format json").Json()["moves"].dump(), "[]");
  ExpectRefused("noughts analyze XX./.../...", "too many X");
}

TEST(Analyze, SearchesALargeBoardWithFewEmptyCells) {
  const nlohmann::json json =
      Shell("noughts analyze XXOOXX/OOXXOO/XXOOX./OO..../....../....XX -k 5 --format json").Json();
  EXPECT_EQ(json["moves"].size(), 15);
  EXPECT_TRUE(json["moves"][0]["plies_to_end"].is_number());
}

TEST(Analyze, ATableSetsTheGameAndServesNoOther) {
  const Folder folder;
  ASSERT_EQ(Shell("noughts solve --size 3x6 -k 4 --save t", folder).exit, 0);
  const std::string board = "noughts analyze ..X.../....../...... --format json ";
  EXPECT_EQ(Shell(board + "--table t", folder).Json(), Shell(board + "-k 4").Json());
  ExpectRefused(board + "--table t -k 3", "t: the table is for another game", folder);
  ExpectRefused("noughts analyze X........ --table t", "another game", folder);
}

TEST(SolvedPositions, GiveValuesAndUniformDecisiveSamples) {
  EXPECT_EQ(
      Shell("noughts positions --solved --format csv | cut -d, -f7 | sort | uniq -c | xargs").out,
      "1474 O wins 2936 X wins 1068 draw 1 value\n");
  const nlohmann::json row =
      Shell(R"(noughts positions --solved --format jsonl | grep -F '{"board": "XOX/OOX/..."')")
          .Json();
  EXPECT_EQ(row["move_values"].dump(), R"({"7":"O wins","8":"draw","9":"X wins"})");
  EXPECT_EQ(row["best_moves"].dump(), "[9]");
  EXPECT_EQ(Shell("noughts positions --decisive | sort >all; noughts positions --decisive --sample "
                  "500 | sort -u | comm -12 - all | wc -l; wc -l <all")
                .out,
            "500\n3191\n");
}

TEST(Grade, SortsMovesByWhatTheyCost) {
  const Folder folder;
  folder.Write("m.csv",
               "id,board,move\na,XOXOOX...,9\nb,XOXOOX...,8\nc,XOXOOX...,7\nd,X........,2\ne,X....."
               "...,1\nf,XXXOO....,-1\ng,X........,what\n");
  const Ran ran = Shell("noughts grade m.csv --move move --base 1 --format json", folder);
  EXPECT_EQ(ran.exit, 1);
  std::string verdicts;
  const nlohmann::json json = ran.Json();
  for (const auto& row : json["rows"])
    absl::StrAppend(&verdicts, row["id"].get<std::string>(), " ", row["verdict"].get<std::string>(),
                    ",");
  EXPECT_EQ(
      verdicts,
      "a optimal,b win_to_draw,c win_to_loss,d draw_to_loss,e illegal,f finished,g unreadable,");
  EXPECT_EQ(json["totals"]["moves"], 5);
  EXPECT_EQ(json["totals"]["random_optimal"], 1.25);
  ExpectRefused("noughts grade m.csv --move choice", "--move 'choice' is not one of", folder);
}

TEST(Grade, WorksOutHowMovesAreWritten) {
  for (const char* rest : {R"('board,m\nXOXOOX...,8\nXOXOOX.XO,6\n' | noughts grade - --move m)",
                           R"('board,m\nXOXOOX...,"2,2"\n' | noughts grade - --move m)",
                           R"('board,r,c\nXOXOOX...,3,3\n' | noughts grade - --move r,c)",
                           R"('OXOXXO... 9\n' | noughts grade - --move 2 --to-move o)"}) {
    const nlohmann::json totals =
        Shell(absl::StrCat("printf ", rest, " --format json")).Json()["totals"];
    EXPECT_GT(totals["optimal"], 0) << rest;
    EXPECT_EQ(totals["optimal"], totals["moves"]) << rest;
  }
}

TEST(Grade, PublicDataSets) {
  const std::string folder = SharedFolder() + "/public/";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no " << folder;
  for (const auto& [arguments, moves] :
       {std::pair<const char*, int>("tictactoemoves.csv --move move --symbols 1,0,-1", 4520),
        {"tictac_single.txt --move 10 --to-move o", 6551},
        {"boards-9char.csv --move decision", 10020}}) {
    const Ran ran =
        Shell(absl::StrCat("noughts grade ", folder, arguments, " --summary --format json"));
    EXPECT_EQ(ran.exit, 0);
    EXPECT_EQ(ran.Json()["totals"]["moves"], moves);
    EXPECT_EQ(ran.Json()["totals"]["optimal"], moves);
  }
}

TEST(Analyze, PublicValuesAndDepths) {
  const std::string path = SharedFolder() + "/public/cloudwalk-dataset.json";
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "no " << path;
  const nlohmann::json data = nlohmann::json::parse(ReadFile(path));
  const Solver solver{Game()};
  int scores = 0;
  for (const auto& [text, entry] : data["boards"].items()) {
    const Position position = Must(Position::FromBoard(MakeBoard(text)));
    const Analysis analysis = Must(solver.Analyze(position));
    for (const auto& score : entry["scores"]) {
      ++scores;
      Outcome value = analysis.value;
      int depth = position.ply();
      for (const MoveValue& move : analysis.moves) {
        if (score["move"] != 3 * move.cell.row + move.cell.col + 1) continue;
        value = move.value;
        depth += *move.plies_to_end;
      }
      ASSERT_EQ(score["value"],
                internal::WorthTo(entry["player"] == "X" ? Mark::kX : Mark::kO, value) - 1)
          << text;
      ASSERT_EQ(score["depth"], depth) << text;
    }
  }
  EXPECT_EQ(scores, 17125);
}

TEST(Play, PerfectPlayersAndHints) {
  EXPECT_THAT(Shell("noughts play --x perfect --o perfect").out, testing::EndsWith("No winner\n"));
  EXPECT_THAT(Shell("noughts play --size 3x4 --x perfect --o random").out,
              testing::EndsWith("is X\n"));
  EXPECT_THAT(Shell("printf '1\\n?\\n' | noughts play").out, HasSubstr("   l [d] l\n"));
}

TEST(SolveCommand, UpToAPlyLeavesOutTheTotals) {
  const Folder folder;
  const auto json =
      Shell("noughts solve --size 4x7 -k 4 --gravity --up-to-ply 2 --save book --format json",
            folder)
          .Json();
  EXPECT_EQ(json["value"], "draw");
  EXPECT_EQ(json["up_to_ply"], 2);
  EXPECT_FALSE(json.contains("totals"));
  ASSERT_EQ(json["plies"].size(), 3);
  EXPECT_EQ(json["plies"][2]["positions"], 49);
  for (const std::string moves : {"4", "44445555"}) {
    EXPECT_EQ(
        Shell("noughts prove --format json --table book --moves " + moves, folder).Json()["value"],
        Shell("noughts prove --format json --size 4x7 -k 4 --gravity --moves " + moves)
            .Json()["value"]);
  }
  EXPECT_THAT(Shell("noughts solve --up-to-ply 5").out,
              AllOf(HasSubstr("up to ply 5"), Not(HasSubstr("total"))));
  ExpectRefused("noughts solve --up-to-ply 10", "--up-to-ply");
  ExpectRefused("noughts solve --size 5x7 -k 4 --gravity --memory 2G",
                "--up-to-ply counts and saves fewer plies");
}

TEST(SolveCommand, SaysWhyALargeGameUnderGravityHasNoGames) {
  const std::string game = " --size 7x4 -k 4 --gravity";
  const auto json = Shell("noughts census --format json" + game).Json();
  EXPECT_EQ(json["totals"]["positions"], 135385909);
  EXPECT_TRUE(json["totals"]["games_x"].is_null());
  EXPECT_TRUE(json["random_play"]["draws"].is_null());
  const std::string why = json["why_no_games"];
  EXPECT_THAT(why, StartsWith("a sweep cannot count games under gravity"));
  EXPECT_THAT(Shell("noughts census" + game).out, HasSubstr("are left out: a sweep cannot"));
  EXPECT_THAT(Shell("noughts report --out -" + game).out,
              AllOf(HasSubstr("135,385,909"), HasSubstr(why)));
}

TEST(SolveSample, ASearchAgreesUnderEachKindOfRules) {
  for (const std::string rules : {"--size 1", "--size 4", "--size 4x5 -k 4 --gravity",
                                  "--size 4x5 -k 3 --gravity --up-to-ply 2",
                                  "--size 3x4 -k 3 --distance", "--size 3x5 -k 3 --exact",
                                  "--size 4 -k 3 --wrap --misere", "--size 4 -k 2 --up-to-ply 1"}) {
    const Ran ran = Shell("noughts solve --sample 300 --format json " + rules);
    ASSERT_EQ(ran.exit, 0) << rules << ran.err;
    const nlohmann::json sample = ran.Json()["sample"];
    EXPECT_EQ(
        sample["x_wins"].get<int>() + sample["o_wins"].get<int>() + sample["draws"].get<int>(),
        300);
  }
  ExpectRefused("noughts solve --sample 9 --method hash", "--sample is for the method 'sweep'");
}

}  // namespace
}  // namespace noughts::test
