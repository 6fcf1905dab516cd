#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "noughts/noughts.h"
#include "noughts/testing/matchers.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

constexpr std::array<unsigned, 8> kMasks = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

template <size_t Count>
char ByMasks(uint64_t x, uint64_t o) {
  for (size_t i = 0; i < Count; ++i) {
    if ((x & kMasks[i]) == kMasks[i]) return 'X';
    if ((o & kMasks[i]) == kMasks[i]) return 'O';
  }
  return ' ';
}

template <typename Cell>
std::optional<Cell> ByGrid(const std::vector<std::vector<Cell>>& grid, Cell empty) {
  for (const unsigned mask : kMasks) {
    std::vector<Cell> line;
    for (int cell = 0; cell < 9; ++cell) {
      if ((mask >> cell & 1) != 0) line.push_back(grid[cell / 3][cell % 3]);
    }
    if (line[0] != empty && line[0] == line[1] && line[1] == line[2]) return line[0];
  }
  return std::nullopt;
}

TEST(Matcher, TakesEachFormOfChecker) {
  EXPECT_THAT(Classify, ObeysTheRules(MakeGame(2, 4, 3, true)).WithDraws());
  EXPECT_THAT(ByMasks<8>, ObeysTheRules());
  EXPECT_THAT([](const classic::Grid& grid) { return Must(classic::GameState(grid)); },
              ObeysTheRules().WithDraws());
  EXPECT_THAT([](const std::vector<std::vector<char>>& grid) { return ByGrid(grid, ' '); },
              ObeysTheRules());
  EXPECT_THAT([](std::vector<std::vector<int>>& grid) { return ByGrid(grid, 0); }, ObeysTheRules());
}

TEST(Matcher, ItsFailureMessageIsTheFindings) {
  testing::StringMatchResultListener listener;
  EXPECT_FALSE(testing::ExplainMatchResult(ObeysTheRules(), &ByMasks<7>, &listener));
  EXPECT_THAT(listener.str(),
              AllOf(HasSubstr("never sees diagonal 2"), HasSubstr("checker(0x54, 0x3)")));
  EXPECT_THAT(&ByMasks<8>, Not(ObeysTheRules().WithDraws()));
  EXPECT_THAT(&ByMasks<8>, Not(ObeysTheRules(MakeGame(9, 9, 3))));
}

}  // namespace
}  // namespace noughts::test
