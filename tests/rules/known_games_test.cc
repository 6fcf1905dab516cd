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
};

std::vector<KnownGame> KnownGames() {
  return {
      {{.rows = 2, .cols = 2, .layers = 2, .k = 2},
       28,
       Outcome::kXWins,
       "168 0 0 65 336 0 0 57 0 8"},
      {{.rows = 2, .cols = 3, .layers = 2, .k = 3},
       4,
       Outcome::kDraw,
       "7704 4536 486 120901 63663840 45734544 251942400 36234 84667 0"},
      {{.rows = 3, .cols = 3, .layers = 2, .k = 3},
       16,
       Outcome::kDraw,
       "11745252 8442436 512 37487145 319886783201088 260111862188640 67421129932800 33307972 "
       "692991 3486182"},
      {{.rows = 3, .cols = 3, .shape = "XX/X."},
       16,
       Outcome::kXWins,
       "821 452 5 3740 100368 79056 14400 2792 85 863"},
      {{.rows = 3, .cols = 3, .k = 3, .gravity = true},
       8,
       Outcome::kDraw,
       "118 55 16 505 616 386 308 266 144 95"},
      {{.rows = 3, .cols = 3, .k = 3, .wrap = true},
       12,
       Outcome::kXWins,
       "882 432 0 3880 103248 101088 0 3115 0 765"},
      {{.rows = 3, .cols = 3, .k = 3},
       8,
       Outcome::kDraw,
       "626 316 16 4520 131184 77904 46080 2836 1052 632"},
      {{.rows = 3, .cols = 4, .shape = "X./X./XX"},
       28,
       Outcome::kDraw,
       "9710 4874 256 119299 110761344 86758272 132710400 61426 42648 15225"},
      {{.rows = 3, .cols = 4, .k = 2, .exact = true},
       29,
       Outcome::kXWins,
       "6738 5089 2 4031 205092 187756 12800 3989 4 38"},
      {{.rows = 3, .cols = 4, .k = 3, .gravity = true},
       14,
       Outcome::kXWins,
       "1572 926 28 4631 68976 49088 15592 3249 299 1083"},
      {{.rows = 3, .cols = 4, .k = 3, .misere = true},
       14,
       Outcome::kOWins,
       "12070 20312 28 79563 56875968 79797600 14515200 41577 11910 26076"},
      {{.rows = 3, .cols = 4, .k = 3, .wrap = true},
       40,
       Outcome::kXWins,
       "24480 11052 0 34951 11217312 3531600 0 33643 0 1308"},
      {{.rows = 3, .cols = 4, .k = 3},
       14,
       Outcome::kXWins,
       "20312 12070 28 79563 79797600 56875968 14515200 64738 3032 11793"},
      {{.rows = 3, .cols = 5, .k = 3, .gravity = true, .wrap = true},
       50,
       Outcome::kXWins,
       "11325 7250 0 14661 1377230 952870 0 13291 0 1370"},
      {{.rows = 4, .cols = 4, .k = 3, .exact = true},
       24,
       Outcome::kXWins,
       "1472568 1076748 298 3848059 837413285472 726947312112 147764736000 3414464 30132 403463"},
      {{.rows = 4, .cols = 4, .k = 3, .gravity = true, .misere = true},
       24,
       Outcome::kOWins,
       "7326 10476 18 23930 1444232 1747376 217632 12337 540 11053"},
      {{.rows = 4, .cols = 4, .k = 3},
       24,
       Outcome::kXWins,
       "1522416 1050026 18 3463541 711350838432 540402605136 29262643200 3199406 1304 262831"},
      {{.rows = 4, .cols = 4, .k = 4, .gravity = true},
       10,
       Outcome::kDraw,
       "13006 8398 5336 134289 8768620 8543744 30670176 38675 84784 10830"},
      {{.rows = 4, .cols = 4, .k = 4, .wrap = true},
       16,
       Outcome::kDraw,
       "608032 378864 2808 8473901 4052642614272 3487643974656 4564972339200 4168188 3534017 "
       "771696"},
      {{.rows = 4, .cols = 4, .shape = "XX/XX"},
       9,
       Outcome::kDraw,
       "342224 215816 6734 9210331 2533404459456 2485716539328 10947479961600 2476460 6397683 "
       "336188"},
      {{.rows = 4, .cols = 5, .k = 4, .gravity = true},
       17,
       Outcome::kDraw,
       "469262 338736 37334 3100379 38498892738 39068053266 74938105768 1390516 1266302 443561"},
      {{.rows = 5, .cols = 4, .k = 4, .gravity = true},
       17,
       Outcome::kDraw,
       "186130 134604 37080 1348441 1026679764 1139699172 3151203786 509601 675341 163499"},
  };
}

std::string CensusTotalsText(const Census& census) {
  const auto& [positions, canonical, games] = census.totals;
  return absl::StrCat(positions.x_wins, " ", positions.o_wins, " ", positions.draws, " ",
                      positions.in_progress, " ", internal::Decimal(games.x_wins), " ",
                      internal::Decimal(games.o_wins), " ", internal::Decimal(games.draws), " ");
}

void ExpectKnownSolution(const KnownGame& known, Method method) {
  const Solution solution = Must(Solve(Must(Game::FromRules(known.rules)), {{method}}));
  const auto [wins, draws, loses] = solution.totals;
  EXPECT_EQ(absl::StrCat(CensusTotalsText(solution.census), wins, " ", draws, " ", loses),
            known.totals);
  EXPECT_EQ(solution.start.value, known.value);
}

TEST(KnownGames, HaveTheirFiguresByEachMethodAndInstructionSet) {
  for (const KnownGame& known : KnownGames()) {
    const Game game = Must(Game::FromRules(known.rules));
    SCOPED_TRACE(game.ToString());
    EXPECT_EQ(internal::RulesOf(game).sets().size(), known.lines);

    // The search by hash takes seconds on the largest.
    if (game.cells() <= (known.rules.gravity ? 16 : 12)) ExpectKnownSolution(known, Method::kHash);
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
