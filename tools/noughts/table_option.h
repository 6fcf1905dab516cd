// --table and --time-limit, for the commands that need perfect play.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include "absl/status/statusor.h"
#include "noughts/noughts.h"
#include "tools/noughts/arguments.h"
#include "tools/noughts/command.h"

namespace noughts::cli {

Option TableOption();
Option TimeLimitOption(const std::string& usual);

// The error that follows a result in which that many positions or moves have no value.
absl::Status NotSettled(uint64_t count, const std::string& noun);

// The options' rules, with a table's as the defaults.
class TableAndRules {
 public:
  static absl::StatusOr<TableAndRules> Read(const Arguments& arguments, const Resources& resources);

  const std::optional<double>& seconds() const { return seconds_; }

  // It leaves the size to the boards, unless an option gives it.
  const internal::RulesHint& hint() const { return hint_; }

  // The same, but with a table's size for boards that may not show their own.
  internal::RulesHint HintFor(bool has_layout_or_games) const {
    return has_layout_or_games ? Sized() : hint_;
  }

  absl::StatusOr<Game> ToGame() const { return Sized().ToGame(); }

  // As ReadPosition.
  absl::StatusOr<Position> ToPosition(const Arguments& arguments) const;

  // InvalidArgument if the table is for another game.
  absl::StatusOr<Solver> SolverFor(const Game& game) const;

  // The same, as from Solver::WithTimeLimit.
  absl::StatusOr<Solver> TimedSolverFor(const Game& game) const;

 private:
  internal::RulesHint Sized() const;

  internal::RulesHint hint_;
  Resources resources_;
  std::optional<double> seconds_;
  std::string path_;
  std::optional<Solver> table_;
};

}  // namespace noughts::cli
