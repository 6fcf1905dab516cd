// Layouts, scores, values and game records, and test sets by difficulty.

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "tests/support/shell.h"

namespace noughts::test {
namespace {

nlohmann::json OfFile(const std::string& command, const std::string& text, int exit = 0) {
  const Folder folder;
  folder.Write("f", text);
  const Ran ran = Shell("noughts " + command + " f --format json", folder);
  EXPECT_EQ(ran.exit, exit) << command << "\n" << ran.err;
  return ran.Json();
}

std::string FieldOfRows(const nlohmann::json& json, const std::string& key) {
  std::string all;
  for (const auto& row : json["rows"])
    absl::StrAppend(&all, row[key].is_string() ? row[key].get<std::string>() : row[key].dump(),
                    " ");
  return all;
}

std::vector<nlohmann::json> Positions(const std::string& options) {
  std::vector<nlohmann::json> rows;
  const Ran ran = Shell("noughts positions --solved --format jsonl " + options);
  EXPECT_EQ(ran.exit, 0) << ran.err;
  for (const absl::string_view line : absl::StrSplit(ran.out, '\n', absl::SkipEmpty()))
    rows.push_back(nlohmann::json::parse(line));
  return rows;
}

TEST(Layouts, EachGivesTheSameBoard) {
  for (const auto& [options, text] : std::map<std::string, std::string>{
           {"relative", "[-1,-1,0, 0,0,1, 0,0,0]"},
           {"pettingzoo", "[[[0,1],[0,0],[0,0]], [[0,1],[0,0],[0,0]], [[0,0],[1,0],[0,0]]]"},
           {"openspiel", "[0,0,1,1,1,0,1,1,1, 0,0,0,0,0,1,0,0,0, 1,1,0,0,0,0,0,0,0]"},
           {"by-column", "..X..X.O."},
           {"bottom-up", ".../..O/XX."}}) {
    const std::string rest = absl::StrCat(" '", text, "' --format json --layout ", options);
    EXPECT_EQ(Shell("noughts analyze" + rest).Json()["board"], "XX./..O/...") << options;
    EXPECT_EQ(Shell("noughts check" + rest).Json()["boards"][0]["board"], "XX./..O/...") << options;
  }
}

TEST(Layouts, OpenSpielOrdersConnectFourDifferently) {
  const std::string game = "check --size 2x3 -k 3 --gravity --layout ";
  for (const auto& [layout, text] : std::map<std::string, std::string>{
           {"openspiel", "[1,1,0,0,0,0, 0,0,0,1,0,0, 0,0,1,0,1,1]"},
           {"openspiel-egocentric", "[1,1,0,0,0,0, 0,0,0,1,0,0, 0,0,1,0,1,1]"},
           {"pettingzoo", "[1,0,0,0,0,0, 0,1,0,1,0,0]"}})
    EXPECT_EQ(OfFile(game + layout, text)["boards"][0]["board"], "O../XX.") << layout;
}

TEST(Layouts, UnderGravityTheStonesTellTheOrder) {
  const nlohmann::json json =
      OfFile("check --size 3x4 -k 3 --gravity",
             "x,o,x,b,b,b,o,b,b,b,b,b\nx,b,b,o,x,b,b,b,b,b,b,b\nb,b,b,b,b,b,b,b,b,x,o,b\nx,o,x,b,b,"
             "b,b,b,b,b,b,b\nb,b,b,x,o,b,b,b,b,b,b,b\n");
  EXPECT_EQ(json["boards"][0]["board"], "X.../O.../X.O.");
  EXPECT_EQ(json["totals"]["unreachable"], 0);
}

TEST(Layouts, AFileThatLooksLikeOneNamesTheOption) {
  const Folder folder;
  folder.Write(
      "planes",
      R"({"obs": [[[0,1],[0,1],[0,0]], [[0,0],[0,0],[1,0]], [[0,0],[0,0],[0,0]]], "a": 2})");
  folder.Write("places", "h8i9j10\ng7g8h7\n");
  folder.Write("scores", R"({"board": "X........", "q": [0,0,0,0,1,0,0,0,0]})");
  ExpectRefused("noughts grade planes --move a", "--layout pettingzoo", folder);
  ExpectRefused("noughts check places", "--games", folder);
  ExpectRefused("noughts check places --games", "give --size", folder);
  ExpectRefused("noughts grade scores --move q", "--scores", folder);
  ExpectRefused("noughts grade scores --move q --scores q", "only one of", folder);
}

TEST(Scores, TheWorstOfTheTopLegalMovesIsGraded) {
  const nlohmann::json json =
      OfFile("grade --scores q", R"({"board": "X........", "q": [9,0,0,0,1,0,0,0,0]}
{"board": "X........", "q": [0,1,0,0,1,0,0,0,0]}
{"board": "X........", "q": [null,-2,-2,-2,-1e-3,-2,-2,-2,-2]}
{"board": "X........", "q": [0,1,0]}
)",
             1);
  EXPECT_EQ(FieldOfRows(json, "verdict"), "optimal draw_to_loss optimal unreadable ");
  EXPECT_EQ(FieldOfRows(json, "move"), "5 2 5 null ");
}

TEST(Scores, MayBeAsASpreadsheetWritesThem) {
  const std::string file =
      "board;v;a;b;c;d;e;f;g;h;i\n"
      "X........;0,0;0;0,25;0;0;0,5;0;0;0;0\n"
      "XO.X.....;−0,5;0;0;−2;0;−2;−2;−1,5;−2;−2\n"
      "XO.X.....;(1);0;0;1;0;0;0;0;0;0\n";
  const nlohmann::json json = OfFile("grade --scores a-i --value v --value-for mover", file, 1);
  EXPECT_THAT(FieldOfRows(json, "move"), StartsWith("5 7 "));
  EXPECT_EQ(FieldOfRows(json, "verdict"), "optimal optimal unreadable ");
  EXPECT_EQ(json["totals"]["values"], 2);
  EXPECT_EQ(json["totals"]["wrong_values"], 0);
}

TEST(Scores, ColumnsThatAreNumberedOutOfOrderMustBeListed) {
  const std::string file = "board,q4,q0,q1,q2,q3,q5,q6,q7,q8\nX........,0.5,0,0,0,0,0,0,0,0\n";
  const Folder folder;
  folder.Write("f", file);
  ExpectRefused("noughts grade f --scores 2-10", "--scores 3,4,5,6,2,7,8,9,10", folder);
  EXPECT_EQ(FieldOfRows(OfFile("grade --scores 3,4,5,6,2,7,8,9,10", file), "move"), "5 ");
}

TEST(Scores, AFileWhoseKeysAreBoardsNeedsNoOption) {
  for (const char* text :
       {R"({"X        ": [0,0,0,0,1,0,0,0,0], "XX  O    ": [0,0,0,1,0,0,0,0,0]})",
        R"({"X........": {"4": 0.5, "8": 0}, "XX..O....": {"2": 0, "3": 1}})"})
    EXPECT_EQ(FieldOfRows(OfFile("grade --base 0", text), "verdict"), "optimal draw_to_loss ")
        << text;
}

TEST(Values, AreHeldToTheTrueOnes) {
  const std::string file =
      "board,v\nXO.......,0.7\nXO.X.....,-1\n.........,draw\nXO.X.....,X wins\n";
  EXPECT_EQ(FieldOfRows(OfFile("grade --value v", file, 1), "value_right"),
            "true false true true ");
  EXPECT_EQ(OfFile("grade --value v --value-for mover", file)["totals"]["wrong_values"], 0);
  EXPECT_THAT(Shell("printf 'XO.X.....,-1\\n' | noughts grade - --value 2").err,
              HasSubstr("right with --value-for mover"));
}

TEST(After, TakesTheMoveBack) {
  const nlohmann::json json = OfFile("grade --move m --after --base 1",
                                     "board,m\nX...O....,5\nXO.......,2\nXO.......,1\n", 1);
  EXPECT_EQ(FieldOfRows(json, "verdict"), "optimal draw_to_loss illegal ");
}

TEST(Records, ASpreadsheetsErrorIsNoComment) {
  for (const auto& [options, text] :
       {std::pair("check --games --game connect4", "moves,score\n4455,1\n#DIV/0!,1\n443,0\n"),
        {"check", "board,note\nX........,a\n#N/A,b\nXO.......,c\n"}}) {
    const nlohmann::json totals = OfFile(options, text, 1)["totals"];
    EXPECT_EQ(totals["boards"], 2) << text;
    EXPECT_EQ(totals["unreadable"], 1) << text;
  }
}

TEST(Records, EachFormGivesTheSameGame) {
  const std::string board = "....../....../....../..O.../.XX.../......";
  for (const auto& [options, text] : std::map<std::string, std::string>{
           {"",
            "Piskvorky 6x6, 11:11, 0\r\n2,5,10\r\n3,4,0\r\n3,5,7\r\none.exe\r\ntwo.exe\r\n0\r\n"},
           {" ", "(;GM[4]SZ[6]C[a \\] (;W[aa\\])];B[be];W[cd](;B[ce])(;B[ff]))"},
           {"--games --size 6", "b2 c3 c2\n"},
           {"  ", "(;GM[4]SZ[6]AB[be]AW[cd][aa]AE[aa];B[ce])"},
           {"   ", "(;GM[4]SZ[6]AB[be:ce]AW[cd])"},
           {"--size 6",
            "[Event \"a\"]\n[Result \"*\"]\n\n1. b2 {a3\nis worse} c3! (1... a1 2. a2)\n2. c2 *\n"},
           {"--size 6 --games", "B2C3C2\n"}})
    EXPECT_EQ(OfFile("check " + options, text)["boards"][0]["board"], board) << text;
}

TEST(Records, GomocupsRecCountsFromZero) {
  const nlohmann::json board =
      OfFile("check", "one.exe\r\ntwo.exe\r\n3,0,10\r\n0,1,0\r\n-1\r\n")["boards"][0];
  EXPECT_THAT(board["board"].get<std::string>(), StartsWith("...X................/O..."));
  EXPECT_EQ(board["ply"], 2);
}

TEST(Records, NameTheirRule) {
  const auto six = [](const char* rule) {
    return absl::StrCat("(;SZ[9]RU[", rule,
                        "];B[aa];W[ac];B[ba];W[cc];B[ca];W[ec];B[ea];W[gc];B[fa];W[ic];B[da])");
  };
  EXPECT_EQ(OfFile("check", six("Standard"))["totals"]["in_progress"], 1);
  EXPECT_EQ(OfFile("check", six("1") + six("0"))["totals"]["x_wins"], 1);
  EXPECT_EQ(OfFile("check -k 5", six("Renju"))["totals"]["x_wins"], 1);
  const Folder folder;
  folder.Write("f", six("Renju"));
  ExpectRefused("noughts check f", "its rule is 'Renju'", folder);
}

TEST(Records, AreHeldToTheirResults) {
  const std::string moves = ";B[aa];W[ab];B[ba];W[bb];B[ca])";
  // The last game was resigned.
  const nlohmann::json json = OfFile(
      "check", "(;SZ[3]RE[B+R]" + moves + "\n(;SZ[3]RE[W+]" + moves + "\n(;SZ[3]RE[W+R];B[aa])", 1);
  EXPECT_EQ(json["totals"]["wrong_labels"], 1);
  EXPECT_EQ(json["problems"][0]["line"], 2);
  EXPECT_EQ(OfFile("check", "[Result \"0-1\"]\n1. a3 a2 2. b3 b2 3. c3 0-1\n",
                   1)["totals"]["wrong_labels"],
            1);
}

TEST(Records, OnlyTheMovesAfterASetUpAreGraded) {
  EXPECT_EQ(FieldOfRows(OfFile("grade", "(;SZ[3]AB[aa];W[bb];B[cc])"), "ply"), "1 2 ");
  const nlohmann::json handicap = OfFile("check", "(;SZ[3]AB[aa][ba];W[bb];B[ca])")["boards"][0];
  EXPECT_EQ(handicap["board"], "XXX/.O./...");
  EXPECT_EQ(handicap["reachable"], false);
}

TEST(Records, WhatIsNoGameIsReported) {
  for (const char* text :
       {"(;GM[4]SZ[6];B[aa])(;GM[1]SZ[6];B[aa])", "(;SZ[6];B[aa])(;SZ[6];B[aa];B[bb])",
        "(;SZ[6];B[aa])(;SZ[6]AB[cc];W[aa];AB[dd])", "(;SZ[6];B[aa])(;SZ[6];B[aa]",
        "(;SZ[6];B[aa]);W[bb]"}) {
    const nlohmann::json totals = OfFile("check", text, 1)["totals"];
    EXPECT_EQ(totals["boards"], 1) << text;
    EXPECT_EQ(totals["unreadable"], 1) << text;
  }
}

TEST(Games, EveryMoveIsGradedAndTheLastMistakeMarked) {
  const nlohmann::json json = OfFile("grade --games", "1 2 3 9 7 4 5\n5 1\n");
  EXPECT_EQ(
      FieldOfRows(json, "verdict"),
      "optimal draw_to_loss win_to_draw draw_to_loss optimal optimal optimal optimal optimal ");
  EXPECT_EQ(FieldOfRows(json, "thrown_away"),
            "false false false true false false false false false ");
  EXPECT_EQ(json["totals"]["games"], 2);
}

TEST(Games, PublicConnectFourSets) {
  const std::string folder = SharedFolder() + "/public/connect4/";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no " << folder;
  for (const auto& [rows, arguments, key] :
       {std::tuple(1000, "end-easy | noughts grade - --games --value 2 --value-for mover",
                   "values"),
        std::tuple(3, "uci-connect-4.data | noughts grade - --value 43", "values"),
        std::tuple(5, "kaggle-moves.jsonl | noughts grade - --symbols 1,2,0 --scores 'move score'",
                   "optimal")}) {
    const Ran ran = Shell(
        absl::StrCat("head -", rows, " ", folder, arguments, " --game connect4 --format json"));
    EXPECT_EQ(ran.exit, 0) << ran.err;
    EXPECT_EQ(ran.Json()["totals"][key], rows);
  }
}

TEST(TestSets, FiltersKeepJustWhatTheyName) {
  std::set<std::string> wanted;
  for (const nlohmann::json& row : Positions("")) {
    if (row["ply"] >= 2 && row["ply"] <= 5 && row["value"] == "X wins" &&
        row["plies_to_end"] >= 3 && row["plies_to_end"] <= 4 && row["best_moves"].size() == 1)
      wanted.insert(row["board"]);
  }
  const std::string filters = "--ply 2..5 --value x-wins --plies-to-end 3..4 --only-move";
  ASSERT_GT(wanted.size(), 20);
  for (const char* sample : {"", " --sample 100000", " --per-ply 100000"}) {
    std::set<std::string> found;
    for (const nlohmann::json& row : Positions(filters + sample)) found.insert(row["board"]);
    EXPECT_EQ(found, wanted) << sample;
  }
  ExpectRefused("noughts positions --ply 5..2", "such as 0..9");
  ExpectRefused("noughts positions --random-games", "goes with --sample");
}

TEST(TestSets, SamplesAreEvenAcrossPlies) {
  for (const char* options : {"--size 4 -k 3", "--game connect4 --random-games --ply 24..27"}) {
    std::map<int, int> plies;
    const std::string all =
        absl::StrCat("--ply 4..7 ", options, " --per-ply 5 --status in-progress");
    for (const nlohmann::json& row : Positions(all)) ++plies[row["ply"]];
    EXPECT_THAT(plies, AllOf(testing::SizeIs(4), testing::Each(testing::Pair(testing::_, 5))));
    EXPECT_EQ(Positions(all), Positions(all));
  }
  EXPECT_THAT(Shell("noughts positions --sample 1 --random-games").err,
              HasSubstr("not a uniform sample"));
}

TEST(TestSets, ARangeOfPliesIsSampledUniformly) {
  // On 5x5, ply 5 has 531,300 positions and ply 4 has 75,900: one in eight.
  const Ran ran =
      Shell("noughts positions --size 5 -k 4 --ply 4..5 --sample 4000 | grep -c 'ply 4'");
  EXPECT_NEAR(std::stoi(ran.out), 500, 80);
}

TEST(Grades, OnlyAMoveThatMattersCounts) {
  // In the second row O has lost.
  const std::string rows = R"(printf 'board,move\nXX.OO....,3\nXO..X....,3\nX........,2\n')";
  const nlohmann::json totals =
      Shell(rows + " | noughts grade - --move move --format json").Json()["totals"];
  EXPECT_EQ(totals["critical"], 2);
  EXPECT_EQ(totals["critical_optimal"], 1);
  EXPECT_EQ(totals["already_lost"], 1);
  EXPECT_THAT(Shell(rows + " | noughts grade - --move move").out,
              HasSubstr("Where the move matters, 1 of 2 moves are optimal (50.0%)"));
}

TEST(Grades, UnsettledMovesLeaveNoShare) {
  const Ran ran = Shell(
      "echo h8 a1 h9 a3 h10 a5 h11 a7 h12 | noughts grade - --games --game gomoku --time-limit "
      "0.01");
  EXPECT_THAT(ran.out, AllOf(HasSubstr("so there is no score"), Not(HasSubstr("%"))));
  EXPECT_THAT(Shell("echo h8 h9 | noughts grade - --games --game gomoku --time-limit 0.01").out,
              AllOf(HasSubstr("Not settled: 2 of 2 moves"), Not(HasSubstr("By ply"))));
}

TEST(Grades, ALostPositionListsNoBestMoves) {
  EXPECT_THAT(Shell("printf 'XO..X....\\nX........\\n' | noughts analyze -").out,
              AllOf(HasSubstr("X wins  plies to end 4\n"), HasSubstr("best moves 5\n")));
}

}  // namespace
}  // namespace noughts::test
