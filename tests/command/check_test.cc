#include <filesystem>
#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/shell.h"

namespace noughts::test {
namespace {

Ran CheckFile(const std::string& text, const std::string& options = "") {
  const Folder folder;
  folder.Write("in.csv", text);
  return Shell("noughts check in.csv " + options, folder);
}

std::string WrongLabels(const std::string& text, const std::string& options = "") {
  const nlohmann::json json = CheckFile(text, "--summary --format json " + options).Json();
  if (json["inputs"][0]["labels"].is_null()) return "no labels";
  std::string lines;
  for (const auto& problem : json["problems"]) {
    if (problem["problem"] == "wrong label") absl::StrAppend(&lines, problem["line"].dump(), " ");
  }
  return lines;
}

TEST(Check, GivesStatusLinesAndReachability) {
  const Ran ran = Shell("noughts check XXX/XOO/XOO --format json");
  EXPECT_EQ(ran.exit, 0);
  EXPECT_EQ(ran.Json()["boards"][0], nlohmann::json::parse(R"({
    "line": 1, "board": "XXX/XOO/XOO", "status": "X wins", "reachable": true, "defects": [],
    "lines": [{"player": "X", "name": "row 1"}, {"player": "X", "name": "column 1"}]})"));
  EXPECT_EQ(Shell("noughts check XXX/OO./... --misere --format json").Json()["totals"]["o_wins"],
            1);
}

TEST(Check, DrawsAFewBoardsWithTheirLines) {
  EXPECT_EQ(Shell("noughts check XXX/OO./O..").out,
            "XXX/OO./O..\n"
            "  [X][X][X]  X wins\n"
            "   O  O  .   X has row 1\n"
            "   O  .  .   unreachable: play went on after a win\n"
            "\nGame: 3x3, k=3\n");
}

TEST(Check, SaysWhyNoGameReachesABoard) {
  const std::string boards =
      "noughts check XX....... --O------ XXXOOO... XXX.OO.O. 'XXX./OO.O/XXX./.OO.' -k 3 --format "
      "json";
  const Ran ran = Shell(boards);
  std::string defects;
  const nlohmann::json json = ran.Json();
  for (const auto& board : json["boards"]) defects += board["defects"].dump();
  EXPECT_EQ(defects,
            R"(["too many X"]["too many O"]["both have a line"]["play went on after a win"])"
            R"(["lines that no single move completes"])");
  EXPECT_EQ(ran.exit, 0);
  EXPECT_EQ(Shell(boards + " --strict").exit, 1);
  EXPECT_EQ(Shell("noughts check O........ --strict --first either").exit, 0);
}

TEST(Check, ExactlyTheCensussBoardsAreReachable) {
  std::string text;
  ForEachBoard(Game(), [&](const Board& board) { text += board.ToString() + "\n"; });
  const nlohmann::json totals = CheckFile(text, "--summary --format json").Json()["totals"];
  EXPECT_EQ(totals["boards"], 19683);
  EXPECT_EQ(totals["unreachable"], 19683 - 5478);
  EXPECT_THAT(CheckFile(text).out, HasSubstr("Not listed: 14,105 more unreachable boards"));
}

TEST(Check, ReadsEachKindOfLabel) {
  const auto file = [](const char* name, const char* x, const char* o, const char* draw,
                       const char* on) {
    std::string text = absl::StrCat("board,", name, "\n");
    for (int i = 0; i < 3; ++i) {
      absl::StrAppend(&text, "XXXOO....,", x, "\nOOOXX.X..,", o, "\nXOXXOOOXX,", draw,
                      "\nX........,", on, "\n");
    }
    return absl::StrCat(text, "X........,", x, "\n");
  };
  for (const std::string& text :
       {file("status", "X wins", "O wins", "draw", "in progress"),
        file("who", "x", "o", "tie", "-"),
        file("class", "positive", "negative", "negative", "negative"),
        file("y", "1", "-1", "0", "0"), file("winner", "1", "2", "3", "0"),
        file("result", "win", "loss", "draw", "ongoing"),
        file("expected", "win", "win", "draw", "ongoing"), file("c10", "1", "1", "0", "0"),
        file("game_over", "True", "True", "True", "False")}) {
    EXPECT_EQ(WrongLabels(text), "14 ") << text;
  }
}

TEST(Check, SaysHowItReadTheFileAndItsLabels) {
  const Ran ran = CheckFile("board,class\nXXXOO....,true\nOOOXX.X..,true\nX........,false\n");
  EXPECT_EQ(ran.exit, 1);
  EXPECT_THAT(ran.err, AllOf(HasSubstr("in.csv: read as comma-separated; 3x3 boards in column 1"),
                             HasSubstr("labels in column 2 ('class'): 'true' is X wins")));
  EXPECT_THAT(ran.out, HasSubstr("3  wrong label  OOO/XX./X.. is labelled 'true'"));
}

TEST(Check, LeavesColumnsThatAreNotTheStatus) {
  EXPECT_EQ(WrongLabels("board,player,move\nXXXOO....,X,1\nX........,O,5\n"), "no labels");
  const std::string later = "board,result\nX........,draw\nXO.......,X\n";
  EXPECT_EQ(WrongLabels(later), "");
  EXPECT_THAT(CheckFile(later).err, AllOf(HasSubstr("is not checked"), Not(HasSubstr("--label"))));
  EXPECT_EQ(WrongLabels(later, "--label Result"), "2 3 ");
  EXPECT_THAT(CheckFile(later, "--label class").err,
              HasSubstr("not one of its 2 columns: 'board', 'result'"));
}

TEST(Check, LearnsWhatLabelsMeanPastTheSample) {
  std::string text = "board,label\n";
  for (int i = 0; i < 100'000; ++i) text += "X........,0\n";
  for (int i = 0; i < 100; ++i) text += "XXXOO....,1\nOOOXX.X..,2\n";
  EXPECT_EQ(WrongLabels(text), "");
}

TEST(Check, NamesTheFirstIllegalMove) {
  const Ran ran = CheckFile("1 2 1 1\n1 4 2 5 3 6\n0\n5 10\n1 2\n", "--games");
  EXPECT_EQ(ran.exit, 1);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("1  illegal move  move 3, at 1: it is taken"),
                             HasSubstr("2  illegal move  move 6, at 6: the game is over"),
                             HasSubstr("3  illegal move  move 1, at 0: it is off the board"),
                             HasSubstr("4  illegal move  move 2, at 10: it is off the board")));
}

TEST(Check, AnUnknownWordIsNotAWrongLabel) {
  const std::string text = "board,result\nXXXOO....,X\nOOOXX.X..,O\nX........,adjourned\n";
  const Ran ran = CheckFile(text, "--label result --format json");
  const nlohmann::json json = ran.Json();
  EXPECT_EQ(ran.exit, 0);
  EXPECT_EQ(json["totals"]["wrong_labels"], 0);
  EXPECT_EQ(json["totals"]["unknown_labels"], 1);
  EXPECT_EQ(json["problems"][0]["line"], 4);
  EXPECT_TRUE(json["boards"][2]["label_right"].is_null());
  EXPECT_THAT(CheckFile("board,who\nX........,Ann\n", "--label who").err,
              HasSubstr("none of the labels in column 2"));
}

TEST(Check, UsersTextStaysText) {
  const std::string text = "board,label\nXXXOO....,X\nX........,=cmd|\x1b[2J<b>\u009b\x7f\xff\n";
  EXPECT_THAT(CheckFile(text, "--label 2 --format csv").out, HasSubstr(",'=cmd"));
  EXPECT_THAT(CheckFile(text, "--label 2").out, HasSubstr("\\x1b"));
  EXPECT_THAT(CheckFile(text, "--label 2 --format markdown").out, HasSubstr("\\<b\\>"));
  for (const std::string format : {"text", "markdown", "csv", "json"}) {
    const Folder folder;
    folder.Write("in\xe9\x1b.csv", text);
    const Ran ran =
        Shell("noughts check in* --label 2 --format " + format + " 2>&1 | iconv -f UTF-8 -t UTF-8",
              folder);
    EXPECT_EQ(ran.exit, 0) << format;
    EXPECT_THAT(ran.out, AllOf(HasSubstr("=cmd"), Not(HasSubstr("\x1b")), Not(HasSubstr("\x7f")),
                               Not(HasSubstr("\u009b"))))
        << format;
  }
}

TEST(Check, RefusesWhatIsNeitherFileNorBoard) {
  ExpectRefused("noughts check", "give a board");
  ExpectRefused("noughts check X........ missing.csv", "'missing.csv' is not a file");
  ExpectRefused("noughts check XO.XO.X.", "8 cells");
  ExpectRefused("mkdir d; noughts check d", "folder");
  ExpectRefused("noughts check X........ -k 4", "k");
}

TEST(Check, StopsWhenItsReaderDoes) {
  EXPECT_EQ(Shell("yes X........ | noughts check - --format csv | head -n 2 | wc -l").out, "2\n");
}

// The files are other people's, and so are not in the project.
TEST(Check, PublicDataSets) {
  const std::filesystem::path folder = SharedFolder() + "/public";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no " << folder;
  const auto totals = [&](const std::string& arguments) {
    const nlohmann::json json =
        Shell("cd " + folder.string() + "; " + arguments + " --summary --format json").Json();
    std::string text;
    for (const char* key : {"x_wins", "o_wins", "draws", "in_progress", "unreachable",
                            "wrong_labels", "illegal", "unreadable"}) {
      absl::StrAppend(&text, text.empty() ? "" : " ", json["totals"][key].dump());
    }
    return text;
  };
  for (const std::string name :
       {"tic-tac-toe.data", "uci-datahub.csv", "uci-weka.arff", "tictac_final.txt"}) {
    EXPECT_EQ(totals("noughts check " + name), "626 316 16 0 0 0 0 0");
  }
  EXPECT_EQ(totals("noughts check uci-v1-v10.csv"), "626 316 16 4 0 4 0 0");
  EXPECT_EQ(totals("noughts check boards-9char.csv"), "0 0 0 10020 0 0 0 0");
  EXPECT_EQ(totals("noughts check exercism-canonical-data.json"), "12 9 2 5 8 0 0 0");
  EXPECT_EQ(totals("noughts check tictactoemoves.csv --symbols 1,0,-1"), "626 316 16 4520 0 0 0 0");
  EXPECT_EQ(totals("noughts check move-lists.csv --games --base 0"), "12 0 0 2410 0 0 14 0");
  const std::string moves = "sed -n 's/^action: //p' open_spiel-mnk.txt | head -n ";
  const std::string replay = " | noughts check - --games --base 0 --size 15";
  EXPECT_EQ(totals(moves + "108" + replay), "0 0 0 1 0 0 0 0");
  EXPECT_EQ(totals(moves + "109" + replay), "1 0 0 0 0 0 0 0");
}

}  // namespace
}  // namespace noughts::test
