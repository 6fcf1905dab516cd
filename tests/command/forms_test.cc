// `noughts check` on files as people write them.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "tests/support/shell.h"

namespace noughts::test {
namespace {

// The boards that it reads, and "!N" for each unreadable line N; or else its error.
std::string Read(const std::string& text, const std::string& options = "") {
  const Folder folder;
  folder.Write("in", text);
  const Ran ran = Shell("noughts check in --format json " + options, folder);
  if (ran.exit == 2) return ran.err;
  const nlohmann::json json = ran.Json();
  std::vector<std::string> items;
  for (const auto& board : json["boards"]) items.push_back(board["board"]);
  for (const auto& problem : json["problems"]) {
    if (problem["problem"] == "unreadable") items.push_back("!" + problem["line"].dump());
  }
  return absl::StrJoin(items, " ");
}

std::string Utf16(const std::string& ascii, bool little) {
  std::string wide;
  for (const char c : ascii) wide += little ? std::string{c, '\0'} : std::string{'\0', c};
  return wide;
}

TEST(Forms, OneBoard) {
  for (const char* text : {
           "XO.XO.X..",
           "xo_xo_x__\n",
           "XO XO X  \n",
           "X0-X0-X--",
           "XO3XO6X89",
           "XO2XO5X78",
           "XO0XO0X00",
           "XO./XO./X..",
           "XO.|XO.|X..",
           "XO. XO. X..",
           "XO.,XO.,X..",
           "XO.;XO.;X..",
           "XO /XO /X  ",
           "X,O,,X,O,,X,,",
           "x, o, b, x, o, b, x, b, b",
           "X O . X O . X . .",
           "|X|O| |X|O| |X| | |",
           "X,O,./X,O,./X,.,.",
           "1 -1 0 1 -1 0 1 0 0",
           "120120100",
           "XO.\nXO.\nX..",
           "XO \nXO \nX  \n",
           "XO\nXO\nX\n",
           "  X O .\n  X O .\n  X . .\n",
           "X,O,\nX,O,\nX,,\n",
           "X\tO\t\nX\tO\t\nX\t\t\n",
           "X|O| \n-+-+-\nX|O| \n-+-+-\nX| | \n",
           "X | O |\n---------\nX | O |\n---------\nX |   |\n",
           " X | O | 3 \n---|---|---\n X | O | 6 \n---|---|---\n X | 8 | 9 \n",
           "X|O|.\n-|-|-\nX|O|.\n-|-|-\nX|.|.\n",
           "_X_|_O_|___\n_X_|_O_|___\n X |   |   \n",
           "┌─┬─┬─┐\n│X│O│ │\n├─┼─┼─┤\n│X│O│ │\n├─┼─┼─┤\n│X│ │ │\n└─┴─┴─┘\n",
           "---------\n| X O _ |\n| X O _ |\n| X _ _ |\n---------\n",
           "  a b c\n3 X O .\n2 X O .\n1 X . .\n",
           "  0 1 2\n0 X O .\n1 X O .\n2 X . .\n",
           "❌⭕⬜\n❌⭕⬜\n❌⬜⬜\n",
           R"([["X","O",""],["X","O",""],["X","",""]])",
           "['X', 'O', None, 'X', 'O', None, 'X', None, None]",
           "(('X','O',3),('X','O',6),('X',8,9))",
           R"(["XO ", "XO ", "X  "])",
           "[[1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 0.0, 0.0]]",
           "['X', 'O', ' ']\n['X', 'O', ' ']\n['X', ' ', ' ']\n",
           "board = [\n  ['X', 'O', ''],  # top\n  ['X', 'O', ''],\n  ['X', '', ''],\n]\n",
           "[np.int64(1), np.int64(-1), 0, 1, -1, 0, np.int8(1), 0, np.float64(0.0)]",
           "array([[ 1, -1,  0],\n       [ 1, -1,  0],\n       [ 1,  0,  0]])",
           R"({"board": "XO.\nXO.\nX.."})",
           R"({"game": {"id": 7, "state": {"cells": "XO.XO.X.."}}})",
           R"({"XO.XO.X..": 5})",
           "\xEF\xBB\xBFXO.XO.X..  # a remark\r\n",
       }) {
    EXPECT_EQ(Read(text), "XO./XO./X..") << text;
  }
}

TEST(Forms, SeveralBoards) {
  for (
      const char* text : {
          "X........\n\n# next\nXO..X....\n",
          "X........\rXO..X....\r",
          "```text\nX........\nXO..X....\n```\n",
          "```json\n[\"X........\",\n \"XO..X....\"]\n```\n",
          "1e0,0,0,0,0,0,0,0,0\n1E+00,−1,0,0,1.0e0,0,0,0,0\n",
          "X..\n...\n...\nXO.\n.X.\n...\n",
          "Game 1\nX..\n...\n...\n\nGame 2:\nXO.\n.X.\n...\n",
          "1.\nX..\n...\n...\n\n2.\nXO.\n.X.\n...\n",
          "X..\n...\n...\n-----\nXO.\n.X.\n...\n",
          "X  \n   \n   \n\nXO \n X \n   \n",
          "My boards\n\nid,board,note\n1,X........,\"a, \"\"b\"\"\"\n2,XO..X....,\"two\nlines\"\n",
          "1, X        , 5\n2, XO  X    , 9\n",
          "1. X........\n2. XO..X....\n",
          "sep=;\nBoards;;;;;;;;;\na;b;c;d;e;f;g;h;i;who\nx;;;;;;;;;o\n;;;;;;;;;\nx;o;;;x;;;;;o\n",
          ",0,1,2,3,4,5,6,7,8\n0,1,0,0,0,0,0,0,0,0\n1,1,-1,0,0,1,0,0,0,0\n",
          "1,2,3,4,5,6,7,8,9\nx,b,b,b,b,b,b,b,b\nx,o,b,b,x,b,b,b,b\n",
          "turn,a,b,c,d,e,f,g,h,i\n-1,1,0,0,0,0,0,0,0,0\n-1,1,-1,0,0,1,0,0,0,0\n",
          "x,b,b,b,b,b,b,b,b,\nx,o,b,b,x,b,b,b,b,\n",
          "r1,r2,r3\nX..,...,...\nXO.,.X.,...\n",
          "board,n\nX........,1\nboard,n\nXO..X....,2\n",
          "X........ in progress\nXO..X.... draw\n",
          "| board | n |\n|---|---|\n| X../.../... | 1 |\n| XO./.X./... | 2 |\n",
          "n,state\n1,\"[1, 0, 0, 0, 0, 0, 0, 0, 0]\"\n2,[1 -1 0 0 1 0 0 0 0]\n",
          R"(["X........", "XO..X...."])",
          "[[1,0,0,0,0,0,0,0,0],\n [1,-1,0,0,1,0,0,0,0]]",
          R"([["X........", "ongoing"], ["XO..X....", "ongoing"]])",
          R"({"name": "two", "boards": [["X..","...","..."], ["XO.",".X.","..."]]})",
          "{\"s\": \"X........\"}\n\n{\"n\": 1, \"s\": \"XO..X....\"}\n",
          R"([{"a":"x","b":"b","c":"b","d":"b","e":"b","f":"b","g":"b","h":"b","i":"b","class":false},
               {"a":"x","b":"o","c":"b","d":"b","e":"x","f":"b","g":"b","h":"b","i":"b","class":false}])",
      }) {
    EXPECT_EQ(Read(text), "X../.../... XO./.X./...") << text;
  }
}

