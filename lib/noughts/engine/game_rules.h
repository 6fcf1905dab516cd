#pragma once

// The library's way from a Game to its rules.

#include "noughts/engine/game.h"
#include "noughts/rules/rule_set.h"

namespace noughts::internal {

const RuleSet& RulesOf(const Game& game);

// InvalidArgument unless the games are the same. `owner`, such as "the table", is for `own`.
inline absl::Status RequireSameGame(const std::string& owner, const Game& own, const Game& given) {
  if (own == given) return absl::OkStatus();
  const std::string name = given.ToString();
  return absl::InvalidArgumentError(
      owner + " is for another game: " + own.ToString() +
      (name == own.ToString() ? ", but with other winning sets" : ", and not " + name));
}

inline BoardSpec SpecOf(const Game& game) {
  return {game.rows(), game.cols(), game.k(), game.layers()};
}

inline std::string SizeText(const Game& game) { return SizeText(SpecOf(game)); }

}  // namespace noughts::internal
