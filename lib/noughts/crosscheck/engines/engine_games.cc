#include "noughts/crosscheck/engines/engine_games.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "noughts/base/random.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/moves.h"

namespace noughts::internal {
namespace {

// choose(position, moves) picks one of its legal moves, which come shuffled, or nothing to stop.
template <typename Choose>
MoveList PlayOneGame(const Game& game, Random& random, const Choose& choose) {
  MoveList played;
  for (Position position(game); position.outcome() == Outcome::kInProgress;) {
    std::vector<Cell> moves = position.LegalMoves();
    random.Shuffle(std::span(moves));
    const std::optional<Cell> cell = choose(position, moves);
    if (!cell) break;
    TryMove(position, *cell);
    played.push_back(NumberOfMove(game, *cell));
  }
  return played;
}

// The owner takes the set's cells as soon as it can, and both sides build up to those in the air.
MoveList GameOfLine(const Game& game, const WinningSet& set, Mark owner, Random& random) {
  AnyBits left;
  for (const int cell : set.cells) left.Add(cell);
  const auto rank = [&](const Position& position, Cell cell) {
    const int index = SpecOf(game).IndexOf(cell);
    if (left.Has(index)) return position.to_move() == owner ? 0 : 4;
    const bool supports = game.rules().gravity && std::ranges::any_of(set.cells, [&](int each) {
                            return each < index && each % game.cols() == cell.col;
                          });
    return supports ? 1 : 2;
  };
  return PlayOneGame(
      game, random, [&](const Position& position, std::vector<Cell>& moves) -> std::optional<Cell> {
        std::ranges::stable_sort(moves, {}, [&](Cell cell) { return rank(position, cell); });
        const auto found = std::ranges::find_if(moves, [&](Cell cell) {
          return (rank(position, cell) == 0 && left.count() == 1) || GoesOn(position, cell);
        });
        if (left.empty() || found == moves.end() || rank(position, *found) == 4)
          return std::nullopt;
        left = left.Without(AnyBits::Of(SpecOf(game).IndexOf(*found)));
        return *found;
      });
}

}  // namespace

uint64_t GamesByLength::NextCount() const {
  if (frontier_.empty()) return 0;
  const int empty = game_.cells() - static_cast<int>(frontier_[0].size());
  return frontier_.size() * std::min(empty, MoveNumbers(game_));
}

std::vector<MoveList> GamesByLength::Next(bool only_ends) {
  std::vector<MoveList> games;
  std::vector<std::vector<uint16_t>> next;
  WithWords(game_.cells(), [&](auto words) {
    absl::flat_hash_set<Stones<Bitboard<words>>> seen;
    for (const std::vector<uint16_t>& before : frontier_) {
      MoveList moves(before.begin(), before.end());
      const Position position = PositionAfter(game_, moves).value_or(Position(game_));
      moves.emplace_back();
      for (const Cell cell : position.LegalMoves()) {
        const Position after = *position.Play(cell);
        const bool over = after.outcome() != Outcome::kInProgress;
        const bool added = seen.insert(Access::StonesOf<Bitboard<words>>(after)).second;
        moves.back() = NumberOfMove(game_, cell);
        if (over || !only_ends) games.push_back(moves);
        if (added && !over) next.emplace_back(moves.begin(), moves.end());
      }
    }
  });
  frontier_ = std::move(next);
  return games;
}

std::vector<MoveList> GamesOfEachLine(const Game& game, uint64_t seed) {
  // The set is filled in another order each time.
  constexpr int kGamesEach = 8;
  Random random(seed);
  std::vector<MoveList> games;
  for (const WinningSet& set : RulesOf(game).sets()) {
    for (int i = 0; i < 2 * kGamesEach; ++i)
      games.push_back(GameOfLine(game, set, MoverAt(i), random));
  }
  return games;
}

std::vector<MoveList> RandomMoveLists(const Game& game, size_t count, uint64_t seed) {
  Random random(seed);
  std::vector<MoveList> games(count);
  for (MoveList& moves : games)
    moves = PlayOneGame(game, random,
                        [](const Position&, const std::vector<Cell>& legal) { return legal[0]; });
  return games;
}

std::vector<MoveList> LongMoveLists(const Game& game, size_t count, uint64_t seed) {
  Random random(seed);
  std::vector<MoveList> games(count);
  for (MoveList& moves : games) {
    moves = PlayOneGame(game, random, [](const Position& position, const std::vector<Cell>& legal) {
      const auto found =
          std::ranges::find_if(legal, [&](Cell cell) { return GoesOn(position, cell); });
      return found == legal.end() ? legal[0] : *found;
    });
  }
  return games;
}

}  // namespace noughts::internal