TEST(Forms, Utf16WithAndWithoutAMark) {
  const std::string text = "board\tn\r\nX........\t1\r\n";
  EXPECT_EQ(Read("\xFF\xFE" + Utf16(text, true)), "X../.../...");
  EXPECT_EQ(Read("\xFE\xFF" + Utf16(text, false)), "X../.../...");
  EXPECT_THAT(Read(Utf16(text, true)), HasSubstr("--encoding utf-16le"));
  EXPECT_EQ(Read(Utf16(text, true), "--encoding utf-16le"), "X../.../...");
}

TEST(Forms, ColumnNumbersAndBarsAreNoCells) {
  const std::string plain = ". . . . .\n. . . . .\n. . O . .\n. X X . .\n";
  const std::string barred = "| | | | | |\n| | | | | |\n| | |O| | |\n| |X|X| | |\n";
  for (const std::string& grid :
       {"0 1 2 3 4\n" + plain, plain + "1 2 3 4 5\n", plain + "---------\n1 2 3 4 5\n", barred,
        " 1 2 3 4 5\n" + barred, barred + "|a|b|c|d|e|\n",
        std::string("12345\n.....\n.....\n..O..\n.XX..\n"),
        std::string("  a b c d e\n4 . . . . .\n3 . . . . .\n2 . . O . .\n1 . X X . .\n")}) {
    EXPECT_EQ(Read(grid, "-k 4"), "...../...../..O../.XX..") << grid;
    EXPECT_EQ(Read(absl::StrCat(grid, "\n", grid), "-k 4 --size 4x5"),
              "...../...../..O../.XX.. ...../...../..O../.XX..")
        << grid;
  }
  for (const std::string row :
       {"| | | | | | | |\n", "| | | | | | | | |\n", "| | | | | | | | | | |\n"})
    EXPECT_THAT(Read(absl::StrCat(row, row, row, row, "|X", row.substr(2)), "-k 4"),
                testing::MatchesRegex("(\\.{7,10}/){4}X\\.+"));
  EXPECT_EQ(Read("1 2 3 4\n5 X 7 8\n9 10 O 12\n13 14 15 16\n"), "..../.X../..O./....");
  EXPECT_EQ(Read(R"({"X|O| | | | | | | |": 1})"), "XO./.../...");
}

