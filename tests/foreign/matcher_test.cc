#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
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

// Whether the test holds of the cells of some line, by their numbers.
template <typename Test>
bool AnyLine(const Test& test) {
  return std::ranges::any_of(kMasks, [&](unsigned mask) {
    const int first = std::countr_zero(mask);
    const int last = std::bit_width(mask) - 1;
    return test(first, (first + last) / 2, last);
  });
}

template <typename Flat, typename Player>
bool FlatWon(Flat board, Player player) {
  return AnyLine([&](int a, int b, int c) {
    return board[a] == player && board[b] == player && board[c] == player;
  });
}

// NOLINTBEGIN(modernize-avoid-c-arrays): users' boards are such arrays.
template <typename Nested, typename Player>
bool NestedWon(Nested board, Player player) {
  const auto holds = [&](int cell) { return board[cell / 3][cell % 3] == player; };
  return AnyLine([&](int a, int b, int c) { return holds(a) && holds(b) && holds(c); });
}
// NOLINTEND(modernize-avoid-c-arrays)

enum class Square : uint8_t { Empty, X, O };  // NOLINT(readability-identifier-naming)
enum class Stone : uint8_t { kFree, kBlack, kWhite };

TEST(Matcher, TakesABoardOfAnyShapeAndAPlayer) {
  const ObeysTheRules rules;
  // NOLINTBEGIN(modernize-avoid-c-arrays)
  EXPECT_THAT((NestedWon<char (*)[3], char>), rules);
  EXPECT_THAT((NestedWon<const int (&)[3][3], int>), rules);
  // NOLINTEND(modernize-avoid-c-arrays)
  EXPECT_THAT((NestedWon<char**, char>), rules);
  EXPECT_THAT((NestedWon<const std::array<std::array<Square, 3>, 3>&, Square>), rules);
  EXPECT_THAT((NestedWon<std::vector<std::string>&, char>), rules);
  EXPECT_THAT((NestedWon<const classic::Grid&, const std::string&>), rules);
  EXPECT_THAT((FlatWon<const char*, char>), rules);
  EXPECT_THAT((FlatWon<const std::string&, char>), rules);
  EXPECT_THAT((FlatWon<std::string_view, char>), rules);
  EXPECT_THAT((FlatWon<std::span<const int8_t>, int>), rules);
  EXPECT_THAT((FlatWon<std::vector<std::string>, std::string>), rules);
  EXPECT_THAT((FlatWon<std::array<std::optional<Square>, 9>, Square>), rules);
  EXPECT_THAT((FlatWon<const Stone*, Stone>),
              rules.WithSymbols(Stone::kBlack, Stone::kWhite, Stone::kFree));
  EXPECT_THAT([](const Board& board, Mark player) { return FlatWon(board.marks(), player); },
              rules);
  EXPECT_THAT([](uint16_t stones) { return ByMasks<8>(stones, 0) == 'X'; }, rules);
  EXPECT_THAT(
      [](std::bitset<9> x, std::bitset<9> o) { return ByMasks<8>(x.to_ulong(), o.to_ulong()); },
      rules);
  EXPECT_THAT([](uint16_t stones) { return ByMasks<7>(stones, 0) == 'X'; }, Not(rules));
  EXPECT_THAT([](const char* board, char) { return FlatWon(board, 'X'); }, Not(rules));
}

TEST(Matcher, FindsTheUsualSymbolsAndHidesNoFault) {
  const auto winner = [](const std::vector<int>& board) {
    return FlatWon(board, 1) ? 1 : FlatWon(board, 2) ? 2 : 0;
  };
  EXPECT_THAT(winner, ObeysTheRules());
  EXPECT_THAT([](const std::vector<std::vector<char>>& grid) { return ByGrid(grid, '.'); },
              ObeysTheRules());
  EXPECT_THAT(
      [](const std::vector<std::vector<int>>& grid) { return (3 - ByGrid(grid, 0).value_or(3)); },
      Not(ObeysTheRules()));
  const auto equal = [](const std::string& s) {
    return AnyLine([&](int a, int b, int c) { return s[a] == s[b] && s[b] == s[c]; });
  };
  EXPECT_THAT(equal, Not(ObeysTheRules()));
  EXPECT_THAT(equal, ObeysTheRules().WithNumberedCells());
}

template <typename Checker>
std::string Explanation(const Checker& checker, const Game& game = Game()) {
  testing::StringMatchResultListener listener;
  EXPECT_FALSE(testing::ExplainMatchResult(ObeysTheRules(game), checker, &listener));
  return listener.str();
}

TEST(Matcher, RefusesWhatItWouldHaveToGuess) {
  EXPECT_THAT(Explanation(&FlatWon<const Stone*, Stone>), HasSubstr("WithSymbols(x, o, empty)"));
  EXPECT_THAT(
      Explanation([](const std::vector<std::string>& board) { return FlatWon(board, "X"); }),
      HasSubstr("a row or a cell"));
  EXPECT_THAT(Explanation(&FlatWon<std::array<int, 9>, int>, MakeGame(2, 2, 2)),
              HasSubstr("its array is no board of 2x2"));
}

TEST(Matcher, ItsFailureMessageIsTheFindings) {
  EXPECT_THAT(Explanation(&ByMasks<7>),
              AllOf(HasSubstr("never sees diagonal 2"), HasSubstr("checker(0x54, 0x3)")));
  EXPECT_THAT(&ByMasks<8>, Not(ObeysTheRules().WithDraws()));
  EXPECT_THAT(&ByMasks<8>, Not(ObeysTheRules(MakeGame(9, 9, 3))));
}

}  // namespace
}  // namespace noughts::test
