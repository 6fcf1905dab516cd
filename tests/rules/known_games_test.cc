#include <algorithm>
#include <span>
#include <vector>

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/engine/game_rules.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

// From a brute force that shares no code with Noughts.
struct KnownGame {
  Rules rules;
  size_t lines;
  Outcome value;
  // Positions won by X, won by O, drawn and in progress; games won by X, won by O and drawn; and
  // positions that the mover wins, draws and loses.
  std::string totals;
  int plies_to_end;
  std::vector<uint64_t> distances;  // The positions that are won or lost in 1 ply, in 2, and so on.
};

std::vector<KnownGame> KnownGames() {
  return {
      {{.maker_breaker = true},
       8,
       Outcome::kXWins,
       "698 28 0 4920 197280 80640 0 3319 0 1601",
       7,
       {1854, 1212, 680, 822, 188, 143, 17, 4}},
      {{.rows = 3, .cols = 4, .k = 3, .gravity = true, .maker_breaker = true},
       14,
       Outcome::kXWins,
       "2332 164 0 6091 117874 74890 0 4058 0 2033",
       9,
       {2596, 1256, 840, 545, 462, 194, 139, 36, 21, 2}},

      {{.rows = 2, .cols = 2, .layers = 2, .k = 2},
       28,
       Outcome::kXWins,
       "168 0 0 65 336 0 0 57 0 8",
       3,
       {56, 8, 1}},
      {{.rows = 2, .cols = 3, .layers = 2, .k = 3},
       4,
       Outcome::kDraw,
       "7704 4536 486 120901 63663840 45734544 251942400 36234 84667 0",
       12,
       {36234}},
      {{.rows = 3, .cols = 3, .layers = 2, .k = 3},
       16,
       Outcome::kDraw,
       "11745252 8442436 512 37487145 319886783201088 260111862188640 67421129932800 33307972 "
       "692991 3486182",
       18,
       {32307036, 2900156, 638406, 446862, 250314, 100076, 83848, 33256, 25808, 5832, 2560}},
      {{.rows = 3, .cols = 3, .shape = "XX/X."},
       16,
       Outcome::kXWins,
       "821 452 5 3740 100368 79056 14400 2792 85 863",
       5,
       {2215, 790, 520, 53, 53, 16, 4, 4}},
      {{.rows = 3, .cols = 3, .k = 3, .gravity = true},
       8,
       Outcome::kDraw,
       "118 55 16 505 616 386 308 266 144 95",
       9,
       {193, 61, 51, 24, 16, 10, 6}},
      {{.rows = 3, .cols = 3, .k = 3, .wrap = true},
       12,
       Outcome::kXWins,
       "882 432 0 3880 103248 101088 0 3115 0 765",
       7,
       {2826, 504, 216, 252, 72, 9, 1}},
      {{.rows = 3, .cols = 3, .k = 3},
       8,
       Outcome::kDraw,
       "626 316 16 4520 131184 77904 46080 2836 1052 632",
       9,
       {2358, 508, 356, 124, 122}},
      {{.rows = 3, .cols = 4, .shape = "X./X./XX"},
       28,
       Outcome::kDraw,
       "9710 4874 256 119299 110761344 86758272 132710400 61426 42648 15225",
       12,
       {43237, 10625, 14622, 4064, 3309, 524, 258, 12}},
      {{.rows = 3, .cols = 4, .k = 2, .exact = true},
       29,
       Outcome::kXWins,
       "6738 5089 2 4031 205092 187756 12800 3989 4 38",
       3,
       {3988, 38, 1}},
      {{.rows = 3, .cols = 4, .k = 3, .gravity = true},
       14,
       Outcome::kXWins,
       "1572 926 28 4631 68976 49088 15592 3249 299 1083",
       9,
       {2570, 643, 361, 278, 216, 128, 83, 32, 19, 2}},
      {{.rows = 3, .cols = 4, .k = 3, .misere = true},
       14,
       Outcome::kOWins,
       "12070 20312 28 79563 56875968 79797600 14515200 41577 11910 26076",
       11,
       {2338, 8890, 11144, 20042, 10320, 10938, 2181, 1651, 92, 56, 1}},
      {{.rows = 3, .cols = 4, .k = 3, .wrap = true},
       40,
       Outcome::kXWins,
       "24480 11052 0 34951 11217312 3531600 0 33643 0 1308",
       5,
       {33300, 1260, 342, 48, 1}},
      {{.rows = 3, .cols = 4, .k = 3},
       14,
       Outcome::kXWins,
       "20312 12070 28 79563 79797600 56875968 14515200 64738 3032 11793",
       7,
       {59786, 9396, 3955, 2092, 940, 289, 55, 16, 2}},
      {{.rows = 3, .cols = 5, .k = 3, .gravity = true, .wrap = true},
       50,
       Outcome::kXWins,
       "11325 7250 0 14661 1377230 952870 0 13291 0 1370",
       9,
       {12805, 1135, 390, 185, 85, 45, 10, 5, 1}},
      {{.rows = 4, .cols = 4, .k = 3, .exact = true},
       24,
       Outcome::kXWins,
       "1472568 1076748 298 3848059 837413285472 726947312112 147764736000 3414464 30132 403463",
       5,
       {3331441, 356353, 70510, 42270, 11245, 4278, 1140, 526, 120, 36, 8}},
      {{.rows = 4, .cols = 4, .k = 3, .gravity = true, .misere = true},
       24,
       Outcome::kOWins,
       "7326 10476 18 23930 1444232 1747376 217632 12337 540 11053",
       13,
       {2522, 4764, 4126, 4653, 3000, 2308, 1155, 548, 229, 60, 20, 4, 1}},
      {{.rows = 4, .cols = 4, .k = 3},
       24,
       Outcome::kXWins,
       "1522416 1050026 18 3463541 711350838432 540402605136 29262643200 3199406 1304 262831",
       5,
       {3143087, 232299, 48526, 28190, 7089, 2078, 628, 236, 76, 28}},
      {{.rows = 4, .cols = 4, .k = 4, .gravity = true},
       10,
       Outcome::kDraw,
       "13006 8398 5336 134289 8768620 8543744 30670176 38675 84784 10830",
       16,
       {24685, 4154, 5117, 3712, 5106, 2164, 2865, 655, 756, 138, 138, 7, 8}},
      {{.rows = 4, .cols = 4, .k = 4, .wrap = true},
       16,
       Outcome::kDraw,
       "608032 378864 2808 8473901 4052642614272 3487643974656 4564972339200 4168188 3534017 "
       "771696",
       16,
       {3392304, 561680, 498400, 160352, 231136, 46656, 43596, 3008, 2752}},
      {{.rows = 4, .cols = 4, .shape = "XX/XX"},
       9,
       Outcome::kDraw,
       "342224 215816 6734 9210331 2533404459456 2485716539328 10947479961600 2476460 6397683 "
       "336188",
       16,
       {1979388, 258784, 399874, 68928, 85596, 8476, 11602}},
      {{.rows = 4, .cols = 5, .k = 4, .gravity = true},
       17,
       Outcome::kDraw,
       "469262 338736 37334 3100379 38498892738 39068053266 74938105768 1390516 1266302 443561",
       20,
       {928880, 164414, 136813, 111519, 140180, 93637, 109002, 51265, 54008, 17888, 17355, 4147,
        3731, 622, 495, 67, 50, 2, 2}},
      {{.rows = 5, .cols = 4, .k = 4, .gravity = true},
       17,
       Outcome::kDraw,
       "186130 134604 37080 1348441 1026679764 1139699172 3151203786 509601 675341 163499",
       20,
       {348191, 66275, 58690, 49479, 54248, 30707, 32117, 12877, 12346, 3408, 3321, 679, 608, 72,
        78, 2, 2}},
  };
}

