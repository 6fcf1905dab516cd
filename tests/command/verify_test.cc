#include "tests/support/shell.h"

namespace noughts::test {
namespace {

TEST(VerifyCommand, HoldsTheBuiltInCheckersToEachOther) {
  const Ran ran = Shell("noughts verify --format json");
  EXPECT_EQ(ran.exit, 0);
  auto json = ran.Json();
  EXPECT_EQ(json["boards"], 5478);
  EXPECT_EQ(json["exhaustive"], true);
  EXPECT_EQ(json["disagreements"], 0);
  EXPECT_EQ(json["findings"].dump(), "[]");
  EXPECT_THAT(json["checkers"].dump(),
              StartsWith(R"(["scalar","all-lines","bitboard","incremental","batch","referee"])"));
  EXPECT_EQ(Shell("noughts verify --domain all --format json").Json()["boards"], 19683);
}

TEST(VerifyCommand, SaysWhenItWasNotExhaustive) {
  const Ran ran = Shell("noughts verify --size 7 --random-games 5");
  EXPECT_EQ(ran.exit, 0);
  EXPECT_THAT(ran.out, HasSubstr("not exhaustive"));
}

}  // namespace
}  // namespace noughts::test
