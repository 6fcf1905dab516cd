// For generated files, the verdict equals that of loading the file afresh for each board.

#include <array>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "noughts/base/random.h"
#include "noughts/noughts.h"
#include "tests/foreign/verify.h"

namespace noughts::test {
namespace {

// In Python, and in JavaScript. `@` is any name for the table so far, and `#` makes a name new.
using Code = std::array<const char*, 2>;

constexpr Code kStart = {
    "LINES = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]]\nboard = [''] * 9",
    "let LINES = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]];\nconst board = "
    "Array(9).fill('');"};

// Each makes a name, `table#`, for the table or for a copy of it.
constexpr std::array<Code, 5> kAliases = {{
    {"table# = @", "const table# = @;"},
    {"table# = list(@)", "const table# = [...@];"},
    {"def get#(): return @\ntable# = get#()", "const get# = () => @;\nvar table# = get#();"},
    {"rules# = {'lines': @}\ntable# = rules#['lines']",
     "const rules# = {lines: @};\nconst {lines: table#} = rules#;"},
    {"class Rules#: lines = @\ntable# = Rules#().lines",
     "class Rules# { lines = @; }\nlet table# = new Rules#().lines;"},
}};

constexpr std::array<Code, 10> kChanges = {{
    {"@.pop()", "@.pop();"},
    {"@.reverse()", "@.reverse();"},
    {"@ += [[2, 4, 6]]", "@.push([2, 4, 6]);"},
    {"LINES = @[1:] + @[:1]", "LINES = [...@.slice(1), @[0]];"},
    {"for line in @[:1]: line[2] = 5", "for (const line of @.slice(0, 1)) line[2] = 5;"},
    {"def drop#(lines): del lines[0]\ndrop#(@)",
     "drop#(@);\nfunction drop#(lines) { lines.shift(); }"},
    {"def unused#(): @.clear()", "function unused#() { @.length = 0; }"},
    {"if len(@) < 8: @.append([2, 4, 6])", "if (@.length < 8) @.push([2, 4, 6]);"},
    {"try: 1 / 0\nexcept ZeroDivisionError: last# = @.pop()\n@.insert(0, last#)",
     "try { null.x; } catch (e) { var last# = @.pop(); }\n@.unshift(last#);"},
    {"if __name__ == '__main__': @.pop()", "if (require.main === module) @.pop();"},
}};

constexpr std::array<Code, 3> kCheckers = {{
    {"def check(board):\n  for a, b, c in LINES:\n    if board[a] == board[b] == board[c] != '': "
     "return board[a]\n  return ''",
     "function check(board) { for (const [a, b, c] of LINES) if (board[a] !== '' && board[a] === "
     "board[b] && board[b] === board[c]) return board[a]; return ''; }"},
    {"def has(board, mark, lines=@): return any(all(board[i] == mark for i in l) for l in "
     "lines)\ncheck = lambda board: 'X' if has(board, 'X') else 'O' if has(board, 'O') else ''",
     "const has = (board, mark, lines = @) => lines.some(l => l.every(i => board[i] === "
     "mark));\nconst check = (board) => has(board, 'X') ? 'X' : has(board, 'O') ? 'O' : '';"},
    {"def check(board):\n  while @:\n    a, b, c = @.pop()\n    if board[a] == board[b] == "
     "board[c] != '': return board[a]\n  return ''",
     "function check(board) { while (@.length) { const [a, b, c] = @.pop(); if (board[a] !== '' && "
     "board[a] === board[b] && board[b] === board[c]) return board[a]; } return ''; }"},
}};

// They print the answers for the boards of standard input, with a dot for no winner.
constexpr Code kDirectCalls = {R"(import sys
code = compile(open(sys.argv[1]).read(), "a", "exec")
for line in sys.stdin:
    scope = {"__name__": "a"}
    exec(code, scope)
    print(scope["check"]([cell.strip(".") for cell in line.strip()]) or ".", end="")
)",
                               R"(const fs = require('fs');
const load = new Function('require', 'module', fs.readFileSync(process.argv[2]) + '; return check;');
const lines = fs.readFileSync(0, 'utf8').trim().split('\n');
process.stdout.write(lines.map(line => load(require, {})([...line].map(cell => cell.replace('.', ''))) || '.').join(''));
)"};

std::string Generate(Random& random, size_t language) {
  std::vector<std::string> names = {"LINES"};
  std::string source = kStart[language];
  int count = 0;
  const auto add = [&](const auto& choices) {
    const char* code = choices[random.Below(choices.size())][language];
    absl::StrAppend(&source, "\n",
                    absl::StrReplaceAll(code, {{"@", names[random.Below(names.size())]},
                                               {"#", absl::StrCat(++count)}}));
  };
  const auto change = [&] {
    if (random.Below(2) == 0) return add(kChanges);
    add(kAliases);
    names.push_back(absl::StrCat("table", count));
  };
  for (int i = 0; i < 3; ++i) change();
  add(kCheckers);
  for (int i = 0; i < 2; ++i) change();
  return source + "\n";
}

void ExpectTheVerdictsOfDirectCalls(size_t language, const std::string& ending,
                                    const std::string& runtime, int files) {
  std::string boards;
  std::string winners;
  ASSERT_TRUE(ForEachPosition(Game(), {}, [&](const Position& position) {
                const Board board = position.ToBoard();
                boards += absl::StrReplaceAll(board.ToString(), {{"/", ""}}) + "\n";
                winners += Classify(board) == Outcome::kXWins   ? 'X'
                           : Classify(board) == Outcome::kOWins ? 'O'
                                                                : '.';
                return true;
              }).ok());
  const Folder folder;
  folder.Write("boards", boards);
  folder.Write("direct" + ending, kDirectCalls[language]);
  Random random(language + 1);
  std::set<std::string> outcomes;
  for (int i = 0; i < files; ++i) {
    const std::string source = Generate(random, language);
    SCOPED_TRACE(source);
    folder.Write("a" + ending, source);
    const std::string answers =
        Shell(absl::StrCat(runtime, " direct", ending, " a", ending, " <boards"), folder).out;
    ASSERT_EQ(answers.size(), winners.size());
    int wrong = 0;
    for (size_t at = 0; at < answers.size(); ++at) wrong += answers[at] != winners[at] ? 1 : 0;
    const nlohmann::json json =
        Shell("noughts verify a" + ending + ":check --format json", folder).Json();
    EXPECT_EQ(json["outcome"], wrong == 0 ? "pass" : "wrong") << json;
    EXPECT_EQ(json["disagreements"], wrong);
    outcomes.insert(json["outcome"].get<std::string>());
  }
  EXPECT_THAT(outcomes, testing::ElementsAre("pass", "wrong"));
}

TEST(FreshImport, Python) { ExpectTheVerdictsOfDirectCalls(0, ".py", "python3", 25); }

TEST(FreshImport, JavaScript) { ExpectTheVerdictsOfDirectCalls(1, ".js", "node", 20); }

}  // namespace
}  // namespace noughts::test