std::string CensusTotalsText(const Census& census) {
  const auto& [positions, canonical, games] = census.totals;
  return absl::StrCat(positions.x_wins, " ", positions.o_wins, " ", positions.draws, " ",
                      positions.in_progress, " ", internal::Decimal(games.x_wins), " ",
                      internal::Decimal(games.o_wins), " ", internal::Decimal(games.draws), " ");
}

void ExpectKnownSolution(const KnownGame& known, Method method) {
  const Solution solution =
      Must(Solve(Must(Game::FromRules(known.rules)), {.methods = {method}, .distance = true}));
  const auto [wins, draws, loses] = solution.totals;
  EXPECT_EQ(absl::StrCat(CensusTotalsText(solution.census), wins, " ", draws, " ", loses),
            known.totals);
  EXPECT_EQ(solution.start.value, known.value);
  EXPECT_EQ(solution.start.plies_to_end, known.plies_to_end);
  std::vector<uint64_t> distances(solution.census.game.cells());
  for (const std::vector<uint64_t>& at_ply : solution.distances)
    std::ranges::transform(distances, std::span(at_ply).subspan(1), distances.begin(), std::plus());
  while (distances.back() == 0) distances.pop_back();
  EXPECT_EQ(distances, known.distances);
}

TEST(KnownGames, HaveTheirFiguresByEachMethodAndInstructionSet) {
  for (const KnownGame& known : KnownGames()) {
    const Game game = Must(Game::FromRules(known.rules));
    SCOPED_TRACE(game.ToString());
    EXPECT_EQ(internal::RulesOf(game).sets().size(), known.lines);

    // The search by hash takes seconds on the largest.
    if (game.cells() <= (known.rules.gravity ? 16 : 12)) ExpectKnownSolution(known, Method::kHash);
    if (known.rules.maker_breaker) continue;
    if (known.rules.gravity) {
      if (!known.rules.wrap) ExpectKnownSolution(known, Method::kSweep);
      continue;
    }
    EXPECT_THAT(known.totals,
                StartsWith(CensusTotalsText(Must(TakeCensus(game, {Method::kCount})))));
    ForEachInstructionSet([&] { ExpectKnownSolution(known, Method::kSweep); });
  }
}

}  // namespace
}  // namespace noughts::test
