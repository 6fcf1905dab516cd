#include "bench/baselines.h"

#include <array>
#include <numeric>

#include "noughts/base/random.h"
#include "noughts/checkers/scalar.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"

// The baselines get this machine's vectors too.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__)
#define NOUGHTS_FOR_EACH_CPU [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define NOUGHTS_FOR_EACH_CPU
#endif

namespace noughts::bench {
namespace {

using internal::MoverAt;

constexpr std::array<uint32_t, 9> kNibbles = [] {
  std::array<uint32_t, 9> nibbles{};
  int bit = 0;
  for (const auto& line : internal::kTicTacToe.lines()) {
    for (const int cell : line) nibbles[cell] |= 1U << bit++;
    ++bit;
  }
  return nibbles;
}();

constexpr bool HasFullNibble(uint32_t word) { return ((word + 0x11111111) & 0x88888888) != 0; }

[[gnu::always_inline]] constexpr uint32_t Encode(uint32_t stones) {
  uint32_t word = 0;
#pragma GCC unroll 9
  for (int cell = 0; cell < 9; ++cell) word |= (0 - (stones >> cell & 1)) & kNibbles[cell];
  return word;
}

[[gnu::always_inline]] constexpr Outcome NibbleOutcome(uint32_t x_word, uint32_t o_word,
                                                       uint32_t taken) {
  const int lines = int{HasFullNibble(x_word)} + 2 * int{HasFullNibble(o_word)};
  return static_cast<Outcome>(lines + 4 * (int{lines == 0} & int{taken == 511}));
}

// Plays random games. start() gives a function that makes a move and says if it completed a line.
template <typename Start>
[[gnu::always_inline]] inline Tally PlayOut(std::span<int> cells, uint64_t games, uint64_t seed,
                                            const Start& start) {
  Random random(seed);
  std::array<uint64_t, 3> ends{};
  for (uint64_t game = 0; game < games; ++game) {
    auto play = start();
    size_t ply = 0;
    for (; ply < cells.size(); ++ply) {
      std::swap(cells[ply], cells[ply + ((random.Next() >> 32) * (cells.size() - ply) >> 32)]);
      if (play(static_cast<int>(ply), cells[ply])) break;
    }
    ++ends[ply == cells.size() ? 2 : ply % 2];
  }
  return {ends[0], ends[1], ends[2]};
}

uint64_t NodesBelow(internal::BoardSpec spec, std::vector<Mark>& marks, int ply) {
  uint64_t nodes = 1;
  if (internal::CheckScalar({spec, marks}) != Outcome::kInProgress) return nodes;
  for (Mark& mark : marks) {
    if (mark != Mark::kEmpty) continue;
    mark = MoverAt(ply);
    nodes += NodesBelow(spec, marks, ply + 1);
    mark = Mark::kEmpty;
  }
  return nodes;
}

}  // namespace

uint64_t TextbookPerft(const Game& game) {
  std::vector<Mark> marks(game.cells());
  return NodesBelow(internal::SpecOf(game), marks, 0);
}

Tally TextbookPlayouts(const Game& game, uint64_t games, uint64_t seed) {
  std::vector<int> cells(game.cells());
  std::iota(cells.begin(), cells.end(), 0);
  std::vector<Mark> marks(game.cells());
  return PlayOut(cells, games, seed, [&] {
    std::ranges::fill(marks, Mark::kEmpty);
    return [&](int ply, int cell) {
      marks[cell] = MoverAt(ply);
      return internal::CheckScalar({internal::SpecOf(game), marks}) ==
             internal::WinFor(MoverAt(ply));
    };
  });
}

NOUGHTS_FOR_EACH_CPU Tally NibblePlayouts(uint64_t games, uint64_t seed) {
  std::array<int, 9> cells = {0, 1, 2, 3, 4, 5, 6, 7, 8};
  return PlayOut(cells, games, seed, [] {
    return [words = std::array<uint32_t, 2>{}](int ply, int cell) mutable {
      return HasFullNibble(words[ply % 2] |= kNibbles[cell]);
    };
  });
}

NOUGHTS_FOR_EACH_CPU void NibbleByTable(std::span<const uint16_t> x, std::span<const uint16_t> o,
                                        std::span<Outcome> outcomes) {
  static constexpr auto kWords = [] {
    std::array<uint32_t, 512> words{};
    for (uint32_t stones = 0; stones < words.size(); ++stones) words[stones] = Encode(stones);
    return words;
  }();
  for (size_t i = 0; i < outcomes.size(); ++i)
    outcomes[i] = NibbleOutcome(kWords[x[i]], kWords[o[i]], x[i] | o[i]);
}

NOUGHTS_FOR_EACH_CPU void NibbleByArithmetic(std::span<const uint16_t> x,
                                             std::span<const uint16_t> o,
                                             std::span<Outcome> outcomes) {
  for (size_t i = 0; i < outcomes.size(); ++i)
    outcomes[i] = NibbleOutcome(Encode(x[i]), Encode(o[i]), x[i] | o[i]);
}

NOUGHTS_FOR_EACH_CPU Tally RunLengthPlayouts(const Game& game, uint64_t games, uint64_t seed) {
  // A border of cells that are never played spares every test of the edge.
  const int width = game.cols() + 1;
  const int k = game.k();
  const std::array<int, 4> strides = {1, width, width + 1, width - 1};
  std::vector<int> cells(game.cells());
  for (int cell = 0; cell < game.cells(); ++cell)
    cells[cell] = (cell / game.cols() + 1) * width + cell % game.cols() + 1;
  const int area = (game.rows() + 2) * width + 1;
  std::vector<uint16_t> lengths(8 * area);
  return PlayOut(cells, games, seed, [&] {
    std::ranges::fill(lengths, 0);
    return [&](int ply, int cell) {
      int longest = 0;
      for (int direction = 0; direction < 4; ++direction) {
        uint16_t* at = &lengths[(ply % 2 * 4 + direction) * area + cell];
        const int stride = strides[direction];
        const int before = at[-stride];
        const int after = at[stride];
        at[-before * stride] = at[after * stride] = static_cast<uint16_t>(before + 1 + after);
        longest = std::max(longest, before + 1 + after);
      }
      return longest >= k;
    };
  });
}

}  // namespace noughts::bench
