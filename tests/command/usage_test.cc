#include "tests/support/shell.h"

namespace noughts::test {
namespace {

TEST(Usage, HasHelpAndAVersion) {
  EXPECT_EQ(Shell("noughts --version").out, "noughts " + std::string(kVersion) + "\n");
  for (const std::string command : {"census", "positions", "perft", "verify"}) {
    EXPECT_THAT(Shell("noughts --help").out, HasSubstr(command));
    EXPECT_THAT(Shell("noughts " + command + " --help").out,
                HasSubstr("Example:\n  noughts " + command));
  }
}

TEST(Usage, BadOptionsAreRefusedByName) {
  ExpectRefused("noughts", "give a command");
  ExpectRefused("noughts cenus", "'cenus' is not a command");
  ExpectRefused("noughts census --bogus", "--bogus");
  ExpectRefused("noughts census --size", "--size");
  ExpectRefused("noughts census --size 3y3", "--size '3y3'");
  ExpectRefused("noughts census --size 0", "1 to 20");
  ExpectRefused("noughts census --size 21x1", "1 to 20");
  ExpectRefused("noughts census -k 4", "k must be 1 to 3");
  ExpectRefused("noughts census --threads 0", "--threads '0'");
  ExpectRefused("noughts census --memory lots", "--memory 'lots'");
  ExpectRefused("noughts census --method sweep,guess", "--method 'guess'");
  ExpectRefused("noughts census --format xml", "--format 'xml'");
  ExpectRefused("noughts positions --ply 10", "--ply '10'");
  ExpectRefused("noughts perft XX./.../...", "too many X");
  ExpectRefused("NOUGHTS_ISA=abacus noughts census", "NOUGHTS_ISA");
}

TEST(Usage, JobsThatCannotFitAreRefused) {
  ExpectRefused("noughts census --size 5 -k 4 --memory 10M", "the limit is 10M");
  ExpectRefused("noughts census --size 6", "at most 30 cells");
  ExpectRefused("noughts perft --size 15", "--depth");
}

TEST(Usage, AFailedWriteIsAnError) {
  ExpectRefused("noughts census >/dev/full", "No space left");
  ExpectRefused("noughts positions --size 5 >/dev/full", "No space left");
  ExpectRefused("ulimit -f 8; noughts positions >file", "incomplete");
}

}  // namespace
}  // namespace noughts::test