TEST(Forms, ARowOfUnknownStonesIsNoCaption) {
  EXPECT_EQ(Read(".....\n.....\n..X..\n\n.....\n.....\nRYRYR\n", "-k 3"), "...../...../..X.. !5");
}

TEST(Forms, NineCellsAreABoardUnlessTheSizeSaysOtherwise) {
  std::string text;
  for (int i = 0; i < 9; ++i) text += i == 0 ? "X........\n" : ".........\n";
  EXPECT_THAT(Read(text), StartsWith("X../.../... .../.../... "));
  EXPECT_THAT(Read(text, "--size 9"), StartsWith("X......../........./"));
  EXPECT_EQ(Read("XO..X.......\n", "--size 3x4"), "XO../X.../....");
  EXPECT_THAT(Read("XO..X.......\nXO..X.......\n"), HasSubstr("--size"));
  EXPECT_THAT(Read("x,o,b,b,x,b,b,b,b,b,b,b\n"), HasSubstr("12 cells"));
}

TEST(Forms, AnEmptyBoardOfSpacesOrOfNothingIsKept) {
  EXPECT_EQ(Read("         \nX        \n         \n"), ".../.../... X../.../... .../.../...");
  EXPECT_EQ(Read(",,,,,,,,\nX,,,,,,,,\n"), ".../.../... X../.../...");
  EXPECT_EQ(Read("x,b,b,b,b,b,b,b,b\n,,,,,,,,\n"), "X../.../...");
}

