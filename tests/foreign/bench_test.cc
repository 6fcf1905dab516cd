// `noughts bench TARGET`.

#include <array>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/support/shell.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

struct TimedFile {
  const char* name;
  const char* text;  // It looks at the first COUNT of the eight lines.
  const char* command;
};

constexpr const char* kLinesAsText = R"("012345678036147258048246")";

constexpr std::array<TimedFile, 5> kTimedFiles = {{{"a.c", R"(char winner(const char board[9]) {
  for (const char* at = LINES, *end = at + 3 * COUNT; at < end; at += 3) {
    const char c = board[at[0] - '0'];
    if (c != ' ' && c == board[at[1] - '0'] && c == board[at[2] - '0']) return c;
  }
  return ' ';
})",
                                                    "a.c:winner"},
                                                   {"a.py", R"(def winner(board):
    for i in range(COUNT):
        a, b, c = (board[int(cell)] for cell in LINES[3 * i:3 * i + 3])
        if a == b == c != ' ':
            return a
)",
                                                    "a.py:winner"},
                                                   {"a.js", R"(function winner(board) {
  for (let i = 0; i < COUNT; i++) {
    const [a, b, c] = [...LINES.substr(3 * i, 3)].map((cell) => board[cell]);
    if (a && a === b && a === c) return a;
  }
  return null;
})",
                                                    "a.js:winner"},
                                                   {"A.java", R"(class A {
  static char winner(char[] board) {
    for (int i = 0; i < 3 * COUNT; i += 3) {
      char c = board[LINES.charAt(i) - '0'];
      if (c != ' ' && c == board[LINES.charAt(i + 1) - '0'] && c == board[LINES.charAt(i + 2) - '0']) return c;
    }
    return ' ';
  }
})",
                                                    "A.java:winner"},
                                                   {"p.py", R"(import sys
for board in sys.stdin:
    lines = [''.join(board[int(cell)] for cell in LINES[3 * i:3 * i + 3]) for i in range(COUNT)]
    print('X' if 'XXX' in lines else 'O' if 'OOO' in lines else '-' if '.' in board else 'D')
)",
                                                    "-- python3 -S p.py"}}};

TEST(BenchOfAChecker, OnlyARightOneIsTimed) {
  for (const auto& [name, text, command] : kTimedFiles) {
    for (const int lines : {8, 7}) {
      const Folder folder;
      folder.Write(name, absl::StrReplaceAll(
                             text, {{"LINES", kLinesAsText}, {"COUNT", absl::StrCat(lines)}}));
      const Ran ran =
          Shell(absl::StrCat("noughts bench --filter 'yours|calling' --min-time 0.001 ", command),
                folder);
      EXPECT_EQ(ran.exit, lines == 8 ? 0 : 1) << name << ran.err;
      EXPECT_EQ(absl::StrContains(ran.out, "checker/yours"), lines == 8) << name;
      EXPECT_THAT(ran.out, HasSubstr(lines == 8 ? "the calling alone takes" : "FAILED")) << name;
    }
  }
}

}  // namespace
}  // namespace noughts::test
