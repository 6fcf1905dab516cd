// Right checkers in every convention, in untidy files.

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/foreign/verify.h"

namespace noughts::test {
namespace {

std::string Python(const std::string& source, const std::string& name = "check",
                   const std::string& options = "") {
  return Summary(VerifySource("a.py:" + name, kPythonLines + source, options));
}

// A checker that gets its cells by `flat`, and has the given empty cell and answers.
std::string CheckerSource(const std::string& flat, const std::string& empty,
                          const std::string& win = "b[i]",
                          const std::string& rest = "'tie' if EMPTY not in b else None") {
  return absl::StrReplaceAll(
      absl::StrCat("def check(board):\n  b = ", flat,
                   "\n  for i, j, k in LINES:\n    if b[i] == b[j] == b[k] != EMPTY: return ", win,
                   "\n  return ", rest, "\n"),
      {{"EMPTY", empty}});
}

TEST(Python, EveryShapeOfBoard) {
  for (const char* flat :
       {"[c for row in board for c in row]", "board + []", "board[1:] + []",
        "[board[i] for i in range(1, 10)]", "[board[str(i)] for i in range(1, 10)]",
        "[board[r, c] for r in range(3) for c in range(3)]", "board.upper()",
        "''.join(row.upper() for row in board)"}) {
    EXPECT_EQ(Python(CheckerSource(flat, "' '")), "pass, status") << flat;
  }
  EXPECT_EQ(
      Python("NAMES = 'tl tm tr ml mm mr bl bm br'.split()\nboard = {n: '-' for n in NAMES}\n" +
             CheckerSource("[board[n] for n in NAMES]", "'-'")),
      "pass, status");
}

TEST(Python, NumPy) {
  if (Shell("python3 -c 'import numpy'").exit != 0) GTEST_SKIP() << "python3 has no NumPy";
  EXPECT_EQ(Python("import numpy as np\ndef check(b):\n  s = [*b.sum(0), *b.sum(1), b.trace(), "
                   "np.fliplr(b).trace()]\n  return np.sign(max(s, key=abs)) * (3 in np.abs(s))\n"),
            "pass, winner");
}

TEST(Python, EverySpellingOfCells) {
  for (const char* empty : {"''", "'.'", "'-'", "'#'", "None", "0", "-1"}) {
    EXPECT_EQ(Python(CheckerSource("board + []", empty)), "pass, status") << empty;
  }
  EXPECT_EQ(Python(CheckerSource("board + []", "' '", "{'x': 'x won', 'o': 'o won'}[b[i]]")),
            "pass, status");
  EXPECT_EQ(Python(CheckerSource("board + []", "0", "['', 'first', 'second'][b[i]]", "'going on'")),
            "pass, winner");
  EXPECT_EQ(Python("board = list(range(1, 10))\n" + CheckerSource("board", "0", "b[i]", "None")),
            "pass, winner");
  EXPECT_EQ(Python("import enum\nclass M(enum.Enum):\n  FREE, X, O = range(3)\n" +
                   CheckerSource("board + []", "M.FREE")),
            "pass, status");
}

TEST(Python, EveryKindOfAnswer) {
  const auto answering = [](const char* win, const char* rest) {
    return Python(CheckerSource("board + []", "' '", win, rest));
  };
  EXPECT_EQ(answering("f'Player {b[i]} wins on line {i}{j}{k}!'",
                      "'No winner yet.' if ' ' in b else 'It is a tie.'"),
            "pass, status");
  EXPECT_EQ(answering("10 if b[i] == 'X' else -10", "0"), "pass, winner");
  EXPECT_EQ(answering("1", "-1 if ' ' in b else 0"), "pass, someone won");
  EXPECT_EQ(answering("True", "False"), "pass, someone won");
  EXPECT_EQ(answering("[i, j, k]", "[]"), "pass, someone won");
  EXPECT_EQ(answering("True", "' ' not in b"), "pass, game over");
  EXPECT_EQ(answering("True, b[i]", "' ' not in b, None"), "pass, status");
  EXPECT_EQ(
      answering("{'winner': b[i], 'line': (i, j, k)}", "{'winner': None, 'is_draw': ' ' not in b}"),
      "pass, status");
  EXPECT_EQ(answering("print(b[i], 'has won')", "None"), "pass, winner");
}

TEST(Python, EveryKindOfCall) {
  const std::string body = "any(all(BOARD[i] == p for i in line) for line in LINES)\n";
  const auto reading = [&](const std::string& head, const char* board) {
    return head + absl::StrReplaceAll(body, {{"BOARD", board}});
  };
  EXPECT_EQ(Python(reading("def check(a, p): return ", "a")), "pass, winner");
  EXPECT_EQ(Python(reading("def check(p, a): return ", "a")), "pass, winner");
  EXPECT_EQ(Python(reading("spots = [' '] * 9\ndef check(p): return ", "spots")), "pass, winner");
  EXPECT_EQ(Python(reading("class G:\n  def __init__(self, name):\n    self.grid = [None] * 9\n    "
                           "input()\n  def check(self, p): return ",
                           "self.grid"),
                   "G.check"),
            "pass, winner");
  EXPECT_EQ(Python(reading("def main():\n  board = [''] * 9\n  def check(p): return ", "board") +
                   "main()\n"),
            "pass, winner");
  EXPECT_EQ(Python("board, turn = ['-'] * 9, 'X'\ndef check():\n  p = turn\n  return " +
                   absl::StrReplaceAll(body, {{"BOARD", "board"}})),
            "pass, winner");
  EXPECT_EQ(
      Python("board = ['-'] * 9\nwinner = None\ndef check():\n  global winner\n  for i, j, k in "
             "LINES:\n    if board[i] == board[j] == board[k] != '-': winner = board[i]\n"),
      "pass, winner");
  const std::string by_move =
      "def check(b, row, col):\n  return any(3 * row + col in l and len({b[i // 3][i % 3] for i in "
      "l}) == 1 for l in LINES)\n";
  EXPECT_EQ(Python(by_move), "pass, someone won");
  EXPECT_EQ(Python(reading("def check(n, a, q, p): return ", "a"), "check",
                   "--call 'check(3, board, None, player)'"),
            "pass, winner");
}

TEST(Python, LoadsAProgramThatWouldWaitForAPerson) {
  const Folder folder;
  folder.Write("rules.py",
               "WINS = []\nfor i in range(3):\n  WINS += [(3 * i, 3 * i + 1, 3 * i + 2), (i, i + "
               "3, i + 6)]\nWINS.extend([(0, 4, 8), (2, 4, 6)])\nwhile True: input()\n");
  folder.Write("a.py", R"(
import tkinter as tk, no_such_module
from rules import WINS
root = tk.Tk()
log = open("scores.txt", "w")
name = input("Name? ")
def check(board):
    print("checking", board)
    for a, b, c in WINS:
        if board[a] == board[b] == board[c] != " ":
            root.title("over")
            winner, board[a] = board[a], "*"
            return winner
while True:
    print(name)
)");
  const Ran ran = Shell("noughts verify a.py:check; ls", folder);
  EXPECT_THAT(ran.out,
              AllOf(HasSubstr("OK: right on all 5,478 reachable boards."),
                    HasSubstr("draws not checked"), testing::EndsWith("\na.py\nrules.py\n")));
}

TEST(Python, TheBoardMayBePrivateOrInAnArgumentOrInWidgets) {
  const auto wins = [](const std::string& cell) {
    return "return any(all(" + cell + " == mark for i in l) for l in LINES)\n";
  };
  EXPECT_EQ(
      Python("class G:\n  def __init__(self): self.__cells = [None] * 9\n  def won(self, mark): " +
                 wins("self.__cells[i]"),
             "G.won"),
      "pass, winner");
  EXPECT_EQ(Python("def check(game, mark): " + wins("game.squares[i]")), "pass, winner");
  EXPECT_EQ(Python("def check(state, mark): " + wins("state['board'][i]")), "pass, winner");
  EXPECT_EQ(Python("from tkinter import *\nbuttons = [Button(text='') for i in range(9)]\ndef "
                   "check(mark): " +
                   wins("buttons[i]['text']") + "mainloop()\n"),
            "pass, winner");
}

TEST(Python, ThePrintedConventionPinsIt) {
  const std::string source = kPythonLines + CheckerSource("board[1:] + []", "' '");
  const std::string options = VerifySource("a.py:check", source)["convention"];
  EXPECT_EQ(options, R"(--board-as ten --symbols "X,O,' '" --call 'check(board)')");
  EXPECT_EQ(VerifySource("a.py:check", source, options)["convention"], options);
}

TEST(Python, NoConventionHidesAFault) {
  // The file's own board has spaces, which this takes for marks.
  const nlohmann::json own =
      VerifySource("a.py:check", absl::StrCat(kPythonLines, "board = [' '] * 9\n",
                                              CheckerSource("board + []", "''", "b[i]", "None")));
  EXPECT_EQ(own["disagreements"], 18);
  EXPECT_EQ(own["alternatives"][0]["outcome"], "pass");
  const nlohmann::json classic =
      VerifySource("a.py:check", kPythonLines + CheckerSource("board + []", "b", "b[i]", "None"));
  EXPECT_EQ(classic["disagreements"], 18);
  EXPECT_THAT(classic["alternatives"][0]["convention"].get<std::string>(), HasSubstr("X,O,number"));
  EXPECT_EQ(Python(CheckerSource("board + []", "0", "3 - b[i]", "0")), "wrong; swaps the players");
  for (const char* swapped : {"-b[i]", "2 if b[i] == 1 else 1"}) {
    EXPECT_EQ(Python(CheckerSource("board + []", "0", swapped, "0")), "wrong; swaps the players")
        << swapped;
  }
  EXPECT_EQ(Python("def check(board):\n  return None\n"), "wrong; never sees a win");
}

TEST(Python, WhatCannotRunGetsAMessage) {
  EXPECT_THAT(Python("def check(b):\n  print 'hello'\n"),
              HasSubstr("load error: it is Python 2 (line 3)"));
  EXPECT_THAT(Python("def check(b:\n"), HasSubstr("load error: line 2: SyntaxError"));
  EXPECT_THAT(Python("def won(b): pass\nclass G:\n  def over(self): pass\n"),
              HasSubstr("it has no check; it has won, G.over"));
  EXPECT_THAT(Python("import no_such_module\ndef check(b): return no_such_module.win(b)\n"),
              HasSubstr("needs the module no_such_module"));
  EXPECT_THAT(
      Python("from tkinter import *\nb1 = Button()\ndef check(): return b1['text'] == 'X'\n"),
      HasSubstr("name the variable that holds it with --board-in"));
  ExpectRefused("printf 'def show(b): pass\\ndef play(): pass' >a.py; noughts verify a.py",
                "as FILE:NAME; it has show, play");
  ExpectRefused("noughts verify none.py:f", "none.py:f: cannot open it");
  ExpectRefused("noughts verify --call 'f()'", "--call is for");
}

TEST(Python, AnnotationsAreNotEvaluatedWherePythonDefersThem) {
  const Folder folder;
  folder.Write("a.py", kPythonLines + std::string(R"(
def check(board: Board, mark: Mark) -> Answer:
  return any(all(board[i] == mark for i in l) for l in LINES)
)"));
  EXPECT_THAT(Summary(Shell("noughts verify a.py:check --format json", folder).Json()),
              StartsWith(Shell("python3 a.py", folder).exit == 0 ? "pass, winner" : "load error"));
}

}  // namespace
}  // namespace noughts::test
