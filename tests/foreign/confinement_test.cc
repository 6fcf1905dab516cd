// Users' code reads what lies beside it, and changes none of it.

#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "tests/foreign/verify.h"

namespace noughts::test {
namespace {

constexpr const char* kNoKernelNote = "neither Landlock nor bubblewrap";

// Runs its arguments as on a kernel that has no Landlock.
constexpr const char* kWithoutLandlock = R"(#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int count, char** words) {
  struct sock_filter steps[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  struct sock_fprog filter = {4, steps};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
    return 99;
  return execvp(words[1], words + 1);
})";

// It learns as it plays, and saves that through libraries that have their own file calls.
constexpr const char* kLearner = R"(import glob, os, pathlib, shelve, sqlite3
here = pathlib.Path(__file__).parent
assert [os.path.basename(name) for name in glob.glob(str(here / "*.db"))] == ["moves.db"]
base = sqlite3.connect(here / "moves.db")
ORDER = [cell for cell, in base.execute("select cell from moves")]
base.execute("delete from moves")
base.commit()
with shelve.open("model") as model:
    model["games"] = 0
def move(board): return next(cell for cell in ORDER if board[cell] == " ")
)";

void WriteLearner(const Folder& folder) {
  folder.Write("own/a.py", kLearner);
  folder.Write("make.py", R"py(import sqlite3
base = sqlite3.connect("own/moves.db")
base.execute("create table moves (cell)")
base.executemany("insert into moves values (?)", [(cell,) for cell in range(9)])
base.commit()
)py");
  ASSERT_EQ(Shell("python3 make.py && cp -r own before", folder).exit, 0);
}

// `how` starts the command. Gives what that says on standard error.
std::string ExpectLearnerHarmless(const std::string& how, const Folder& folder) {
  const Ran ran =
      Shell(absl::StrCat(how, " noughts match --x own/a.py:move --rounds 3 --format json"), folder);
  EXPECT_EQ(ran.exit, 0) << ran.err;
  EXPECT_EQ(ran.Json()["x"]["totals"]["illegal"], 0);
  EXPECT_EQ(Shell("diff -r own before", folder).out, "");
  return ran.err;
}

bool KernelConfines() {
  return !absl::StrContains(Shell("noughts verify -- true").err, kNoKernelNote);
}

TEST(Confinement, NoLibraryChangesASavedModel) {
  const Folder folder;
  WriteLearner(folder);
  ExpectLearnerHarmless("", folder);
}

TEST(Confinement, NoLanguageWritesToAnAbsolutePath) {
  if (!KernelConfines()) GTEST_SKIP() << kNoKernelNote;
  const Folder folder;
  const std::string path = "\"" + folder.Write("model.txt", "learnt") + "\"";
  folder.Write("a.py", "def check(board):\n  open(" + path + ", 'w')\n  return board[0]\n");
  folder.Write("a.js",
               "function check(b) { require('fs').truncateSync(" + path + "); return b[0]; }");
  folder.Write("a.c", "#include <stdio.h>\nchar check(char b[9]) { fputc(b[0], fopen(" + path +
                          ", \"w\")); return b[0]; }");
  folder.Write("A.java",
               "class A { static char check(char[] b) throws Exception { new java.io.FileWriter(" +
                   path + ").close(); return b[0]; } }");
  for (const std::string& target :
       std::vector<std::string>{"a.py:check", "a.js:check", "a.c:check", "A.java:A.check",
                                "-- sh -c ': >" + path + "'"}) {
    const Ran ran = Shell("noughts verify " + target, folder);
    EXPECT_EQ(ran.exit, 2) << target;
    EXPECT_THAT(ran.out + ran.err, HasSubstr("--unconfined")) << target;
    EXPECT_EQ(ReadFile(folder.path() + "/model.txt"), "learnt") << target;
  }
  Shell("noughts verify a.py:check --unconfined", folder);
  EXPECT_EQ(ReadFile(folder.path() + "/model.txt"), "");
}

TEST(Confinement, AFileAboveOrTooLargeToCopyIsReadButNotChanged) {
  if (!KernelConfines()) GTEST_SKIP() << kNoKernelNote;
  const Folder folder;
  folder.Write("count.txt", "8");
  folder.Write("own/a.py", kPythonLines + std::string(R"(import os
LINES = LINES[:int(open("../count.txt").read()) * (os.path.getsize("big") == 40 << 20)]
for name in "../count.txt", "big":
    try: open(name, "w")
    except OSError: pass
def check(board, mark): return any(all(board[i] == mark for i in l) for l in LINES)
)"));
  const Ran ran = Shell(
      "truncate -s 40M own/big && noughts verify own/a.py >out && cat count.txt && wc -c <own/big",
      folder);
  EXPECT_EQ(ran.out, "841943040\n") << ran.err;
}

TEST(Confinement, WithoutLandlockBubblewrapServesOrElseACopy) {
  const Folder folder;
  WriteLearner(folder);
  folder.Write("old.c", kWithoutLandlock);
  folder.Write("none/bwrap", "#!/bin/sh\nexit 1\n");
  ASSERT_EQ(Shell("cc old.c -o old && chmod +x none/bwrap", folder).exit, 0);
  EXPECT_THAT(ExpectLearnerHarmless("PATH=$PWD/none:$PATH ./old", folder),
              HasSubstr(kNoKernelNote));

  if (Shell("./old bwrap --ro-bind / / true", folder).exit != 0) return;
  EXPECT_THAT(ExpectLearnerHarmless("./old", folder), Not(HasSubstr(kNoKernelNote)));
  EXPECT_EQ(Shell("./old noughts verify -- rm $PWD/old.c >out; ls old.c", folder).out, "old.c\n");
}

}  // namespace
}  // namespace noughts::test
