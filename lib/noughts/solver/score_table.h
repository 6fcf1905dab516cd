#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/pages.h"
#include "noughts/engine/bitboard.h"
#include "noughts/engine/game.h"

namespace noughts::internal {

// The exact score of every position of a small game, as Searcher defines it. It has a byte for each
// board, of which plain minimax fills one for each symmetry class that a game reaches.
class ScoreTable {
 public:
  static constexpr int kMostCells = 16;

  // For a game of at most that many cells.
  static uint64_t Bytes(const Game& game);
  static absl::StatusOr<ScoreTable> Create(const Game& game);

  // Nothing for a board that no game reaches.
  std::optional<int> ScoreOf(const SmallStones& stones) const { return ScoreAt(KeyOf(stones)); }

  // The same, with the moves that keep the value, and those that keep the score too.
  struct Scored {
    int score;
    uint64_t keep_value;
    uint64_t keep_score;
  };
  std::optional<Scored> Analyze(const SmallStones& stones) const;

 private:
  // A board's number in base 3, under each symmetry. Its byte is at the least of them.
  using Key = std::array<uint32_t, 8>;

  ScoreTable(Game game, Pages pages);

  Key After(Key key, Mark player, int cell) const;
  Key KeyOf(const SmallStones& stones) const;
  int8_t& ByteAt(const Key& key) const;
  std::optional<int> ScoreAt(const Key& key) const;
  void Fill(const SmallStones& stones, const Key& key, int ply);

  Game game_;
  Pages pages_;
  std::vector<Key> weights_;  // By cell.
};

}  // namespace noughts::internal
