#include "noughts/census/paths.h"

#include <algorithm>
#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"
#include "noughts/sweep/free_play/stone_orders.h"

namespace noughts::internal {
namespace {

// The most times that a prime divides the product, along a game, of the numbers of open columns.
int MostFactors(int prime, int rows, int cols) {
  constexpr int kImpossible = -1;
  std::vector<int> most(cols + 1, kImpossible);  // By the columns that are open.
  most[cols] = 0;
  for (int ply = 0; ply < rows * cols; ++ply) {
    std::vector<int> next(cols + 1, kImpossible);
    for (int open = 1; open <= cols; ++open) {
      if (most[open] == kImpossible) continue;
      int factors = most[open];
      for (int rest = open; rest % prime == 0; rest /= prime) ++factors;
      for (const int after : {open - 1, open}) {
        const int in_open_columns = ply + 1 - (cols - after) * rows;
        if (in_open_columns >= 0 && in_open_columns <= after * (rows - 1))
          next[after] = std::max(next[after], factors);
      }
    }
    most = std::move(next);
  }
  return most[0];
}

}  // namespace

absl::uint128 CommonDenominator(const Game& game) {
  if (!game.rules().gravity) return Factorial(game.cells());
  absl::uint128 product = 1;
  for (const int prime : {2, 3, 5, 7, 11, 13, 17, 19}) {
    static_assert(kMaxSide < 23);
    for (int i = MostFactors(prime, game.rows(), game.cols()); i > 0; --i) {
      product *= prime;
      if ((product >> 120) != 0) return 0;
    }
  }
  return product;
}

Fraction LowestTerms(absl::uint128 numerator, absl::uint128 denominator) {
  if (denominator == 0) return {0, 0};
  absl::uint128 divisor = denominator;
  for (absl::uint128 rest = numerator; rest != 0;) divisor = std::exchange(rest, divisor % rest);
  return {numerator / divisor, denominator / divisor};
}

absl::uint128 Factorial(int n) { return n <= 1 ? 1 : n * Factorial(n - 1); }

absl::uint128 OrdersOfStones(int ply) { return Factorial((ply + 1) / 2) * Factorial(ply / 2); }

absl::StatusOr<std::vector<PlyPaths>> CountPaths(const Game& game,
                                                 std::span<const LayerCount> layers) {
  std::vector<absl::uint128> lineless;
  if (RulesOf(game).Has(kAnyOrder)) {
    for (int ply = 0; ply < std::ssize(layers); ++ply)
      lineless.push_back(layers[ply].lineless.positions * OrdersOfStones(ply));
  } else {
    NOUGHTS_ASSIGN_OR_RETURN(const StoneOrders orders, StoneOrders::Create(game));
    NOUGHTS_ASSIGN_OR_RETURN(lineless, orders.CountLinelessPaths());
  }
  // The paths that arrive at a ply, and do not come to a position without a line, end there.
  absl::uint128 arriving = 1;
  std::vector<PlyPaths> plies;
  for (int ply = 0; ply < std::ssize(layers); ++ply) {
    // A path begins this many of the equally likely orders of the whole board.
    const absl::uint128 orders = Factorial(game.cells() - ply);
    const absl::uint128 ended = arriving - lineless[ply];
    plies.push_back({{lineless[ply], lineless[ply] * orders}, {ended, ended * orders}});
    arriving = lineless[ply] * (game.cells() - ply);
  }
  return plies;
}

}  // namespace noughts::internal
