#ifndef NOUGHTS_VERIFY_RUNNERS_CONVENTION_H_
#define NOUGHTS_VERIFY_RUNNERS_CONVENTION_H_

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/verify/diagnose/checker_under_test.h"

namespace noughts::internal {

// How X, O and an empty cell are given to a script: text, perhaps in single quotes; an integer;
// None; `number` or `index` for the cell's own, from 1 or 0; or @ and an expression.
using ScriptSymbols = std::array<std::string, 3>;

absl::StatusOr<ScriptSymbols> ParseScriptSymbols(const std::string& text);

// Whether an empty cell holds its own number.
bool IsNumbered(const ScriptSymbols& symbols);

// The values of --board-as, the most usual first.
std::vector<std::string> BoardShapes();

// How a function is called. Each field has an option of the same name.
struct Convention {
  std::string shape;
  ScriptSymbols symbols;
  std::string call;
  std::string board_in;
  std::string player_in;
  std::string answer_in;  // "result", "output" or "state".

  // The options that would fix it.
  std::string ToString() const;

  // `name` is the function's.
  CheckerTraits TraitsFor(const std::string& name) const;

  friend bool operator==(const Convention&, const Convention&) = default;
};

// What the user has fixed.
struct GivenConvention {
  std::optional<std::string> shape = std::nullopt;
  std::optional<ScriptSymbols> symbols = std::nullopt;
  std::optional<std::string> call = std::nullopt;
  std::optional<std::string> board_in = std::nullopt;
  std::optional<std::string> player_in = std::nullopt;
  std::optional<std::string> answer_in = std::nullopt;
};

// Whether an expression uses a variable.
bool Mentions(const std::string& expression, const std::string& variable);

// The expression with each of the variables replaced.
std::string Substitute(const std::string& expression,
                       const std::vector<std::pair<std::string, std::string>>& values);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_CONVENTION_H_
