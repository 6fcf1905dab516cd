#include "noughts/census/methods.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {
namespace {

// One part of the paths that end at a ply, by outcome.
GameCount EndingAt(const Game& game, int ply, const PlyPaths& paths, absl::uint128 Paths::* part) {
  GameCount games;
  const auto add = [&](Outcome lines, absl::uint128 count) {
    const Outcome outcome = WinnerOf(game, lines);
    (outcome == Outcome::kXWins   ? games.x_wins
     : outcome == Outcome::kOWins ? games.o_wins
                                  : games.draws) += count;
  };
  add(WinFor(MoverAt(ply - 1)), paths.ended.*part);
  if (ply == game.cells()) add(Outcome::kDraw, paths.lineless.*part);
  return games;
}

void AddGames(GameCount& sum, const GameCount& games) {
  sum.x_wins += games.x_wins;
  sum.o_wins += games.o_wins;
  sum.draws += games.draws;
}

Census::Odds OddsOf(const Game& game, const GameCount& chances) {
  const absl::uint128 all = CommonDenominator(game);
  return {LowestTerms(chances.x_wins, all), LowestTerms(chances.o_wins, all),
          LowestTerms(chances.draws, all)};
}

std::string Claim(const MethodResult& result, size_t ply) {
  const LayerCount layer = ply < result.layers.size() ? result.layers[ply] : LayerCount();
  return absl::StrFormat(
      "%s has %s positions without a line and %s with one (%s and %s up to symmetry)",
      std::string(ToString(result.method)), Grouped(layer.lineless.positions),
      Grouped(layer.ended.positions), Grouped(layer.lineless.classes),
      Grouped(layer.ended.classes));
}

// The paths of every method that has them, and of the formula for those that do not. Under gravity
// there is no formula, so there may be none.
absl::StatusOr<std::vector<PlyPaths>> AgreedPaths(const Game& game,
                                                  std::span<const MethodResult> results) {
  std::vector<std::vector<PlyPaths>> found;
  for (const MethodResult& result : results) {
    if (result.paths) found.push_back(*result.paths);
  }
  if (found.size() < results.size() && !game.rules().gravity) {
    NOUGHTS_ASSIGN_OR_RETURN(found.emplace_back(), CountPaths(game, results.front().layers));
  }
  if (found.empty()) return std::vector<PlyPaths>();
  if (found.front() == found.back()) return found.front();
  return absl::InternalError(absl::StrFormat(
      "the methods disagree on the games of %s at ply %d", game.ToString(),
      std::ranges::mismatch(found.front(), found.back()).in1 - found.front().begin()));
}

}  // namespace

std::vector<Census::Odds> OddsByPly(const Game& game, std::span<const PlyPaths> paths) {
  std::vector<Census::Odds> odds(paths.size());
  for (int ply = 0; ply < std::ssize(paths); ++ply)
    odds[ply] = OddsOf(game, EndingAt(game, ply, paths[ply], &Paths::chance));
  return odds;
}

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

  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<PlyPaths> paths, AgreedPaths(game, results));
  GameCount chances;
  for (int ply = 0; ply < std::ssize(layers); ++ply) {
    const auto& [lineless, ended] = layers[ply];
    const auto classify = [&](uint64_t with_line, uint64_t without) {
      Tally lines;
      lines.of(WinFor(MoverAt(ply - 1))) = with_line;
      lines.of(ply == game.cells() ? Outcome::kDraw : Outcome::kInProgress) = without;
      return WinnersOf(game, lines);
    };
    Census::Counts& counts = census.plies.emplace_back();
    counts.positions = classify(ended.positions, lineless.positions);
    counts.canonical = classify(ended.classes, lineless.classes);
    census.totals.positions += counts.positions;
    census.totals.canonical += counts.canonical;
    if (paths.empty()) continue;
    counts.games = EndingAt(game, ply, paths[ply], &Paths::count);
    AddGames(census.totals.games, counts.games);
    AddGames(chances, EndingAt(game, ply, paths[ply], &Paths::chance));
  }
  census.random_play = paths.empty() ? Census::Odds{{0, 0}, {0, 0}, {0, 0}} : OddsOf(game, chances);
  if (paths.empty()) census.why_no_games = "a sweep cannot count games under gravity";
  return census;
}

}  // namespace noughts::internal
