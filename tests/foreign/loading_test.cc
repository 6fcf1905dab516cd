// A file is run whole, and a guess decides no verdict.

#include <string>

#include "absl/strings/str_replace.h"
#include "tests/foreign/verify.h"

namespace noughts::test {
namespace {

constexpr const char* kPythonCheck =
    "def check(board, mark):\n  return any(all(board[i] == mark for i in l) for l in LINES)\n";
constexpr const char* kJsCheck =
    "function check(board, mark) { return LINES.some(l => l.every(i => board[i] === mark)); }\n";

nlohmann::json PythonWith(const std::string& statements, const std::string& options = "") {
  return VerifySource("a.py:check", kPythonLines + statements + kPythonCheck, options);
}

nlohmann::json JsWith(const std::string& statements, const std::string& options = "") {
  return VerifySource("a.js:check", kJsLines + statements + kJsCheck, options);
}

// "2: it exits; 3: ...".
std::string GivenUp(const nlohmann::json& json) {
  std::string text;
  for (const auto& each : json["given_up"])
    text +=
        (text.empty() ? "" : "; ") + each["line"].dump() + ": " + each["why"].get<std::string>();
  return text;
}

TEST(Loading, GoesOnAfterAStatementThatCannotFinish) {
  const nlohmann::json python =
      PythonWith("name = input()\nraise SystemExit\n1 / 0\nwhile True: pass\n", "--timeout 2");
  EXPECT_EQ(GivenUp(python),
            "2: it waits for a person; 3: it exits; 4: it raises ZeroDivisionError: division by "
            "zero; 5: it runs for more than 0.4 s");
  EXPECT_EQ(python["proof"], true);
  const nlohmann::json js =
      JsWith("const name = prompt();\nprocess.exit(1);\nthrow new Error('no');\nwhile (true) {}\n",
             "--timeout 2");
  EXPECT_EQ(GivenUp(js),
            "2: it waits for a person; 3: it exits; 4: it raises Error: no; 5: it runs for more "
            "than 0.4 s");
  EXPECT_EQ(js["proof"], true);
}

TEST(Loading, APassIsNoProofIfAGivenUpStatementCouldHaveMattered) {
  for (const nlohmann::json& json :
       {PythonWith("def drop(lines): lines.pop()\nif input(): drop(LINES)\n"),
        JsWith("const all = LINES;\nif (prompt()) all.pop();\n")}) {
    EXPECT_EQ(json["outcome"], "pass");
    EXPECT_EQ(json["proof"], false);
    EXPECT_EQ(json["given_up"][0]["affects"].dump(), R"(["LINES"])");
  }
  const Folder folder;
  folder.Write("a.py", std::string(kPythonLines) + "if input(): LINES.pop()\n" + kPythonCheck);
  const Ran ran = Shell("noughts verify a.py:check", folder);
  EXPECT_EQ(ran.exit, 0);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("no proof"), HasSubstr("could have changed LINES")));
}

TEST(Loading, AFailureThatAGivenUpStatementCouldExplainIsNoVerdict) {
  EXPECT_THAT(Summary(PythonWith("LINES.pop()\nif input(): LINES.append((2, 4, 6))\n")),
              StartsWith("load error: it is wrong as it was loaded, but line 3"));
}

