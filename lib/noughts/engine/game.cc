#include "noughts/engine/game.h"

#include <algorithm>
#include <array>
#include <ostream>

#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/rules/named_rules.h"

namespace noughts {
namespace {

template <int Words>
std::shared_ptr<const internal::Tables> MakeTables(internal::RuleSet rule_set) {
  return std::make_shared<const internal::TablesOf<Words>>(std::move(rule_set));
}

const Game& TicTacToeGame() {
  // It is never destroyed, so that games can be made while the program ends.
  static const Game* const game = new Game(*Game::FromRules({}));
  return *game;
}

}  // namespace

std::string_view ToString(Mark mark) {
  constexpr std::array<std::string_view, 3> kNames = {".", "X", "O"};
  return kNames[static_cast<size_t>(mark)];
}

std::string_view ToString(Outcome outcome) {
  constexpr std::array<std::string_view, 5> kNames = {"in progress", "X wins", "O wins", "both",
                                                      "draw"};
  return kNames[static_cast<size_t>(outcome)];
}

std::ostream& operator<<(std::ostream& out, Mark mark) { return out << ToString(mark); }
std::ostream& operator<<(std::ostream& out, Outcome outcome) { return out << ToString(outcome); }

absl::StatusOr<Game> Game::Create(int rows, int cols, std::optional<int> k, bool misere) {
  if (rows == 3 && cols == 3 && k.value_or(3) == 3 && !misere) return Game();
  return FromRules({.rows = rows, .cols = cols, .k = k, .misere = misere});
}

absl::StatusOr<Game> Game::FromRules(Rules rules) {
  NOUGHTS_ASSIGN_OR_RETURN(auto rule_set, internal::RuleSet::Create(std::move(rules)));
  return Game(internal::WithWords(
      rule_set.spec().cells(), [&](auto words) { return MakeTables<words>(std::move(rule_set)); }));
}

absl::StatusOr<Game> Game::Named(std::string_view name) {
  NOUGHTS_ASSIGN_OR_RETURN(Rules rules, internal::NamedRules(name));
  return FromRules(std::move(rules));
}

Game::Game() : Game(TicTacToeGame()) {}

Game::Game(std::shared_ptr<const internal::Tables> tables)
    : rows_(tables->rule_set.spec().rows),
      cols_(tables->rule_set.spec().cols),
      layers_(tables->rule_set.spec().layers),
      k_(tables->rule_set.spec().k),
      endings_(tables->rule_set.endings()),
      tic_tac_toe_(tables->rule_set.plain_lines() && tables->rule_set.Has(kAnyOrder) &&
                   tables->rule_set.spec() == internal::kTicTacToe.spec()),
      tables_(std::move(tables)) {}

const Rules& Game::rules() const { return tables_->rule_set.rules(); }

int Game::symmetries() const { return static_cast<int>(tables_->rule_set.symmetries().size()); }

std::string Game::ToString() const { return tables_->rule_set.ToString(); }

bool Game::HasRulesOf(const Game& other) const {
  return tables_->rule_set == other.tables_->rule_set;
}

const internal::RuleSet& internal::RulesOf(const Game& game) {
  return Access::TablesOfGame(game).rule_set;
}

}  // namespace noughts
