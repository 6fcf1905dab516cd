#include "gtest/gtest.h"
#include "tests/support/shell.h"

namespace noughts::test {
namespace {

TEST(WorkDir, GivesTheSameBytesAndLeavesNothing) {
  const Ran ran = Shell(R"(
    for job in 'census --method hash,sweep,count' 'solve --format json'; do
      noughts $job --size 3x4 -k 3 >expected
      noughts $job --size 3x4 -k 3 --work-dir 'new/a b' | cmp - expected && ls -A 'new/a b' && echo same
    done)");
  EXPECT_EQ(ran.out, "same\nsame\n") << ran.err;
}

// Unlike the library's test, these signals can fall between two plies.
TEST(WorkDir, SurvivesSignalsAtAnyMoment) {
  const Ran ran = Shell(R"(
    job='noughts solve --size 3x6 -k 4'
    $job --save expected >expected.out
    RANDOM=5
    for ((run = 1; ; ++run)); do
      signal=$( ((run % 2)) && echo KILL || echo INT)
      timeout --foreground -s $signal $((run * 4 + RANDOM % 9))e-3 $job --save table --work-dir work >out && break
      [[ $? -gt 2 ]] || exit 1
    done
    cmp table expected && cmp out expected.out && ls . work)");
  EXPECT_EQ(ran.out, ".:\nexpected\nexpected.out\nout\ntable\nwork\n\nwork:\n") << ran.err;
}

TEST(WorkDir, GoesOnAfterAFileGrowsTooLarge) {
  const Folder folder;
  const std::string job = "noughts solve --size 4 --work-dir work --save table";
  for (const char* limit : {"0", "8", "40", "150"})
    ExpectRefused(
        std::string("set -o pipefail; (ulimit -f ") + limit + "; " + job + ") 2>&1 | cat >&2",
        "the same command goes on", folder);
  const Ran ran =
      Shell("noughts solve --size 4 --save expected | cmp - <(" + job + ") && cmp table expected",
            folder);
  EXPECT_EQ(ran.exit, 0);
  EXPECT_THAT(ran.err, HasSubstr("going on from the checkpoint"));
}

TEST(WorkDir, GoesOnAfterTheDiskIsFull) {
  if (Shell("unshare -rm mount -t tmpfs none .").exit != 0)
    GTEST_SKIP() << "needs a small disk of its own";
  const Folder folder;
  folder.Write("script", R"(
    mkdir disk && mount -t tmpfs -o size=4M none disk
    job='noughts solve --size 4 --work-dir disk --save table'
    noughts solve --size 4 --save expected >expected.out
    mount -o remount,size=100k disk
    $job; echo refused $?
    # This looks like the job's own file, and so like room that it will have.
    truncate -s 1G disk/noughts-0000000000000000-0.ply
    $job; echo full $?
    mount -o remount,size=4M disk
    $job | cmp - expected.out && cmp table expected && ls disk && echo right)");
  const Ran ran = Shell("unshare -rm bash script", folder);
  EXPECT_EQ(ran.out, "refused 2\nfull 2\nright\n");
  EXPECT_THAT(ran.err, AllOf(HasSubstr("of disk, but 'disk' has room for 100K"),
                             HasSubstr("No space left"), HasSubstr("going on from")));
}

TEST(WorkDir, KeepsAResultThatCouldNotBeWritten) {
  const Ran ran =
      Shell("noughts census --work-dir work >/dev/full; noughts census --work-dir work; ls work");
  EXPECT_THAT(ran.err, HasSubstr("the census is at ply 9"));
  EXPECT_EQ(ran.out, Shell("noughts census").out);
}

TEST(WorkDir, Refusals) {
  ExpectRefused("touch file; noughts census --work-dir file", "cannot work in 'file'");
  ExpectRefused("noughts census --work-dir ''", "--work-dir");
  ExpectRefused("noughts solve --size 4x7 -k 4 --memory 1G", "with --work-dir DIR the sweep needs");
  ExpectRefused("noughts solve --size 4x7 -k 4 --memory 64M --work-dir work; e=$?; ls; exit $e",
                "of memory, but the limit is 64M");
}

TEST(DryRun, SaysWhatAJobNeedsAndDoesNothing) {
  const Folder folder;
  const std::string job = "noughts solve --size 5x6 -k 4 --dry-run --format json --memory 2G";
  const nlohmann::json in_memory = Shell(job, folder).Json();
  EXPECT_EQ(in_memory["fits"], false);
  EXPECT_GT(in_memory["memory_bytes"], uint64_t{150} << 30);
  EXPECT_EQ(in_memory["disk_bytes"], 0);

  const nlohmann::json on_disk = Shell(job + " --work-dir work --save table", folder).Json();
  EXPECT_LE(on_disk["memory_bytes"], uint64_t{2} << 30);
  EXPECT_GT(on_disk["disk_bytes"], on_disk["table_bytes"]);
  EXPECT_GT(on_disk["seconds"], in_memory["seconds"]);
  EXPECT_EQ(Shell("ls", folder).out, "");
  EXPECT_THAT(Shell("noughts census --dry-run").out, HasSubstr("It fits."));
}

}  // namespace
}  // namespace noughts::test
