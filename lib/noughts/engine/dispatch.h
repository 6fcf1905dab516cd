// The one place that goes from a Game to code for its number of words.
#pragma once

#include <type_traits>
#include <utility>

#include "noughts/engine/bit_rules.h"
#include "noughts/engine/bitboard.h"
#include "noughts/engine/board.h"
#include "noughts/engine/game.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/mask_store.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/position.h"
#include "noughts/engine/symmetry.h"

namespace noughts::internal {

// Calls use(words) with a compile-time word count that holds `cells`.
template <typename Use>
auto WithWords(int cells, const Use& use) {
  if (cells <= 64) return use(std::integral_constant<int, 1>());
  if (cells <= 256) return use(std::integral_constant<int, 4>());
  return use(std::integral_constant<int, kMaxWords>());
}

// What a Game holds: a TablesOf for the word count that WithWords gives its cells.
struct Tables {
  RuleSet rule_set;
};

template <int Words>
struct TablesOf : Tables {
  explicit TablesOf(RuleSet given)
      : Tables{std::move(given)},
        masks(rule_set),
        rules(rule_set.spec(),
              {rule_set.rules().gravity, rule_set.Has(kAnyOrder), rule_set.endings()},
              masks.view()),
        symmetries(rule_set.symmetries()) {}

  MaskStore<Bitboard<Words>> masks;
  BitRules<Words> rules;
  Symmetries<Bitboard<Words>> symmetries;
};

// The library's way into the public types.
struct Access {
  static const Tables& TablesOfGame(const Game& game) { return *game.tables_; }
  static bool IsTicTacToe(const Game& game) { return game.tic_tac_toe_; }

  template <int Words>
  static const TablesOf<Words>& TablesFor(const Game& game) {
    return static_cast<const TablesOf<Words>&>(*game.tables_);
  }

  template <typename Bits>
  static Stones<Bits> StonesOf(const Position& position) {
    return {Bits::template From<kMaxWords>(position.x_),
            Bits::template From<kMaxWords>(position.o_)};
  }

  static Outcome LinesOf(const Position& position) { return position.lines_; }

  // `stones` must be reachable, with `ply` stones and the outcome `lines`, as WinnerOf takes it.
  template <typename Bits>
  static void Assign(Position& position, const Stones<Bits>& stones, int ply, Outcome lines) {
    // The words beyond the game's own are 0, and stay so.
    for (int i = 0; i < Bits::kWords; ++i) {
      position.x_[i] = stones.x.words[i];
      position.o_[i] = stones.o.words[i];
    }
    position.ply_ = ply;
    position.lines_ = lines;
  }

  // Their number must not change.
  static std::vector<Mark>& MarksOf(Board& board) { return board.marks_; }

  static Board MakeBoard(const Game& game, std::vector<Mark> marks) {
    return {game, std::move(marks)};
  }
};

inline constexpr TicTacToeMasks kTicTacToeMasks;
inline constexpr BitRules<1> kTicTacToe(BoardSpec{3, 3, 3}, {}, kTicTacToeMasks.view());

// Stands in for a pointer to kTicTacToe, so that code which is given one sees constants.
struct TicTacToeRules {
  constexpr const BitRules<1>* operator->() const { return &kTicTacToe; }
  constexpr const BitRules<1>& operator*() const { return kTicTacToe; }
};

// The bitboard type of what WithRules passes.
template <typename RulesPtr>
using BitsOf = std::remove_cvref_t<decltype(std::declval<RulesPtr>()->board())>;

// Calls use(rules) with a pointer to the game's BitRules, or with TicTacToeRules.
template <typename Use>
auto WithRules(const Game& game, const Use& use) {
  if (Access::IsTicTacToe(game)) return use(TicTacToeRules());
  return WithWords(game.cells(),
                   [&](auto words) { return use(&Access::TablesFor<words>(game).rules); });
}

// For code that takes at most 64 cells.
inline const BitRules<1>& SmallRules(const Game& game) { return Access::TablesFor<1>(game).rules; }

template <typename Bits>
const Symmetries<Bits>& SymmetriesOf(const Game& game) {
  return Access::TablesFor<Bits::kWords>(game).symmetries;
}

template <typename Bits>
Stones<Bits> StonesOf(const Board& board) {
  Stones<Bits> stones;
  int cell = 0;
  for (const Mark mark : board.marks()) {
    if (mark != Mark::kEmpty) stones.of(mark).Add(cell);
    ++cell;
  }
  return stones;
}

inline void SwapPlayers(Board& board) {
  for (Mark& mark : Access::MarksOf(board)) {
    if (mark != Mark::kEmpty) mark = Opponent(mark);
  }
}

template <typename Bits>
Board BoardOf(const Game& game, const Stones<Bits>& stones) {
  std::vector<Mark> marks(game.cells());
  for (int cell = 0; cell < game.cells(); ++cell) marks[cell] = stones.at(cell);
  return Access::MakeBoard(game, std::move(marks));
}

}  // namespace noughts::internal
