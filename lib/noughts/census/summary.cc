#include "noughts/census/summary.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "noughts/base/numbers.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {
namespace {

void AddGames(GameCount& sum, const GameCount& games, absl::uint128 weight) {
  sum.x_wins += games.x_wins * weight;
  sum.o_wins += games.o_wins * weight;
  sum.draws += games.draws * weight;
}

std::string Claim(const MethodResult& result, size_t ply) {
  const LayerCount layer = ply < result.layers.size() ? result.layers[ply] : LayerCount();
  return absl::StrFormat(
      "%s has %s positions without a line and %s with one (%s and %s up to symmetry)",
      std::string(ToString(result.method)), Grouped(layer.lineless.positions),
      Grouped(layer.ended.positions), Grouped(layer.lineless.classes),
      Grouped(layer.ended.classes));
}

}  // namespace

absl::uint128 Factorial(int n) { return n <= 1 ? 1 : n * Factorial(n - 1); }

Fraction LowestTerms(absl::uint128 numerator, absl::uint128 denominator) {
  absl::uint128 divisor = denominator;
  for (absl::uint128 rest = numerator; rest != 0;) divisor = std::exchange(rest, divisor % rest);
  return {numerator / divisor, denominator / divisor};
}

absl::uint128 PathsAt(int ply) { return Factorial((ply + 1) / 2) * Factorial(ply / 2); }

absl::StatusOr<Census> Summarise(const Game& game, std::span<const MethodResult> results) {
  const std::vector<LayerCount>& layers = results.front().layers;
  Census census = {.game = game, .methods = {}, .plies = {}, .totals = {}, .random_play = {}};
  for (const MethodResult& result : results) {
    census.methods.push_back(result.method);
    if (result.layers == layers) continue;
    const size_t ply = std::ranges::mismatch(layers, result.layers).in1 - layers.begin();
    return absl::InternalError(absl::StrFormat("the methods disagree on %s at ply %d: %s, but %s",
                                               game.ToString(), ply, Claim(results.front(), ply),
                                               Claim(result, ply)));
  }

  // The paths that arrive at a ply, and do not reach a position without a line, end there.
  absl::uint128 arriving = 1;
  // A game of p moves begins (cells - p)! of the cells! equally likely orders of the whole board.
  GameCount orders;
  for (int ply = 0; ply < std::ssize(layers); ++ply) {
    const auto& [lineless, ended] = layers[ply];
    const bool x_won = ApplyMisere(game, WinFor(MoverAt(ply - 1))) == Outcome::kXWins;
    const bool full = ply == game.cells();
    const auto classify = [&](uint64_t with_line, uint64_t without) {
      return Tally{.x_wins = x_won ? with_line : 0,
                   .o_wins = x_won ? 0 : with_line,
                   .draws = full ? without : 0,
                   .in_progress = full ? 0 : without};
    };
    const absl::uint128 going_on = lineless.positions * PathsAt(ply);
    Census::Counts& counts = census.plies.emplace_back();
    counts.positions = classify(ended.positions, lineless.positions);
    counts.canonical = classify(ended.classes, lineless.classes);
    (x_won ? counts.games.x_wins : counts.games.o_wins) = arriving - going_on;
    if (full) counts.games.draws = going_on;
    arriving = going_on * (game.cells() - ply);

    census.totals.positions += counts.positions;
    census.totals.canonical += counts.canonical;
    AddGames(census.totals.games, counts.games, 1);
    AddGames(orders, counts.games, Factorial(game.cells() - ply));
  }
  const absl::uint128 all = Factorial(game.cells());
  census.random_play = {LowestTerms(orders.x_wins, all), LowestTerms(orders.o_wins, all),
                        LowestTerms(orders.draws, all)};
  return census;
}

}  // namespace noughts::internal
