// `noughts verify FOLDER`.

#include <string>

#include "tests/foreign/verify.h"

namespace noughts::test {
namespace {

TEST(Submissions, EachFileOrFolderGetsOneRow) {
  const Folder folder;
  ASSERT_EQ(Shell("mkdir -p class/bo/src class/empty", folder).exit, 0);
  const std::string python =
      "def show(board): print(board)\ndef has_won(board, mark):\n  return any(all(board[i] == mark "
      "for i in l) for l in LINES)\n";
  folder.Write("class/al.py", kPythonLines + python);
  folder.Write("class/bo/src/game.js",
               kJsLines + std::string("LINES.pop();\nconst isWinner = (b, mark) => LINES.some(l => "
                                      "l.every(i => b[i] === mark));"));
  folder.Write("class/bo/src/menu.js", "function show() { alert('hello'); }");
  folder.Write("class/cy.c", "int check_win(char b[9] {");
  folder.Write("class/di.py",
               "def check(board):\n  open('/dev/stderr', 'w').write('.')\n  while True: pass\ndef "
               "winner(board):\n  while True: pass\n");
  folder.Write("class/ed.rb", "");
  folder.Write("class/README.md", "");
  const Ran ran = Shell("noughts verify class --timeout 1 --format json", folder);
  const nlohmann::json json = ran.Json();
  std::string rows;
  for (const auto& row : json["targets"])
    rows += row["target"].get<std::string>() + " " + row["outcome"].get<std::string>() + "\n";
  EXPECT_EQ(rows,
            "class/al.py:has_won pass\nclass/bo/src/game.js:isWinner wrong\nclass/cy.c load error\n"
            "class/di.py:check timeout\nclass/ed.rb load error\nclass/empty load error\n");
  EXPECT_EQ(json["skipped"].dump(), R"(["class/README.md"])");
  EXPECT_NE(ran.exit, 0);
  EXPECT_THAT(Shell("rm class/di.py; noughts verify class --format junit", folder).out,
              AllOf(HasSubstr(R"(tests="5")"), HasSubstr("never sees diagonal 2")));
}

TEST(Submissions, OneThatHangsIsWaitedForOnce) {
  const Folder folder;
  const std::string hang =
      "  os.mkfifo(tempfile.mktemp(dir=os.environ['CALLS']))\n  while True: pass\n";
  ASSERT_EQ(Shell("mkdir -p calls class/al", folder).exit, 0);
  const std::string source =
      "import os, tempfile\ndef check(board):\n" + hang + "def winner(board):\n" + hang;
  for (const char* file : {"class/al/a.py", "class/al/b.py"}) folder.Write(file, source);
  EXPECT_THAT(
      Shell("CALLS=$PWD/calls noughts verify class --timeout 0.5 --unconfined | grep -c timeout; "
            "ls calls | wc -l",
            folder)
          .out,
      testing::EndsWith("\n1\n"));
}

}  // namespace
}  // namespace noughts::test
