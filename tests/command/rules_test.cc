#include <string>

#include "tests/support/shell.h"

namespace noughts::test {
namespace {

TEST(RuleOptions, AreInTheJson) {
  auto json = Shell("noughts solve --size 4 -k 4 --gravity --format json").Json();
  EXPECT_EQ(json["gravity"], true);
  EXPECT_EQ(json["symmetries"], 2);
  EXPECT_EQ(json["totals"]["positions"], 161029);
  EXPECT_EQ(json["value"], "draw");

  json = Shell("noughts census --size 2x2x2 -k 2 --format json").Json();
  EXPECT_EQ(json["layers"], 2);
  EXPECT_EQ(json["symmetries"], 48);
  EXPECT_EQ(json["totals"]["positions"], 233);

  EXPECT_TRUE(Shell("noughts census --shape XX/X. --format json").Json()["k"].is_null());
}

TEST(RuleOptions, WhatDoesNotHoldIsRefusedByName) {
  ExpectRefused("noughts census --gravity --method count", "'count' does not hold under gravity");
  ExpectRefused("noughts verify --gravity --domain all", "does not go with gravity");
  ExpectRefused("noughts census --shape XX --exact", "exact");
  ExpectRefused("noughts census --shape ..", "the shape is empty");
  ExpectRefused("noughts census --game chess", "connect4");
}

TEST(RuleOptions, AFileOfLinesIsReadAsPeopleSaveIt) {
  const Folder folder;
  const std::string plain = Shell("noughts census --format csv").out;
  for (const char* text :
       {"1 2 3\n4 5 6\n7 8 9\n1 4 7\n2 5 8\n3 6 9\n1 5 9\n3 5 7",
        "\xEF\xBB\xBFone;two;three\r\n1;2;3\r\n4;5;6\r\n7;8;9\r\n;;\r\n1;4;7\r\n2;5;8\r\n3;6;9\r\n"
        "1;5;9\r\n3;5;7\r\n",
        "# Rows first.\n[[1,2,3], [4,5,6], [7,8,9],\n [1,4,7], [2,5,8], [3,6,9],\n"
        " [1,5,9], [3,5,7]]  #diagonals\n"}) {
    folder.Write("lines.txt", text);
    EXPECT_EQ(Shell("noughts census --lines lines.txt --format csv", folder).out, plain) << text;
  }
}

TEST(RuleOptions, ABadFileOfLinesIsRefusedAtItsLine) {
  const Folder folder;
  for (const auto& [row, words] :
       {std::pair("4 5 10", "2: cell 10 is out of range"),
        std::pair("0 1 2", "2: cell 0 is out of range: cells count from 1"),
        std::pair("4 5 4", "2: cell 4 is repeated"), std::pair("4 five 6", "2: 'five' is not"),
        std::pair("4,#REF!,6", "2: '#REF!' is not"), std::pair("#N/A,5,6", "2: '#N/A' is not")}) {
    folder.Write("lines.txt", std::string("1 2 3\n") + row);
    ExpectRefused("noughts census --lines lines.txt", std::string("lines.txt:") + words, folder);
  }
  ExpectRefused("yes 1 2 | head -5000 > many; noughts census --lines many",
                "many:4097: there are too many");
}

TEST(RuleOptions, UnderGravityMovesAreColumns) {
  const auto json = Shell("noughts analyze --gravity --moves 1122 --format json").Json();
  EXPECT_EQ(json["value"], "X wins");
  EXPECT_EQ(json["best_columns"].dump(), "[3]");
  EXPECT_EQ(json["best_moves"].dump(), "[9]");
  EXPECT_THAT(Shell(R"(printf '%s\n' 1 1 2 2 3 | noughts play --gravity)").out,
              AllOf(HasSubstr(" X | X | X\n 1   2   3"), HasSubstr("The winner is X")));
}

TEST(RuleOptions, CheckKnowsEachRule) {
  EXPECT_THAT(Shell("noughts check --gravity .../X../...").out,
              HasSubstr("the X on cell 4, in column 1, has an empty cell below it"));
  const auto says = [](const std::string& options) {
    return Shell("noughts check " + options).out;
  };
  EXPECT_THAT(says("-k 3 XXXX/OO.O/..../...."), HasSubstr("X wins"));
  EXPECT_THAT(says("-k 3 --exact XXXX/OO.O/..../...."), HasSubstr("in progress"));
  EXPECT_THAT(says("-k 3 --wrap XX.X/OO../..../...."), HasSubstr("X wins"));
  EXPECT_THAT(says("XO./.../...//O../.X./...//.../.../..X"), HasSubstr("X wins"));
}

TEST(RuleOptions, ATableIsForItsOwnGameOnly) {
  const Folder folder;
  ASSERT_EQ(Shell("noughts solve --size 3x4 -k 3 --gravity --save falls && "
                  "noughts solve --size 3x4 -k 3 --save plain",
                  folder)
                .exit,
            0);
  EXPECT_EQ(Shell("noughts analyze --table falls --format json", folder).Json()["gravity"], true);
  for (const char* options : {"--table falls --wrap", "--table falls --size 3x4 -k 3",
                              "--table plain --gravity", "--table plain --shape XXX/X.."})
    ExpectRefused(std::string("noughts analyze ") + options, "for another game", folder);
}

TEST(RuleOptions, UnderGravityFourInARowIsTheMostByDefault) {
  EXPECT_EQ(Shell("noughts check --size 6x7 --gravity --moves 4455667 --format json")
                .Json()["totals"]["x_wins"],
            1);
  EXPECT_EQ(Shell("noughts census --size 3 --gravity --format json").Json()["k"], 3);
}

}  // namespace
}  // namespace noughts::test
