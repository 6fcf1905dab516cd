// --table, for the commands that need perfect play.
#ifndef NOUGHTS_TOOLS_NOUGHTS_TABLE_OPTION_H_
#define NOUGHTS_TOOLS_NOUGHTS_TABLE_OPTION_H_

#include <optional>
#include <string>
#include "absl/status/statusor.h"
#include "noughts/notation/notation.h"
#include "noughts/solve/solver.h"
#include "tools/noughts/arguments.h"
#include "tools/noughts/command.h"

namespace noughts::cli {

Option TableOption();

// The options' rules, with a table's as the defaults.
class TableAndRules {
 public:
  static absl::StatusOr<TableAndRules> Read(const Arguments& arguments, const Resources& resources);

  bool has_table() const { return table_.has_value(); }

  // It leaves the size to the boards, unless an option gives it.
  const internal::RulesHint& hint() const { return hint_; }

  absl::StatusOr<Game> ToGame() const { return Sized().ToGame(); }

  // As ReadPosition.
  absl::StatusOr<Position> ToPosition(const Arguments& arguments) const;

  // InvalidArgument if the table is for another game.
  absl::StatusOr<Solver> SolverFor(const Game& game) const;

 private:
  internal::RulesHint Sized() const;

  internal::RulesHint hint_;
  Resources resources_;
  std::string path_;
  std::optional<Solver> table_;
};

}  // namespace noughts::cli

#endif  // NOUGHTS_TOOLS_NOUGHTS_TABLE_OPTION_H_
