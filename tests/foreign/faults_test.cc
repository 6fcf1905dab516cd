// Each known kind of fault, planted in a right checker.

#include <string>

#include "absl/strings/str_replace.h"
#include "tests/foreign/verify.h"

namespace noughts::test {
namespace {

constexpr const char* kAnySize = R"(
def check(board, k=3):
    height, width = len(board), len(board[0])
    full = all(cell != "" for row in board for cell in row)
    for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        for r in range(height):
            for c in range(width):
                cells = [(r + i * dr, c + i * dc) for i in range(k)]
                if all(0 <= y < height and 0 <= x < width for y, x in cells):
                    line = {board[y][x] for y, x in cells}
                    if line != {""} and len(line) == 1:
                        return line.pop()
    return "D" if full else ""
)";

nlohmann::json Planted(const std::string& right, const std::string& wrong,
                       const std::string& options = "") {
  EXPECT_THAT(kAnySize, HasSubstr(right));
  return VerifySource("a.py:check", absl::StrReplaceAll(kAnySize, {{right, wrong}}), options);
}

TEST(Faults, TheRightCheckerPassesOnEverySize) {
  for (const char* options : {"--draws", "--domain all", "--first either", "--size 2x4 -k 2",
                              "--size 5 -k 5 --random-games 5"}) {
    EXPECT_EQ(Summary(Planted("k=3", "k=3", options)), "pass, status") << options;
  }
}

TEST(Faults, TheClassicEmptyLine) {
  const nlohmann::json json = Planted(R"(line != {""} and )", "");
  EXPECT_EQ(json["disagreements"], 18);
  EXPECT_EQ(json["boards"], 5478);
  EXPECT_EQ(json["findings"], nlohmann::json::parse(R"json([{
    "cause": "takes a line of empty cells for a completed line, and stops looking", "count": 18,
    "board": ".../XXX/OO.", "moves": [4, 7, 5, 8, 6], "expected": "X wins", "got": "in progress", "answer": "''",
    "call": "check([['', '', ''], ['X', 'X', 'X'], ['O', 'O', '']])"}])json"));
  EXPECT_EQ(json["agreement"][0].dump(), R"({"agreed":608,"boards":626,"expected":"X wins"})");
}

TEST(Faults, AreCaughtAndNamed) {
  const std::string loop = "    for dr, dc";
  const std::string test = R"(if line != {""} and len(line) == 1:)";
  const std::string end = R"(    return "D" if)";
  struct Planting {
    std::string right, wrong, options, cause;
  };
  const std::vector<Planting> faults = {
      {loop, "    if full: return 'D'\n" + loop, "",
       "calls a full board a draw before it looks for a win"},
      {", (1, -1)]", "]", "", "never sees diagonal 2"},
      {"(1, 0), ", "", "", "never sees the columns"},
      {"r in range(height)", "r in range(height - 1)", "",
       "never sees row 3: a loop stops short of the last row or column"},
      {"len(board[0])", "len(board)", "--size 2x4 -k 2",
       "more lines: the height is used for the width"},
      {"len(board[0])", "len(board)", "--size 3x2 -k 2",
       "raises IndexError on a rectangle: it may mix up height and width"},
      {end,
       "    for p in 'XO':\n        if any(row.count(p) >= k for row in board): return p\n" + end,
       "--size 1x3 -k 2", "counts marks that are not adjacent"},
      {end,
       "    for p in 'XO':\n        if any(row.count(p) >= k for row in board): return p\n" + end,
       "--size 2x4 -k 3", "run counter is not reset at a gap"},
      {test, "if line != {''} and len(line) == 1 and len(set(board[r])) > 1:", "--size 2x4 -k 3",
       "misses a run longer than k"},
      {test, "if line != {''} and len(line) == 1 and sum(board, []).count(board[r][c]) == k:", "",
       "a spare mark hides the win"},
      {"line.pop()", "'O' if 'X' in line else 'X'", "", "swaps the players"},
      {R"("D" if full else "")", "''", "--draws", "never reports a draw"},
      {end,
       "    for p in 'XO':\n        if p * k in ''.join(c or '.' for c in sum(board, [])): return "
       "p\n" +
           end,
       "--size 2x4 -k 3", "lets a run wrap around the end of a row"},
      {test,
       "if line != {''} and len(line) == 1 and (dr * dc == 0 or r == c * dc + (dc < 0) * (width - "
       "1)):",
       "--size 3 -k 2", "tests only the two long diagonals"},
      {R"("D" if full)", "'D' if sum(board, []).count('') <= 1", "",
       "declares a draw one move early"},
      {end, "    if board[0][2] == board[1][1] == board[2][1] != '': return board[1][1]\n" + end,
       "", "takes cells 3, 5, 8 for a line"},
      {test, "if line == {'X'}:", "", "for O, never sees a win"},
  };
  for (const auto& fault : faults) {
    const nlohmann::json json = Planted(fault.right, fault.wrong, fault.options);
    EXPECT_THAT(Summary(json), AllOf(StartsWith("wrong; "), HasSubstr(fault.cause)));
    EXPECT_EQ(json["findings"].size(), 1) << Summary(json);
  }
}

