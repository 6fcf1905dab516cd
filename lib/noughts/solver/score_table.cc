#include "noughts/solver/score_table.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {
namespace {

// A byte is a score plus this, and 0 until it is filled.
constexpr int kScoreOffset = 64;

uint32_t PowerOfThree(int exponent) { return std::lround(std::pow(3, exponent)); }

int SignOf(int score) { return int{score > 0} - int{score < 0}; }

}  // namespace

uint64_t ScoreTable::Bytes(const Game& game) { return PowerOfThree(game.cells()); }

absl::StatusOr<ScoreTable> ScoreTable::Create(const Game& game) {
  NOUGHTS_ASSIGN_OR_RETURN(Pages pages, Pages::Reserve(Bytes(game)));
  ScoreTable table(game, std::move(pages));
  table.Fill({}, {}, 0);
  return table;
}

// The symmetries must be a group, so a game with more than a key holds uses none.
ScoreTable::ScoreTable(Game game, Pages pages)
    : game_(std::move(game)), pages_(std::move(pages)), weights_(game_.cells()) {
  const std::span<const Permutation> all = RulesOf(game_).symmetries();
  const size_t used = all.size() <= Key().size() ? all.size() : 1;
  for (int cell = 0; cell < game_.cells(); ++cell) {
    for (size_t g = 0; g < Key().size(); ++g) weights_[cell][g] = PowerOfThree(all[g % used][cell]);
  }
}

inline ScoreTable::Key ScoreTable::After(Key key, Mark player, int cell) const {
  const int shift = player == Mark::kX ? 0 : 1;
  for (size_t g = 0; g < key.size(); ++g) key[g] += weights_[cell][g] << shift;
  return key;
}

ScoreTable::Key ScoreTable::KeyOf(const SmallStones& stones) const {
  Key key = {};
  for (const int cell : stones.x) key = After(key, Mark::kX, cell);
  for (const int cell : stones.o) key = After(key, Mark::kO, cell);
  return key;
}

inline int8_t& ScoreTable::ByteAt(const Key& key) const {
  using std::min;
  // By pairs, which the processor can take side by side.
  const std::array least = {min(key[0], key[1]), min(key[2], key[3]), min(key[4], key[5]),
                            min(key[6], key[7])};
  const auto first = min(least[0], least[1]);
  const auto second = min(least[2], least[3]);
  return pages_.as<int8_t>()[min(first, second)];
}

std::optional<int> ScoreTable::ScoreAt(const Key& key) const {
  const int8_t byte = ByteAt(key);
  return byte == 0 ? std::nullopt : std::optional(byte - kScoreOffset);
}

void ScoreTable::Fill(const SmallStones& stones, const Key& key, int ply) {
  const BitRules<1>& rules = SmallRules(game_);
  const int empty = rules.cells() - ply;
  const Mark mover = MoverAt(ply);
  int best = empty == 0 ? 0 : -kMostCells - 1;
  for (const int cell : rules.Moves(stones.all())) {
    const Key next = After(key, mover, cell);
    int8_t& byte = ByteAt(next);
    if (byte == 0) {
      const SmallStones after = stones.With(mover, cell);
      if (rules.CompletesLine(after.of(mover), cell)) {
        byte = static_cast<int8_t>(kScoreOffset + (game_.misere() ? empty : -empty));
      } else {
        Fill(after, next, ply + 1);
      }
    }
    best = std::max(best, kScoreOffset - byte);
  }
  ByteAt(key) = static_cast<int8_t>(kScoreOffset + best);
}

std::optional<ScoreTable::Scored> ScoreTable::Analyze(const SmallStones& stones) const {
  const Key key = KeyOf(stones);
  const std::optional<int> score = ScoreAt(key);
  if (!score) return std::nullopt;
  const int ply = stones.all().count();
  Scored scored = {*score, 0, 0};
  // Only a game that is over has a score beyond its empty cells.
  if (std::abs(*score) > game_.cells() - ply) return scored;
  for (const int cell : SmallRules(game_).Moves(stones.all())) {
    const int after = kScoreOffset - ByteAt(After(key, MoverAt(ply), cell));
    scored.keep_value |= uint64_t{SignOf(after) == SignOf(*score)} << cell;
    scored.keep_score |= uint64_t{after == *score} << cell;
  }
  return scored;
}

}  // namespace noughts::internal