TEST(Forms, AnUnreadableRowCostsOnlyItself) {
  const std::string good = "X../.../... X../.../... ";
  EXPECT_EQ(Read("X........\nX.......\nhello\nX........\n"), good + "!2 !3");
  EXPECT_EQ(Read("XQ.......\nX........\nX........\n"), good + "!1");
  EXPECT_EQ(Read("X........,a\n\"X........,b\nX........,c\n"), good + "!2");
  EXPECT_EQ(Read("X..\n...\n...\n\nX..\n...\n\nX..\n.Q.\n...\n\nX..\n...\n...\n"), good + "!5 !8");
  EXPECT_EQ(Read("{\"board\": \"X........\"}\n{\"board\": \"X...\n{\"n\": 1}\n{\"board\": "
                 "\"X........\"}\n"),
            good + "!2 !3");
  EXPECT_EQ(
      Read("x,b,b,b,b,b,b,b,b,-\nx,b,b,b,b,b,b,b,-\nx,b,b,b,b,b,b,b,b,b,-\nx,b,b,b,b,b,b,b,b,-\n",
           "--label 10"),
      good + "!2 !3");
}

TEST(Forms, ATieBetweenReadingsIsRefusedWithTheOptionsThatSettleIt) {
  EXPECT_THAT(Read("120000000\n"),
              AllOf(HasSubstr("--symbols 1,2,0"), HasSubstr("--symbols 2,1,0")));
  EXPECT_EQ(Read("120000000\n", "--symbols 2,1,0"), "OX./.../...");
  const std::string pair = "{\"before\": \"X........\", \"after\": \"XO.......\"}\n";
  const std::string two = pair + pair;
  EXPECT_THAT(Read(two), AllOf(HasSubstr("--board 'before'"), HasSubstr("--board 'after'")));
  EXPECT_EQ(Read(two, "--board after"), "XO./.../... XO./.../...");
  const std::string wide = "0,0,0,0,1,0,0,0,0,0\n";
  EXPECT_THAT(Read(wide), AllOf(HasSubstr("--board 1-9"), HasSubstr("--board 2-10")));
  EXPECT_EQ(Read(wide, "--board 2-10"), ".../X../...");
  EXPECT_EQ(Read(wide, "--label 10"), ".../.X./...");
}

TEST(Forms, AnImpossibleBoardIsNotExplainedAway) {
  EXPECT_EQ(Read("-1,0,0,0,0,0,0,0,0\n"), "O../.../...");
}

TEST(Forms, SymbolsOfTheUsersOwn) {
  EXPECT_EQ(Read("#@~~~~~~~\n", "--symbols '#,@,~'"), "XO./.../...");
  EXPECT_EQ(Read("red,blue,,,,,,,\n", "--symbols Red,Blue,"), "XO./.../...");
  EXPECT_EQ(Read("1,0,-1,-1,-1,-1,-1,-1,-1\n", "--symbols 1,0,-1"), "XO./.../...");
  ExpectRefused("noughts check X........ --symbols 1,1,0", "three different");
}

TEST(Forms, WhatIsNoTextIsRefusedByName) {
  EXPECT_THAT(Read("PK\3\4abc"), HasSubstr("in: it is a zip archive or a workbook"));
  EXPECT_THAT(Read("\x1F\x8B\x08"), HasSubstr("gzip"));
  EXPECT_THAT(Read(std::string(100, '\0')), HasSubstr("binary"));
  EXPECT_THAT(Read("\n\n"), HasSubstr("no board"));
  EXPECT_THAT(Read("1,1,1,1-,1-,0,0,0,0,1\n1-,1-,1-,1,1,0,1,0,0,1-\n"), HasSubstr("no board"));
  EXPECT_THAT(Read("{\n\"boards\": [\n\"X........\",\n"),
              HasSubstr("line 4: this is not valid JSON"));
}

