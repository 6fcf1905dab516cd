// Where results and tables are written.

#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/shell.h"

namespace noughts::test {
namespace {

TEST(Out, HoldsWhatStandardOutputWould) {
  for (const char* command : {"census", "solve --format json", "solve --size 4 --work-dir w"}) {
    const Ran ran = Shell(absl::StrCat("noughts ", command, " --out file && noughts ", command,
                                       " | cmp - file && echo same"));
    EXPECT_EQ(ran.out, "same\n") << command << ran.err;
  }
}

TEST(Out, WritesThroughLinksAndKeepsTheMode) {
  for (const char* command : {"solve --save", "solve --out", "census --out", "report --out"}) {
    const Ran ran = Shell(absl::StrCat("write() { noughts ", command, R"( "$1" >/dev/null; }
        touch real; chmod 600 real; ln -s real link; ln -s new dangling
        write link; write dangling
        stat -c '%F' link dangling; stat -c %a real; [[ -s real && -s new ]] && echo written)"));
    EXPECT_EQ(ran.out, "symbolic link\nsymbolic link\n600\nwritten\n") << command << ran.err;
  }
}

TEST(Out, MayBeAPipe) {
  const Ran ran = Shell(R"(
    noughts census --out /dev/stdout | cmp - <(noughts census) && echo -n +
    noughts solve --save table --out result
    noughts solve --save /dev/stdout --out result | cmp - table && echo -n +)");
  EXPECT_EQ(ran.out, "++") << ran.err;
}

TEST(Out, AFailedWriteKeepsTheCheckpoint) {
  for (const char* where : {"--out /dev/full", ">&-"}) {
    const Ran ran = Shell(absl::StrCat("noughts solve --size 4 --work-dir w ", where,
                                       "; echo $?; ls w/*.checkpoint; grep -l draw w/*.lock"));
    EXPECT_EQ(ran.out, "2\nw/noughts.checkpoint\n") << where << ran.err;
  }
}

TEST(Out, TakesNoNameThatIsInUse) {
  ExpectRefused("mkdir w; noughts solve --work-dir w --save w/noughts.checkpoint",
                "needs that name");
  ExpectRefused("mkdir w; ln -s w v; noughts solve --work-dir w --out v/noughts.lock",
                "needs that name");
  ExpectRefused("noughts solve --save a --out ./a", "--save has that name");
  ExpectRefused("noughts census --out absent/file", "cannot write the result 'absent/file'");
}

TEST(Advice, CanBeFollowed) {
  EXPECT_THAT(Shell("noughts perft --size 15").err,
              AllOf(HasSubstr("--depth"), Not(HasSubstr("census"))));
  EXPECT_THAT(Shell("noughts perft --size 5").err, HasSubstr("census"));
  EXPECT_THAT(Shell("noughts solve --size 5x6 -k 4 --dry-run --memory 1T").out,
              testing::ContainsRegex("disk, with --work-dir +about"));
}

TEST(Advice, ASearchForWhatCannotBeEnds) {
  for (const char* options : {"", "--sample 3"}) {
    const Ran ran =
        Shell(absl::StrCat("timeout 60 noughts positions --size 20 -k 2 --status draw ", options));
    EXPECT_EQ(ran.exit, 0) << ran.err;
    EXPECT_EQ(ran.out, "");
  }
}

}  // namespace
}  // namespace noughts::test
