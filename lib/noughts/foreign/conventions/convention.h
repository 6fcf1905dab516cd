#pragma once

#include <array>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/crosscheck/diagnose/checker_under_test.h"
#include "noughts/foreign/conventions/facts.h"

namespace noughts::internal {

// How X, O and an empty cell are given to a checker: 'text'; an integer; None; `number` or `index`
// for the cell's own, from 1 or 0, in quotes for text; or @ and an expression.
using CellSymbols = std::array<std::string, 3>;

// From a list of `count` different values, in which text needs no quotes.
absl::StatusOr<Names> ParseSymbolList(const std::string& text, size_t count);

// One of them.
std::string SpellSymbol(const std::string& text);

bool IsTextSymbol(const std::string& symbol);
std::string Unquoted(const std::string& symbol);

// Whether it stands for a cell's own number.
bool IsNumbered(const std::string& symbol);

// What an empty cell holds.
std::string EmptyAt(const std::string& symbol, int cell);

// How a function is called. Each field but the last four has an option of its name.
struct Convention {
  std::string shape = {};
  CellSymbols symbols = {};
  std::string call = {};
  std::string board_in = {};
  std::string player_in = {};
  Names players = {};          // For X and O, where the symbols do not stand for the players.
  NamePairs sets = {};         // Variables, each with the expression that it is set to.
  std::string answer_in = {};  // "result", "output" or "state".
  bool bottom_up = false;      // Its first row is the bottom one.
  Names keys = {};             // For the shape dict-own.
  std::array<std::string, 2> colours = {};  // As CheckerTraits'.
  bool true_in_play = false;  // The file goes on playing while the function gives true.
  bool restores = true;       // The loaded state is put back before each call.
  int repeats = 0;            // If it is being timed: the calls for each board.
  bool idle = false;          // All is done for those calls, but they are not made.

  // Every variable that is set before a call, with its expression.
  NamePairs Assignments() const;

  // Whether the call or an assignment uses the variable.
  bool Uses(const std::string& variable) const;

  // The options that would fix it.
  std::string ToString() const;

  // `name` is the function's.
  CheckerTraits TraitsFor(const std::string& name) const;

  friend bool operator==(const Convention&, const Convention&) = default;
};

// What the user has fixed.
struct GivenConvention {
  std::optional<std::string> shape = std::nullopt;
  std::optional<CellSymbols> symbols = std::nullopt;
  std::optional<std::string> call = std::nullopt;
  std::optional<std::string> board_in = std::nullopt;
  std::optional<std::string> player_in = std::nullopt;
  std::optional<std::string> answer_in = std::nullopt;
  std::optional<bool> bottom_up = std::nullopt;
  Names players = {};
  NamePairs sets = {};
};

// A function that can be called in any convention.
class CallTarget : public CheckerUnderTest {
 public:
  // Asks every question under each convention in turn. A failure ends it, and the answers so far
  // show where.
  virtual Replies Try(std::span<const Convention> conventions, const Questions& questions) = 0;

  // Sets the convention for Ask.
  virtual void Use(const Convention& convention) = 0;
};

// The identifiers in an expression.
Names IdentifiersIn(const std::string& expression);

// The expression with each of the variables replaced.
std::string Substitute(const std::string& expression, const NamePairs& values);

}  // namespace noughts::internal
