#include "gtest/gtest.h"
#include "tests/support/shell.h"

namespace noughts::test {
namespace {

TEST(ReportCommand, GivesTheSameBytesWithAnyThreads) {
  const Ran ran = Shell(
      "noughts report --size 3x6 -k 3 --out - --threads 1 >a &&"
      "noughts report --size 3x6 -k 3 --out - --threads 3 | cmp - a && cat a");
  EXPECT_EQ(ran.exit, 0);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("<dd>X wins</dd>"), Not(HasSubstr("{{"))));
}

TEST(ReportCommand, KeepsTheFilesNameAsText) {
  EXPECT_THAT(Shell("noughts report --out '<b>&{{data}}' && cat ./*").out,
              HasSubstr("--out '&lt;b&gt;&amp;{{data}}'</pre>"));
}

TEST(ReportCommand, LeavesOutWhatDoesNotFit) {
  const Ran ran = Shell("noughts report --size 2x11 -k 4 --memory 24M --out -");
  EXPECT_EQ(ran.exit, 0);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("Not solved"), HasSubstr("Perfect play is left out")));
  EXPECT_THAT(ran.err, HasSubstr("left out"));
}

TEST(ReportCommand, HarmsNoOlderPage) {
  ExpectRefused("noughts report", "--out");
  ExpectRefused("noughts report --out absent/page.html", "'absent/page.html': No such file");
  ExpectRefused("noughts report --out .", "not a file's name");
  ExpectRefused("noughts report --size 6 --out page.html", "at most 30 cells");
  EXPECT_EQ(
      Shell("echo old >page; (ulimit -f 1; noughts report --out page); echo $?; ls; cat page").out,
      "2\npage\nold\n");
}

TEST(ReportCommand, IsUtf8WhateverTheFilesName) {
  EXPECT_EQ(Shell("noughts report --out $'caf\\xe9.html' && iconv -f utf-8 -t utf-8 caf*").exit, 0);
}

}  // namespace
}  // namespace noughts::test
