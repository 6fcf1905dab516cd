#include <cmath>

#include "bench/baselines.h"
#include "bench/suite.h"
#include "noughts/timing/real_positions.h"

namespace noughts::bench {
namespace {

// An item is a legal move: listed, or made and tested for a win.
template <bool Make>
Suite::Work Moves(const Game& game) {
  return internal::WithRules(game, [](auto rules) -> Suite::Work {
    return [rules, positions = internal::RealPositions(rules)] {
      uint64_t moves = 0;
      for (const auto& at : positions) {
        if (at.lines != Outcome::kInProgress) continue;
        const auto own = at.stones.of(internal::MoverAt(at.ply));
        for (const int cell : rules->EmptyCells(at.stones)) {
          benchmark::DoNotOptimize(Make ? int{rules->CompletesLine(own | own.Of(cell), cell)}
                                        : cell);
          ++moves;
        }
      }
      return moves;
    };
  });
}

void AddPlayouts(const std::string& method, const Game& game, uint64_t games,
                 const std::function<Tally(uint64_t games, uint64_t seed)>& play) {
  Suite::Add("playouts/" + SizeOf(game) + "/" + method, [=]() -> Suite::Work {
    const auto ours = static_cast<double>(RandomPlayouts(Position(game), games, 0).x_wins);
    Require(std::abs(static_cast<double>(play(games, 1).x_wins) - ours) < 4 * std::sqrt(games),
            method + " plays another game");
    return [=, seed = uint64_t{0}]() mutable { return play(games, ++seed).total(); };
  });
}

}  // namespace

void AddEngine(Suite& suite) {
  const Game small;
  const Game large = Must(Game::Create(15, 15));
  for (const Game& game : {small, large}) {
    Suite::Add("moves/generate/" + SizeOf(game), [=] { return Moves<false>(game); });
    Suite::Add("moves/make/" + SizeOf(game), [=] { return Moves<true>(game); });
    const uint64_t games = game == small ? 100'000 : 1024;
    AddPlayouts("engine", game, games, [=](uint64_t count, uint64_t seed) {
      return RandomPlayouts(Position(game), count, seed);
    });
    AddPlayouts("textbook", game, games, std::bind_front(TextbookPlayouts, game));
    AddPlayouts("run-length", game, games, std::bind_front(RunLengthPlayouts, game));
  }
  AddPlayouts("nibble", small, 100'000, NibblePlayouts);
  Suite::Add("perft/3x3/engine", [=] {
    Require(Must(WalkTree(Position(small))).tree.nodes == TextbookPerft(small), "perft differs");
    return [=] { return Must(WalkTree(Position(small), std::nullopt, {.threads = 1})).tree.nodes; };
  });
  Suite::Add("perft/3x3/textbook", [=] { return [=] { return TextbookPerft(small); }; });

  suite.Compare({"3x3 perft: speed over the textbook", "perft/3x3/textbook", "perft/3x3/engine"});
  suite.Compare({"3x3 playouts: speed over the nibble method", "playouts/3x3/nibble",
                 "playouts/3x3/engine", "> 1, aim 2"});
  suite.Compare({"15x15 playouts: speed over the run-length method", "playouts/15x15/run-length",
                 "playouts/15x15/engine", "> 1, aim 2"});
}

}  // namespace noughts::bench