TEST(Forms, LimitsAreRefusedAtOnce) {
  EXPECT_THAT(Read(std::string(100'000, '[')), HasSubstr("deeper than the limit of 64"));
  ExpectRefused("yes X | tr -d '\\n' | noughts check -", "line 1: it is longer than the limit");
  ExpectRefused(R"((echo '{'; echo -n '"a": "'; yes | tr -d '\n') | noughts check -)", "limit");
}

TEST(Forms, OurOwnOutput) {
  for (const char* command :
       {"positions", "positions --format csv", "positions --format jsonl",
        "positions | noughts check - --format json", "positions | noughts check - --format csv"}) {
    const Ran ran =
        Shell(std::string("noughts ") + command + " | noughts check - --summary --format json");
    EXPECT_EQ(ran.Json()["totals"].dump(),
              R"({"boards":5478,"both":0,"draws":16,"illegal":0,"in_progress":4520,"o_wins":316,)"
              R"("unreachable":0,"unreadable":0,"wrong_labels":0,"x_wins":626})")
        << command;
  }
}

TEST(Forms, Games) {
  for (const char* text : {
           "1 4 2 5 3\n5\n",
           "1,4,2,5,3\n5\n",
           "14253\n5\n",
           "1-4-2-5-3\n5\n",
           "[1, 4, 2, 5, 3]\n[5]\n",
           "m1,m2,m3,m4,m5,result\n1,4,2,5,3,X\n5,?,?,?,?,none\n",
           "1,4,2,5,3,X\n5,none\n",
           "game,moves\n17,1 4 2 5 3\n18,5\n",
           "id;move 1;move 2;move 3;move 4;move 5\n1;1;4;2;5;3\n2;5;;;;\n",
           "[[1, 4, 2, 5, 3], [5]]",
           "{\"id\": 100, \"moves\": [1, 4, 2, 5, 3]}\n{\"id\": 101, \"moves\": [5]}\n",
           "(0,0) (1,0) (0,1) (1,1) (0,2)\n(1,1)\n",
           "0,0 1,0 0,1 1,1 0,2\n1,1\n",
           "1. 1 4 2. 2 5 3. 3\n1. 5\n",
           "1. a3 a2\n2. b3 b2\n3. c3 1-0\n\n1.b2\n",
           "id,moves\n7,1. a3 a2 2. b3 b2 3. c3\n8,1. b2\n",
           "[1. 4. 2. 5. 3.]\n[5.]\n",
       }) {
    EXPECT_EQ(Read(text, "--games"), "XXX/OO./... .../.X./...") << text;
  }
  EXPECT_EQ(Read("0\n3\n1\n4\n2\n", "--games --base 0"), "XXX/OO./...");
  EXPECT_EQ(Read("1 2\n", "--games --first o"), "OX./.../...");
  EXPECT_EQ(Read("1,2\n1,x,3\n1,2\n", "--games"), "XO./.../... XO./.../... !2");
}

TEST(Forms, AMoveOnEachLine) {
  EXPECT_EQ(Read("x,y\n0,0\n1,0\n0,1\n", "--games"), "XX./O../...");
  const std::string unclear = "1,2\n2,1\n1,0\n";
  EXPECT_THAT(Read(unclear, "--games"), HasSubstr("two ways"));
  EXPECT_EQ(Read(unclear, "--games --pairs x-y"), ".X./..O/.X.");
}

TEST(Forms, OpeningsAsOffsets) {
  const std::string empty = "........./........./........./";
  const std::string board = empty + ".....O.../....X..../..X....../........./........./.........";
  EXPECT_EQ(Read("0,0, 1,-1, -2,1\n", "--games --size 9"), board);
  EXPECT_EQ(Read("0,0,1,-1,-2,1\n", "--games --size 9"), board);
  EXPECT_THAT(Read("0,0, 1,-1, -2,1\n", "--games"), HasSubstr("--size"));
  EXPECT_THAT(Read("0,0, 1,0, 1,3\n", "--games --size 9"), HasSubstr("--pairs offsets"));
}

TEST(Forms, GamesThatDoNotFitAreRefused) {
  EXPECT_THAT(Read("0 3 1 4 2\n", "--games"), HasSubstr("all legal with --base 0"));
  std::string columns;
  for (int i = 0; i < 20; ++i) columns += "4453\n";
  EXPECT_THAT(Read(columns, "--games"), HasSubstr("line 1, move 2, at 4: it is taken"));
}

}  // namespace
}  // namespace noughts::test