TEST(Faults, ALineIsReadFromTheLastMoveOrFromTheWrongCell) {
  EXPECT_THAT(Summary(VerifySource("a.py:wins", R"(
def wins(board, row, col, player):
    for dr, dc in (1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1):
        cells = [(row + i * dr, col + i * dc) for i in range(3)]
        if all(0 <= r < 3 and 0 <= c < 3 and board[r][c] == player for r, c in cells):
            return True
    return False
)")),
              StartsWith("wrong; counts only one way from the last move"));
  EXPECT_EQ(Summary(Planted("line.pop()", "board[0][0] if (dr, dc) == (1, -1) else line.pop()")),
            "wrong; answers from a cell outside the line: cell 1 for diagonal 2");
}

TEST(Faults, AMissedWinIsNotBlamedOnEmptyLinesUnlessTheyCauseIt) {
  const nlohmann::json json =
      Planted("    for dr, dc", "    if sum(board, []).count('') > 3: return ''\n    for dr, dc");
  EXPECT_EQ(json["disagreements"], 120);
  EXPECT_THAT(Summary(json), Not(HasSubstr("empty cells")));
}

TEST(Faults, OneWrongBoardIsCaughtAndLeftUnexplained) {
  const nlohmann::json json = Planted("    for dr, dc",
                                      "    if board == [['O', 'X', ''], ['O', 'X', 'O'], ['X', "
                                      "'X', '']]: return ''\n    for dr, dc");
  EXPECT_EQ(Summary(json), "wrong; unexplained");
  EXPECT_EQ(json["disagreements"], 1);
  EXPECT_EQ(json["findings"][0]["board"], "OX./OXO/XX.");
}

TEST(Faults, ALargeBoardsExampleIsShrunk) {
  const nlohmann::json json = Planted("    for dr, dc",
                                      "    if board[2][2] == board[0][5] == 'O' and board[3][3] == "
                                      "'X': raise KeyError(1)\n    for dr, dc",
                                      "--size 6 -k 6 --random-games 60");
  EXPECT_EQ(json["exhaustive"], false);
  ASSERT_EQ(Summary(json), "wrong; raises KeyError");
  EXPECT_EQ(json["findings"][0]["moves"].size(), 4);
}

TEST(Faults, UnreachableBoardsMayBeRefused) {
  const std::string count = "    if sum(board, []).count('O') > sum(board, []).count('X')";
  EXPECT_EQ(Summary(Planted("    for dr, dc", count + ": raise ValueError()\n    for dr, dc",
                            "--domain all")),
            "pass, status");
  EXPECT_EQ(Summary(Planted("    for dr, dc", count + ": return 'invalid'\n    for dr, dc",
                            "--domain all")),
            "pass, status");
  EXPECT_EQ(Summary(Planted("    for dr, dc", count + ": return 'invalid'\n    for dr, dc",
                            "--first either")),
            "wrong; calls a reachable board invalid");
}

TEST(Faults, AHangIsTracedToItsBoard) {
  EXPECT_THAT(
      Summary(Planted(
          "    for dr, dc",
          "    while board == [['X', 'O', 'X'], ['', 'O', ''], ['', '', '']]: pass\n    for dr, dc",
          "--timeout 2")),
      AllOf(StartsWith("timeout"), HasSubstr("on XOX/.O./...")));
}

constexpr const char* kReferee = R"(
class TicTacToe:
    def __init__(self, size=3):
        self.cells = [[""] * size for _ in range(size)]
        self.lines = LINES if size == 3 else [(0, 1), (2, 3), (0, 2), (1, 3), (0, 3), (1, 2)]
        self.turn, self.state = "X", "in progress"
    def board(self): return [row[:] for row in self.cells]
    def current_player(self): return self.turn
    def status(self): return self.state
    def move(self, player, row, col):
        if self.state != "in progress" or player != self.turn: return "invalid"
        if not (0 <= row < len(self.cells) > col >= 0): return "invalid"
        if self.cells[row][col]: return "invalid"
        self.cells[row][col] = player
        flat = sum(self.cells, [])
        self.turn = "O" if player == "X" else "X"
        if any(all(flat[i] == player for i in line) for line in self.lines): self.state = player + " wins"
        elif all(flat): self.state = "draw"
        return "ok" if self.state == "in progress" else self.state
)";