TEST(Loading, ReadsItsOwnersFilesAndChangesNone) {
  const Folder folder;
  folder.Write("count.txt", "7");
  folder.Write("old.txt", "old");
  folder.Write("a.py", kPythonLines + std::string(R"(import os, pathlib
here = pathlib.Path(__file__).parent
count = int(open("count.txt").read())
(here / "count.txt").write_text(str(count + 1))
os.remove("old.txt")
os.mkdir("saved")
LINES = LINES[:int(open("count.txt").read())]
)") + kPythonCheck);
  folder.Write("a.js", kJsLines + std::string(R"(const fs = require('fs');
fs.writeFileSync(__dirname + '/count.txt', String(Number(fs.readFileSync('count.txt')) + 1));
fs.unlinkSync('old.txt');
LINES.length = Number(fs.readFileSync('count.txt'));
)") + kJsCheck);
  folder.Write("a.c", R"(#include <stdio.h>
int check(char b[9], char p) {
  static int lines[8][3] = {0,1,2, 3,4,5, 6,7,8, 0,3,6, 1,4,7, 2,5,8, 0,4,8, 2,4,6};
  int count = 0;
  FILE* file = fopen("count.txt", "r");
  fscanf(file, "%d", &count);
  fclose(file);
  remove("old.txt");
  for (int i = 0; i <= count; ++i) if (b[lines[i][0]] == p && b[lines[i][1]] == p && b[lines[i][2]] == p) return 1;
  return 0;
})");
  for (const std::string file : {"a.py", "a.js", "a.c"}) {
    const nlohmann::json json =
        Shell("noughts verify " + file + ":check --format json", folder).Json();
    EXPECT_EQ(Summary(json) + GivenUp(json), "pass, winner") << file;
  }
  EXPECT_EQ(Shell("echo *; cat *.txt", folder).out, "a.c a.js a.py count.txt old.txt\n7old");
}

TEST(Loading, TheStateIsPutBackBeforeEachBoardAndSaidToBeKept) {
  const nlohmann::json python = VerifySource("a.py:check", kPythonLines + std::string(R"(
def check(board, mark, won=[]):
  won += [l for l in LINES if all(board[i] == mark for i in l)]
  return len(won) > 0
)"));
  const nlohmann::json js = VerifySource("a.js:check", kJsLines + std::string(R"(let won = false;
    const check = (board, mark) => (won = won || LINES.some(l => l.every(i => board[i] === mark)));)"));
  for (const nlohmann::json& json : {python, js}) {
    EXPECT_EQ(Summary(json), "pass, winner");
    EXPECT_EQ(json["keeps_state"], true);
  }
  EXPECT_EQ(PythonWith("")["keeps_state"], false);
}

TEST(Guessing, NeverPutsTheBoardInATableOfOtherData) {
  const nlohmann::json json = VerifySource("a.py:check", R"(
state = [[0, 1, 2], [3, 4, 5], [6, 7, 8]]
def check(board, mark):
  lines = state + [list(column) for column in zip(*state)] + [[0, 4, 8]]
  return any(all(board[i] == mark for i in l) for l in lines)
)");
  EXPECT_EQ(Summary(json), "wrong; never sees diagonal 2");
  EXPECT_THAT(json["convention"].get<std::string>(), Not(HasSubstr("--board-in")));
}

TEST(Guessing, TheSymbolsThatAreWrittenOutrankThoseThatAreCompared) {
  EXPECT_EQ(Summary(VerifySource("a.py:check", kPythonLines + std::string(R"(
board = [" "] * 9
def play(cell, first): board[cell] = "X" if first else "O"
def check(board):
  for mark in "x", "o":
    if any(all(board[i] == mark for i in l) for l in LINES): return mark
)"))),
            "wrong; never sees a win");
}

TEST(Guessing, TriesABoardStoredByColumn) {
  const nlohmann::json json = VerifySource("a.py:check", R"(
def check(board, mark):
  runs = [[board[x + i][y] for i in range(3)] for x in range(2) for y in range(2)]
  return [mark] * 3 in runs
)",
                                           "--size 2x4 -k 3");
  EXPECT_EQ(Summary(json), "pass, winner");
  EXPECT_THAT(json["convention"].get<std::string>(), StartsWith("--board-as columns"));
}

TEST(Guessing, TwoPlausibleConventionsThatDisagreeGiveNoVerdict) {
  const Folder folder;
  folder.Write("a.py", kPythonLines + std::string(R"(
board = [""] * 9
def reset():
  for i in range(9): board[i] = " "
def check(board):
  for a, b, c in LINES:
    if board[a] == board[b] == board[c] != "": return board[a]
)"));
  const Ran ran = Shell("noughts verify a.py:check", folder);
  EXPECT_EQ(ran.exit, 2);
  EXPECT_THAT(ran.out + ran.err,
              AllOf(HasSubstr(R"(--symbols "X,O,''")"), HasSubstr(R"(--symbols "X,O,' '")")));
  EXPECT_EQ(Shell(R"(noughts verify a.py:check --symbols "X,O,''")", folder).exit, 0);
  EXPECT_EQ(Shell(R"(noughts verify a.py:check --symbols "X,O,' '")", folder).exit, 1);
}

TEST(Guessing, AnUnknownParameterIsNotTakenForThePlayer) {
  const std::string check = kPythonLines + std::string(R"(
def check(board, start):
  for a, b, c in LINES[start:]:
    if board[a] == board[b] == board[c] != 0: return board[a]
)");
  EXPECT_THAT(
      Summary(VerifySource("a.py:check", check + "def show(board): print(check(board, 0))\n")),
      "pass, winner");
  EXPECT_THAT(
      Summary(VerifySource("a.py:check", absl::StrReplaceAll(check, {{"start:", "start + 2:"}}))),
      StartsWith("load error"));
}

TEST(Guessing, TheNumbersOfAnEmptyBoardAreNoMarks) {
  EXPECT_THAT(Summary(VerifySource("a.py:check", kPythonLines + std::string(R"(
s = [1, 2, 3, 4, 5, 6, 7, 8, 9]
def play(cell, mark): s[cell] = mark
def check(): return any(s[a] == s[b] == s[c] for a, b, c in LINES)
)"))),
              StartsWith("pass"));
  EXPECT_THAT(Summary(VerifySource("a.py:check", kPythonLines + std::string(R"(
board = [-1] * 9
def play(cell, first): board[cell] = 2 if first else 3
def check(): return any(board[a] * board[b] * board[c] in (8, 27) for a, b, c in LINES)
)"))),
              StartsWith("pass"));
}

TEST(Guessing, TrueMeansThatPlayGoesOnOnlyIfTheFileUsesItSo) {
  const std::string inverted = kPythonLines + std::string(R"(
rows = [[], [], []]
board = [" "] * 9
def game_over():
  return " " in board and not any(board[a] == board[b] == board[c] != " " for a, b, c in LINES)
def play():
)");
  const std::string body = " game_over():\n    board[int(input())] = input()\n";
  EXPECT_EQ(Summary(VerifySource("a.py:game_over", inverted + "  while" + body)),
            "pass, game over");
  EXPECT_THAT(Summary(VerifySource("a.py:game_over", inverted + "  while not" + body)),
              StartsWith("wrong"));
}

TEST(Guessing, APoorFitUnderAWeakGuessIsNoVerdict) {
  EXPECT_THAT(Summary(VerifySource("a.py:check", kPythonLines + std::string(R"(
def check(taken, found):
  for line in LINES:
    for cell in line:
      found += cell in taken
      if found == 3: return True
    found = 0
)"))),
              StartsWith("load error"));
}

TEST(Guessing, ASecondBoardThatTheGameFillsLeavesNoVerdict) {
  EXPECT_THAT(Summary(VerifySource("a.py:check", kPythonLines + std::string(R"(
mine, theirs = [False] * 9, [False] * 9
def play(cell, first):
  if first: mine[cell] = True
  else: theirs[cell] = True
def check():
  return next((who for who, held in ((1, mine), (2, theirs)) for l in LINES if all(held[i] for i in l)), 0)
)"))),
              StartsWith("load error"));
}

TEST(Guessing, ACheckerThatExitsIsHeldToWhatItPrints) {
  EXPECT_THAT(Summary(VerifySource("a.py:check", kPythonLines + std::string(R"(
def check(board):
  for a, b, c in LINES:
    if board[a] == board[b] == board[c] != " ":
      print(board[a] if c > 2 else "X", "wins")
      exit()
)"))),
              StartsWith("wrong"));
}

TEST(Guessing, OurOwnFailureIsALoadErrorAndTheCheckersIsNot) {
  EXPECT_THAT(Summary(PythonWith("", "--call 'check(board, nobody)'")),
              AllOf(StartsWith("load error"), HasSubstr("nobody")));
  EXPECT_THAT(
      Summary(VerifySource("a.py:Game", "class Game:\n  def play(self): pass\n", "--referee")),
      StartsWith("load error"));
  EXPECT_THAT(Summary(VerifySource(
                  "a.py:check",
                  kPythonLines +
                      std::string("def check(board):\n  return any(board[a] and board[b] and "
                                  "board[c] == 'X' for a, b, c in LINES)\nboard = ['-'] * 9\n"))),
              StartsWith("wrong"));
}

TEST(Loading, StateOnTheFilesOwnThisIsPutBack) {
  EXPECT_EQ(Summary(VerifySource("a.js:over", kJsLines + std::string(R"(
const cells = Array(9).fill('');
const over = () => {
  if (LINES.some(([a, b, c]) => cells[a] && cells[a] == cells[b] && cells[a] == cells[c]))
    this.done = true;
  return this.done;
};)"))),
            "pass, someone won");
}

TEST(Loading, ACounterexampleThatAFreshProcessGetsRightIsNotPrinted) {
  const nlohmann::json json = VerifySource("a.py:check", kPythonLines + std::string(R"(
import itertools
calls = itertools.count()
def check(board, mark):
  return next(calls) < 9000 and any(all(board[i] == mark for i in l) for l in LINES)
)"));
  EXPECT_THAT(Summary(json), AllOf(StartsWith("load error"), HasSubstr("keeps state")));
  EXPECT_EQ(json["findings"].size(), 0);
}

TEST(Loading, AMissingModuleIsNamedAndNotGuessedAround) {
  for (const char* board :
       {"board = absent.zeros((3, 3))", "def start(): return absent.zeros(9)"}) {
    EXPECT_THAT(
        Summary(VerifySource("a.py:check", std::string("import absent\n") + board + R"(
def check(board, mark):
  if any(all(board[r][c] == mark for c in range(3)) for r in range(3)): return True
  return absent.diagonals(board, mark)
)")),
        AllOf(StartsWith("load error"), HasSubstr("the module absent, which is not installed")));
  }
}

TEST(Guessing, ACounterThatTheGameKeepsIsNotHeldAgainstTheChecker) {
  const std::string source = kPythonLines + std::string(R"(moves = 0
def play():
  global moves
  moves += 1
def check(board, mark):
  return moves > 4 and any(all(board[i] == mark for i in l) for l in LINES)
)");
  EXPECT_THAT(Summary(VerifySource("a.py:check", source)), StartsWith("load error"));
  EXPECT_EQ(Summary(VerifySource("a.py:check", source, "--set moves=ply")), "pass, winner");
}

TEST(Guessing, AColourMeansTheStonesOfThatColour) {
  const std::string source = kJsLines + std::string(R"(function victor(cells) {
  const owns = (colour) => LINES.some((line) => line.every((i) => cells[i] === colour));
  return owns('black') ? ONE : owns('white') ? OTHER : null;
})");
  const auto answering = [&](const char* one, const char* other) {
    return Summary(
        VerifySource("a.js", absl::StrReplaceAll(source, {{"ONE", one}, {"OTHER", other}})));
  };
  EXPECT_EQ(answering("'Black wins'", "'White wins'"), "pass, winner");
  EXPECT_EQ(answering("'White wins'", "'Black wins'"), "wrong; swaps the players");
}

}  // namespace
}  // namespace noughts::test
