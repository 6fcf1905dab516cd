#include "noughts/notation/partial_rules.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/rules/flags.h"
#include "noughts/rules/winning_sets.h"

namespace noughts {

void PartialRules::AddDefaults(const Rules& usual) {
  if (!rules.k && !rules.shape && !rules.lines) {
    rules.k = usual.k;
    rules.shape = usual.shape;
    rules.lines = usual.lines;
  }
  for (const RuleFlag& flag : kRuleFlags) rules.*flag.member |= usual.*flag.member;
}

absl::StatusOr<Game> PartialRules::ToGame(BoardSize board) const {
  const internal::BoardSpec spec = board.spec();
  for (size_t i = 0; rules.lines && i < line_places.size(); ++i) {
    if (const absl::Status status = internal::CheckListedSet((*rules.lines)[i], spec.cells());
        !status.ok())
      return absl::InvalidArgumentError(absl::StrCat(line_places[i], ": ", status.message()));
  }
  Rules sized = rules;
  sized.rows = spec.rows;
  sized.cols = spec.cols;
  sized.layers = spec.layers;
  return Game::FromRules(std::move(sized));
}

}  // namespace noughts