nlohmann::json Refereed(const std::string& right, const std::string& wrong,
                        const std::string& size = "2") {
  EXPECT_THAT(kReferee, HasSubstr(right));
  return VerifySource("a.py:TicTacToe",
                      kPythonLines + absl::StrReplaceAll(kReferee, {{right, wrong}}),
                      "--referee --size " + size);
}

TEST(Referees, ARightOnePasses) {
  const nlohmann::json json = Refereed("ok", "ok", "3");
  EXPECT_EQ(Summary(json), "pass, status");
  EXPECT_EQ(json["boards"], 5478);
  EXPECT_EQ(Summary(VerifySource("a.js:Game", std::string(kJsLines) + R"(
    class Game {
      cells = Array(9).fill(''); turn = 'X'; state = 'in progress';
      board() { return [0, 3, 6].map(i => this.cells.slice(i, i + 3)); }
      currentPlayer() { return this.turn; }
      status() { return this.state; }
      move(p, r, c) {
        if (this.state != 'in progress' || p != this.turn || c < 0 || c > 2 || this.cells[3 * r + c] !== '') return 'invalid';
        this.cells[3 * r + c] = p; this.turn = p == 'X' ? 'O' : 'X';
        if (LINES.some(l => l.every(i => this.cells[i] == p))) return this.state = `${p} wins`;
        return this.cells.includes('') ? 'ok' : this.state = 'draw';
      }
    })",
                                 "--referee")),
            "pass, status");
}

TEST(Referees, FaultsAreCaughtAndNamed) {
  const nlohmann::json late =
      Refereed("self.cells[row][col] = player\n        flat = sum(self.cells, [])",
               "flat = sum(self.cells, [])\n        self.cells[row][col] = player");
  EXPECT_THAT(Summary(late), HasSubstr("test before the stone is placed"));
  EXPECT_EQ(late["findings"][0]["moves"].size(), 3);
  EXPECT_EQ(Summary(Refereed(R"(self.state != "in progress" or )", "")),
            "wrong; accepts a move after the end: play goes on after a win");
  EXPECT_EQ(Summary(Refereed("0 <= row", "row")), "wrong; accepts a negative index");
  EXPECT_EQ(Summary(Refereed("if self.cells[row][col]: return",
                             "if self.cells[row][col]: self.turn = 'XO'[player == 'X']; return")),
            "wrong; lets a refused move use up the turn");
  EXPECT_THAT(Summary(Refereed(R"(size=3):
        self.cells = [[""] * size for _ in range(size)])",
                               R"(size=3, cells=[["", ""], ["", ""]]):
        self.cells = cells)")),
              HasSubstr("state is shared between games"));
}

}  // namespace
}  // namespace noughts::test
