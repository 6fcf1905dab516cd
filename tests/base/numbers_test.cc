#include "noughts/base/numbers.h"

#include "noughts/base/random.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

TEST(Numbers, AreSpelledForPeople) {
  EXPECT_EQ(internal::Grouped(0), "0");
  EXPECT_EQ(internal::Grouped(999), "999");
  EXPECT_EQ(internal::Grouped(absl::Uint128Max()),
            "340,282,366,920,938,463,463,374,607,431,768,211,455");
  EXPECT_EQ(internal::Counted(1, "board"), "1 board");
  EXPECT_EQ(internal::Counted(5478, "board"), "5,478 boards");
  EXPECT_EQ(internal::ByteSize(512 << 20), "512M");
  EXPECT_EQ(internal::ByteSize((512 << 20) + 1), "512.1M");
  EXPECT_EQ(internal::TimeSpan(200), "3 min 20 s");
}

TEST(Random, IsSplitMix64) { EXPECT_EQ(Random(0).Next(), 0xe220a8397b1dcdaf); }

}  // namespace
}  // namespace noughts::test
