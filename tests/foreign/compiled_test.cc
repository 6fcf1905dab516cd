// Checkers in C, C++ and Java, as they stand.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/foreign/verify.h"

namespace noughts::test {
namespace {

// In each source, WON(cell) stands for statements that return true if all three `cell`s of some
// line equal `p`, where `cell` is written with `i`.
struct SourceCase {
  std::string file;
  std::string source;
  std::string summary = "pass, winner";
};

std::string Expanded(std::string source, bool java) {
  const size_t start = source.find("WON(");
  if (start == std::string::npos) return source;
  const size_t end = source.find(");", start);
  return source.replace(
      start, end + 2 - start,
      absl::StrCat("for (int line = 0; line < 8; ++line) { int held = 0; for (int at = 0; at < 3; "
                   "++at) { int i = \"012345678036147258048246\"",
                   java ? ".charAt(3 * line + at)" : "[3 * line + at]", " - '0'; if (",
                   source.substr(start + 4, end - start - 4),
                   ") ++held; } if (held == 3) return 0 == 0; } return 0 != 0;"));
}

// One command verifies them all, since each would otherwise build the language's adapter.
void ExpectSummaries(const std::vector<SourceCase>& samples) {
  const Folder folder;
  std::string targets;
  for (const SourceCase& sample : samples) {
    folder.Write(sample.file, Expanded(sample.source, sample.file.ends_with(".java")));
    if (!sample.summary.empty()) absl::StrAppend(&targets, " ", sample.file, ":won");
  }
  const nlohmann::json rows =
      Shell("noughts verify --format json" + targets, folder).Json()["targets"];
  size_t row = 0;
  for (const SourceCase& sample : samples) {
    if (sample.summary.empty()) continue;
    EXPECT_THAT(Summary(rows.at(row++)), StartsWith(sample.summary)) << sample.file;
  }
}

TEST(C, TheBoardIsWhereverTheTypesSay) {
  ExpectSummaries({
      {"nested.c",
       "#include <stdio.h>\nint won(char b[3][3], char p) { WON(b[i / 3][i % 3] == p); }\nint "
       "main(void) { for (;;) getchar(); }"},
      {"global.c", "static int board[9];\nstatic int won(int p) { WON(board[i] == p); }"},
      {"field.c",
       "typedef enum { EMPTY, CROSS, NOUGHT } Mark;\nstruct Game { int score; Mark cells[9]; "
       "};\nint won(const struct Game* g, Mark p) { WON(g->cells[i] == p); }"},
      {"rows.c", "int won(char** b, int size, char p) { WON(b[i / size][i % size] == p); }"},
      {"bits.c", "int won(unsigned short stones) { WON(stones >> i & 1); }"},
      {"faulty.c", "int won(const char* b, char p) { WON(b[i] == p && line < 7); }",
       "wrong; never sees diagonal 2"},
      {"crash.c",
       "int won(char b[9], char p) { if (b[0] == 'O' && b[8] == 'X') *(volatile int*)0 = 1; "
       "WON(b[i] == p); }",
       "wrong; crashes (Segmentation fault)"},
      {"valueless.c",
       "int won(char b[9], char p) { if (b[0] == p && b[1] == p && b[2] == p) return 1; }",
       "load error: its answers are wrong, but they cannot be relied on: the compiler warns that "
       "won can end"},
      {"masks.c",
       "int won(int* held) { int lines[] = {7, 56, 448, 73, 146, 292, 273, 84}; for (int i = 0; i "
       "< 16; ++i) if ((held[i % 2] & lines[i / 2]) == lines[i / 2]) return 1 + i % 2; return 0; }",
       "load error"},
      {"broken.c", "int won(char b[9]) {\n  return b[0] +;\n}",
       "load error: it does not compile: broken.c:2:"},
  });
}

TEST(Cpp, TheBoardIsWhereverTheTypesSay) {
  ExpectSummaries({
      {"vectors.cpp",
       "#include <string>\n#include <vector>\nusing namespace std;\nbool won(const "
       "vector<vector<string>>& b, string p) { WON(b[i / 3][i % 3] == p); }"},
      {"text.cc",
       "#include <string>\nnamespace game { bool won(std::string board, char p) { WON(board[i] == "
       "p); } }"},
      {"member.cc",
       "#include <array>\nenum class Cell { Empty, X, O };\nclass Game { std::array<Cell, 9> "
       "cells_{}; bool won(Cell p) const { WON(cells_[i] == p); } };"},
      {"board.h",
       "class Board { public: Board(); char get(int i) const; private: char cells[9]; public: bool "
       "won(char p); };",
       ""},
      {"board.cpp",
       "#include \"board.h\"\nBoard::Board() { for (char& c : cells) c = '-'; }\nchar "
       "Board::get(int i) const { return cells[i]; }\nbool Board::won(char p) { WON(get(i) == p); "
       "}"},
      {"user.cpp",
       "#include \"board.h\"\nbool won(const Board& b, char p) { WON(b.get(i) == p); }"},
      {"sticky.cc",
       "bool line(char* b, char p) { WON(b[i] == p); }\nbool won(char* b, char p) { static bool "
       "over; return over |= line(b, p); }"},
  });
}

TEST(C, ACrashIsTracedToItsBoard) {
  const nlohmann::json json = VerifySource("a.c:won", Expanded(R"(int won(char b[9], char p) {
    int code = 0;
    for (int i = 0; i < 9; ++i) code = 10 * code + (b[i] == 'X') + 2 * (b[i] == 'O');
    if (code == 120120001) __builtin_trap();
    WON(b[i] == p); })",
                                                               false));
  EXPECT_EQ(json["disagreements"], 1);
  EXPECT_EQ(json.at("findings").at(0)["board"], "XO./XO./..X");
}

TEST(Java, TheBoardIsWhereverReflectionSays) {
  ExpectSummaries({
      {"Plain.java",
       "public class Plain { static boolean won(char[][] b, char p) { WON(b[i / 3][i % 3] == p); "
       "}\npublic static void main(String[] a) { new java.util.Scanner(System.in).next(); } }"},
      {"Hidden.java",
       "package game;\npublic class Hidden { enum Mark { X, O, EMPTY }\nprivate final Mark[] cells "
       "= new Mark[9];\nHidden() { java.util.Arrays.fill(cells, Mark.EMPTY); new "
       "java.util.Scanner(System.in).next(); }\nprivate boolean won(Mark p) { WON(cells[i] == p); "
       "} }"},
      {"Listed.java",
       "import java.util.*;\nclass Listed { boolean won(List<String> b, String p) { "
       "WON(b.get(i).equals(p) && line > 0); } }",
       "wrong; never sees row 1"},
      {"Window.java",
       "import javax.swing.*;\nclass Window extends JFrame { JButton[] buttons = new "
       "JButton[9];\nWindow() { for (int i = 0; i < 9; ++i) add(buttons[i] = new JButton()); "
       "setVisible(true); }\nboolean won(String p) { WON(buttons[i].getText() == p); } }"},
      {"Broken.java", "class Broken {\n  int won() { return \"\"; } }",
       "load error: it does not compile: Broken.java:2"},
  });
}

}  // namespace
}  // namespace noughts::test
