// The Gomocup protocol, against a small engine that takes the first empty cell.

#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/shell.h"

namespace noughts::test {
namespace {

// With a fault, it shows that at its second move, and only in the first game.
constexpr const char* kEngine = R"(
import os, subprocess, sys, time
fault = sys.argv[1] if len(sys.argv) > 1 and not os.path.exists("seen") else ""
open("seen", "w").close()
log = open("log", "a", buffering=1)
print(os.getpid(), subprocess.Popen(["sleep", "600"]).pid, file=open("pids", "a"))
taken, moves = set(), 0
def say(text, end="\r\n"): print(text, end=end, flush=True)
def point(text): return tuple(map(int, text.split(",")[:2]))
def move():
    global moves
    moves += 1
    cell = next((x, y) for y in range(height) for x in range(width) if (x, y) not in taken)
    say("MESSAGE 1,1\n\nDEBUG " + "x" * 9000, "\r")
    if moves == 2:
        if fault == "hang": time.sleep(600)
        if fault == "crash": sys.exit("out of ideas")
        if fault == "taken": return say("%d,%d" % min(taken))
        if fault == "far": return say("99,-1")
        if fault == "error": return say("ERROR no memory")
        while fault == "flood": say("MESSAGE more")
        if fault == "suggest": return say("SUGGEST %d,%d" % cell)
    taken.add(cell)
    say("%d,%d" % cell, "\n")
for line in sys.stdin:
    log.write(line.strip() + "\n")
    word, _, rest = line.strip().partition(" ")
    if word == "START" and fault == "size": say("ERROR unsupported size")
    elif word in ("START", "RECTSTART"):
        width, height = point(rest + "," + rest)
        say("MESSAGE hello\nOK - ready")
    elif word in ("TURN", "PLAY") or word[0].isdigit():
        taken.add(point(rest or word))
        if word == "PLAY": say(rest)
    elif word == "INFO" and fault == "complain": say("UNKNOWN key\nERROR too little memory")
    elif word == "END" and fault != "stay": break
    if word in ("TURN", "BEGIN", "DONE"): move()
)";

class Piskvork : public testing::Test {
 protected:
  Ran Run(const std::string& fault, const std::string& options) {
    folder_.Write("engine.py", kEngine);
    Ran ran = Shell(absl::StrCat("rm -f seen log; noughts ", options,
                                 " 'piskvork:python3 engine.py ", fault, "' --unconfined"),
                    folder_);
    // A process that has been killed may wait a moment to be reaped.
    EXPECT_EQ(Shell(R"(for i in $(seq 500); do
        left=$(for p in $(cat pids); do grep -s State: /proc/$p/status | grep -v zombie; done)
        [[ -z $left ]] && break; sleep 0.02; done; echo $left)",
                    folder_)
                  .out,
              "\n");
    return ran;
  }

  std::string Log() const { return ReadFile(folder_.path() + "/log"); }

  Folder folder_;
};

TEST_F(Piskvork, SpeaksAsTheProtocolSays) {
  const std::string two_moves = "<<<$'a1\\nquit'";
  EXPECT_THAT(Run("", "play --size 6x7 --exact --timeout 30 " + two_moves + " --x").out,
              HasSubstr("X plays 2\n"));
  EXPECT_EQ(Log(),
            "RECTSTART 7,6\nINFO timeout_turn 30000\nINFO timeout_match 0\nINFO game_type 1\nINFO "
            "rule 1\n"
            "INFO time_left 2147483647\nBEGIN\nINFO time_left 2147483647\nTURN 0,5\nEND\n");
  Run("", "play --game gomoku --moves h8,i9,a15 <<<quit --o");
  EXPECT_THAT(Log(), AllOf(StartsWith("START 15\n"), HasSubstr("INFO rule 0\n"),
                           HasSubstr("\n8,6,1\n"), HasSubstr("\n7,7,2\n"), HasSubstr("\n0,0,2\n"),
                           testing::EndsWith("DONE\nEND\n")));
}

TEST_F(Piskvork, AFaultLosesOneGameAndNothingElse) {
  for (const auto& [fault, problem, detail] : {std::tuple("hang", "timeout", "its 1 s"),
                                               {"flood", "timeout", "its 1 s"},
                                               {"crash", "crash", "out of ideas"},
                                               {"taken", "illegal_move", "it is taken"},
                                               {"far", "illegal_move", "99,-1"},
                                               {"error", "illegal_move", "no memory"}}) {
    const Ran ran =
        Run(fault, "match --size 5 --x random --rounds 2 --timeout 1 --format json --o");
    EXPECT_EQ(ran.exit, 1) << fault;
    const nlohmann::json problems = ran.Json()["problems"];
    ASSERT_EQ(problems.size(), 1) << fault;
    EXPECT_EQ(problems[0]["round"], 1);
    EXPECT_EQ(problems[0]["problem"], problem);
    EXPECT_THAT(problems[0]["detail"].get<std::string>(), HasSubstr(detail));
  }
}

TEST_F(Piskvork, TakesSuggestionsAndComplaintsAndEndsAnEngineThatStays) {
  for (const char* fault : {"suggest", "complain", "stay"})
    EXPECT_EQ(Run(fault, "match --size 5 --x random --rounds 2 --swap --o").exit, 0) << fault;
}

TEST_F(Piskvork, WhatIsNoGameIsAnError) {
  EXPECT_THAT(Run("size", "match --size 5 --o").err, HasSubstr("unsupported size"));
  ExpectRefused("noughts match --size 5 --o piskvork:no-such-engine", "cannot start it");
  ExpectRefused("noughts match --game connect4 --o piskvork:true", "only five in a row");
}

}  // namespace
}  // namespace noughts::test
