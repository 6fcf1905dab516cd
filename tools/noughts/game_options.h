#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/notation/rules_hint.h"
#include "noughts/noughts.h"
#include "tools/noughts/arguments.h"

// The options that give the rules, and a position.
namespace noughts::cli {

// Those of the rules, and then `own`.
std::vector<Option> WithGameOptions(const std::vector<Option>& own);

// "4x5", "4" or "3x4x5", as the value of that option.
absl::StatusOr<internal::BoardSize> ParseSize(const std::string& option, const std::string& text);

absl::StatusOr<internal::RulesHint> ReadRulesHint(const Arguments& arguments);
absl::StatusOr<Game> ReadGame(const Arguments& arguments);

Option MovesOption();

// From BOARD or --moves; with neither, the start of the game.
absl::StatusOr<Position> ReadPosition(const Arguments& arguments, const internal::RulesHint& hint);

}  // namespace noughts::cli
