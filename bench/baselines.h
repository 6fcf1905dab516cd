#pragma once

// The usual ways to do what the engine does, each written to be fast.

#include <cstdint>
#include <span>

#include "noughts/noughts.h"

namespace noughts::bench {

// The textbook: a grid, and a scan of all of it after each move.
uint64_t TextbookPerft(const Game& game);
Tally TextbookPlayouts(const Game& game, uint64_t games, uint64_t seed);

// The nibble method, for 3x3. Each line has four bits of a word, and each cell a bit in each of its
// lines, so a move is one OR, and adding 1 to every nibble carries into the top bit of a full line.
Tally NibblePlayouts(uint64_t games, uint64_t seed);
// From bitboards, which it encodes by a table or by arithmetic that the compiler can vectorise.
void NibbleByTable(std::span<const uint16_t> x, std::span<const uint16_t> o,
                   std::span<Outcome> outcomes);
void NibbleByArithmetic(std::span<const uint16_t> x, std::span<const uint16_t> o,
                        std::span<Outcome> outcomes);

// The run-length method: each run's length is kept at its two ends, so a move takes constant time.
Tally RunLengthPlayouts(const Game& game, uint64_t games, uint64_t seed);

}  // namespace noughts::bench
