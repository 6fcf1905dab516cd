// Connect Four, beside the bitboard that programs written for it alone use.
#include <cmath>

#include "bench/suite.h"
#include "benchmark/benchmark.h"
#include "noughts/base/random.h"
#include "noughts/noughts.h"

namespace noughts::bench {
namespace {

// Seven bits to a column, from the bottom up. The top one stays clear, so that no shift carries a
// run into the next column, and adding a column's lowest bit to its stones finds its next cell.
struct ShiftBoard {
  static constexpr uint64_t kBottom = 0x40810204081;
  static constexpr uint64_t kCells = kBottom * 63;

  uint64_t mover = 0;
  uint64_t stones = 0;

  uint64_t Moves() const { return (stones + kBottom) & kCells; }
  ShiftBoard After(uint64_t move) const { return {mover ^ stones, stones | move}; }
  bool LastMoverWon() const {
    const uint64_t own = mover ^ stones;
    uint64_t fours = 0;
    for (const int step : {1, 6, 7, 8}) {
      const uint64_t twos = own & own >> step;
      fours |= twos & twos >> 2 * step;
    }
    return fours != 0;
  }
};

struct ShiftCounts {
  uint64_t nodes = 1;
  uint64_t wins = 0;
};

void ShiftPerft(ShiftBoard board, int depth, ShiftCounts& counts) {
  for (uint64_t moves = board.Moves(); moves != 0; moves &= moves - 1) {
    const ShiftBoard next = board.After(moves & -moves);
    ++counts.nodes;
    if (next.LastMoverWon()) {
      ++counts.wins;
    } else if (depth > 1) {
      ShiftPerft(next, depth - 1, counts);
    }
  }
}

Tally ShiftPlayouts(uint64_t games, uint64_t seed) {
  Random random(seed);
  Tally tally;
  for (uint64_t game = 0; game < games; ++game) {
    ShiftBoard board;
    int ply = 0;
    for (; ply < 42 && !board.LastMoverWon(); ++ply) {
      uint64_t move = 0;
      while (move == 0) move = board.Moves() & uint64_t{63} << 7 * random.Below(7);
      board = board.After(move);
    }
    ++(!board.LastMoverWon() ? tally.draws : ply % 2 == 1 ? tally.x_wins : tally.o_wins);
  }
  return tally;
}

}  // namespace

void AddConnect4(Suite& suite) {
  constexpr int kDepth = 9;
  constexpr uint64_t kGames = 100'000;
  const Position start(Must(Game::Named("connect4")));
  const auto walk = [=] { return Must(WalkTree(start, kDepth, {.threads = 1})).tree; };
  const auto shift_walk = [] {
    ShiftCounts counts;
    ShiftPerft({}, kDepth, counts);
    benchmark::DoNotOptimize(counts.wins);
    return counts;
  };
  Suite::Add("perft/connect4/engine", [=] {
    Require(walk().nodes == shift_walk().nodes, "perft differs");
    return [=] { return walk().nodes; };
  });
  Suite::Add("perft/connect4/shifts", [=] { return [=] { return shift_walk().nodes; }; });

  Suite::Add("playouts/connect4/engine", [=] {
    const auto ours = static_cast<double>(RandomPlayouts(start, kGames, 0).x_wins);
    const auto theirs = static_cast<double>(ShiftPlayouts(kGames, 0).x_wins);
    Require(std::abs(ours - theirs) < 4 * std::sqrt(kGames), "the playouts are of another game");
    return Suite::Prepare(internal::PlayoutsBenchmark(start.game()));
  });
  Suite::Add("playouts/connect4/shifts", [=] {
    return [=, seed = uint64_t{0}]() mutable { return ShiftPlayouts(kGames, ++seed).total(); };
  });
  for (const std::string job : {"perft", "playouts"}) {
    suite.Compare({"Connect Four " + job + ": speed over a shift-based bitboard",
                   job + "/connect4/shifts", job + "/connect4/engine",
                   job == "perft" ? ">= 1.5" : ""});
  }
}

}  // namespace noughts::bench
