// The line protocol, and many targets at once.

#include <string>

#include "absl/strings/str_cat.h"
#include "tests/foreign/verify.h"

namespace noughts::test {
namespace {

// A right program that never flushes, with a statement at the start of its loop.
std::string Program(const std::string& statement) {
  return absl::StrCat("import os, sys\n", kPythonLines, "for b in sys.stdin:\n  b = b.strip()\n  ",
                      statement,
                      "\n  won = [b[i] for i, j, k in LINES if b[i] == b[j] == b[k] != '.']\n  "
                      "print(won[0] if won else '-' if '.' in b else 'D')\n");
}

nlohmann::json RunProgram(const std::string& statement, const std::string& options = "") {
  const Folder folder;
  folder.Write("p.py", Program(statement));
  return Shell("noughts verify --format json " + options + " -- python3 -S p.py '$(touch a); b'",
               folder)
      .Json();
}

TEST(Program, ARightOnePasses) {
  const nlohmann::json json = RunProgram(
      "assert sys.argv[1] == '$(touch a); b' and os.environ['NOUGHTS_K'] == '3'", "--domain all");
  EXPECT_EQ(Summary(json), "pass, status");
  EXPECT_EQ(json["boards"], 19683);
  EXPECT_EQ(Summary(RunProgram("if b[0] == b[1] == b[2] == 'X': print('X wins\\r'); continue")),
            "pass, status");
}

TEST(Program, ACrashIsTracedToItsBoard) {
  const nlohmann::json json =
      RunProgram("if b == 'XO..X...O': sys.stderr.write('oh no\\n'); os.abort()");
  EXPECT_EQ(Summary(json), "wrong: crashes (Aborted) on XO./.X./..O");
  EXPECT_EQ(json["stderr"], "oh no");
  EXPECT_EQ(json["findings"][0]["call"], "echo XO..X...O | python3 -S p.py '$(touch a); b'");
}

TEST(Program, OtherTroublesAreNamed) {
  EXPECT_THAT(
      Summary(RunProgram("if b == 'XO..X...O': continue")),
      AllOf(HasSubstr("too few answers (5,477 for 5,478 boards)"), HasSubstr("XO./.X./..O")));
  const nlohmann::json unknown = RunProgram("if b == 'XO..X...O': print('banana'); continue");
  EXPECT_EQ(Summary(unknown), "wrong; gives an unknown answer");
  EXPECT_EQ(unknown["findings"][0]["answer"], "'banana'");
  EXPECT_THAT(Shell("noughts verify -- yes X").out,
              HasSubstr("more lines than it is given boards"));
  EXPECT_THAT(Shell("noughts verify -- cat /dev/zero").out, HasSubstr("endless output"));
  ExpectRefused("noughts verify -- ./absent", "cannot start ./absent: No such file");
  ExpectRefused("noughts verify --timeout 0 -- cat", "--timeout");
}

// Prints those in `pids` that have not ended within five seconds. Their names are checked, as
// another process may have taken an id.
constexpr const char* kStillAlive =
    "; for i in $(seq 50); do alive=$(for p in $(cat pids); do grep -soE '[(](sh|sleep)[)] [RS]' "
    "/proc/$p/stat; done); [ -z \"$alive\" ] && break; sleep 0.1; done; echo \"[$alive]\"";

TEST(Program, NoChildIsLeftAfterAHang) {
  EXPECT_THAT(Shell(absl::StrCat("noughts verify --timeout 0.3 --unconfined -- "
                                 "sh -c 'sleep 500 & echo $! >>pids; wait' >out; echo $?; cat out",
                                 kStillAlive))
                  .out,
              AllOf(StartsWith("1\n"), HasSubstr("hangs"), testing::EndsWith("[]\n")));
}

// On one core under the batch policy, the signal often comes before the command has run again. The
// larger board starts a child for each thread.
TEST(Program, ASignalLeavesNoChildAndNoVerdict) {
  const Folder folder;
  folder.Write("run.sh",
               "exec noughts verify --size $1 --threads 2 --unconfined -- "
               "sh -c 'sleep 500 & echo $! >>pids; kill $0; wait' $$\n");
  const std::string runs =
      "for i in $(seq 25); do for n in 3 4; do sh run.sh $n; echo $?; done; done";
  for (const char* schedule :
       {"", "chrt -bp 0 $$; taskset -cp $(taskset -cp $$ | grep -o '[0-9]*$') $$ >log; "}) {
    EXPECT_EQ(Shell(absl::StrCat(schedule, runs, " | uniq", kStillAlive), folder).out, "143\n[]\n");
  }
}

TEST(ManyTargets, ASignalLeavesNoCopyOfTheFolder) {
  const Ran ran = Shell(R"(
    mkdir -p own/data tmp && cd own && touch data/{1..900} && echo 'while True: pass' | tee {a,b}.py >log
    for i in $(seq 10); do
      TMPDIR=$PWD/../tmp noughts verify a.py b.py --threads 2 --timeout 600 &
      until [[ -n $(find ../tmp -name 1 -print -quit) ]]; do :; done
      kill $!; wait $!; echo $? $(ls ../tmp)
      rm -rf ../tmp/*
    done | uniq)");
  EXPECT_EQ(ran.out, "143\n");
}

TEST(ManyTargets, OneTableAndNoneStopsTheRest) {
  const Folder folder;
  folder.Write("a.py",
               absl::StrCat(kPythonLines,
                            "def f(b, p): return any(all(b[i] == p for i in l) for l in LINES)\n"));
  folder.Write("b.py", "def f(b):\n  while True: pass\n");
  folder.Write("c<&\x01.py", "def f(b:\n");
  folder.Write("d.js", "const f = b => b[0] && b[0] == b[1] && b[1] == b[2] ? b[0] : ''\n");
  const std::string command = "noughts verify *.py *.js --function f --timeout 1.5 --format ";
  const Ran ran = Shell(command + "json", folder);
  EXPECT_EQ(ran.exit, 1);
  std::string outcomes;
  const nlohmann::json json = ran.Json();
  for (const auto& target : json["targets"])
    absl::StrAppend(&outcomes, target["outcome"].get<std::string>(), ";");
  EXPECT_EQ(outcomes, "pass;timeout;load error;wrong;");
  EXPECT_EQ(Shell("rm b.py; " + command +
                      "junit | python3 -c 'import sys, xml.etree.ElementTree as E\nfor c in "
                      "E.parse(sys.stdin).iter(\"testcase\"): print(c.get(\"name\"), c[0].tag)'",
                  folder)
                .out,
            "a.py:f system-out\nc<&\\x01.py:f error\nd.js:f failure\n");
}

}  // namespace
}  // namespace noughts::test
