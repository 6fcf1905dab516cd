#pragma once

// The calls, symbols and shapes that a source leaves open, each with what it says for them.

#include <cstdint>
#include <string>
#include <vector>

#include "noughts/crosscheck/diagnose/verdict.h"
#include "noughts/engine/game.h"
#include "noughts/foreign/conventions/convention.h"
#include "noughts/foreign/conventions/facts.h"
#include "noughts/foreign/conventions/outline.h"

namespace noughts::internal {

// All that is known of one function from its source, and what follows from that.
struct CheckerSource {
  Game game;
  Language language = Language::kPython;
  std::string title;
  const Outline* outline = nullptr;
  Reach reach;
  TargetFacts facts;
  GivenConvention given;
  bool true_in_play = false;  // As Convention's.

  bool typed() const { return language == Language::kJava || language == Language::kNative; }

  // The values that names among the sources have as loaded, and the values among them.
  Names ValuesOf(const Names& sources) const;

  // The variables that it reads and the rest of the program changes, and that the convention does
  // not set. It is called with them as they were loaded.
  std::vector<Slot> UnsetVariables(const Convention& convention) const;

  // The statements that were given up, each with the variables that it could have changed, and
  // that the checker reads and the convention does not set.
  std::vector<GivenUp> GivenUpUnder(const Convention& convention) const;

  // "it needs the module ...", for the first import that failed so; or nothing.
  std::string MissingModule() const;

  // Null if it has none of that plain name.
  const Slot* Variable(const std::string& name) const;

  // Whether it reads and compares nothing at all.
  bool IsTrivial() const;
};

struct CallGuess {
  Convention convention;  // With no shape or symbols yet.
  Slot board;             // The parameter or the variable that takes the board.

  // It rests on what a name suggests, or on an order of cells that may not be the file's. It can
  // show that a checker is right, but not that it is wrong.
  bool doubtful = false;

  // Little speaks for it, so it is doubtful too unless the checker is mostly right under it.
  bool weak = false;
};

struct CallGuesses {
  std::vector<CallGuess> usual;   // The likeliest first.
  std::vector<CallGuess> rare;    // With moves from 1, or other values for the players.
  std::vector<CallGuess> stones;  // With each player's stones apart.
};

CallGuesses GuessCalls(const CheckerSource& source);

enum class Support : uint8_t {
  kNone,      // Numbered empty cells that nothing suggests, or marks that are the file's blanks.
  kPossible,  // The same, where the file makes a board and it is not known what that holds.
  kUsual,     // It is only what many programs use.
  kHinted,    // The checker compares something with these numbers, or it is a type's zero.
  kCompared,  // The checker compares something with it, or the file's names give it.
  kWritten,   // The file puts it on its board.
};

struct SymbolGuess {
  CellSymbols symbols;
  Support marks = Support::kUsual;
  Support empty = Support::kUsual;
  bool named = false;  // The file's names, or the user, say which mark is X's.
};

// The best supported first.
std::vector<SymbolGuess> GuessSymbols(const CheckerSource& source, const CallGuess& call);

// The shapes of the file's own boards.
Names OwnShapes(const CheckerSource& source, const CallGuess& call);

// The shapes that it could take besides those, the most usual first.
Names OtherShapes(const CheckerSource& source, const CallGuess& call);

// The keys of the file's own board, if that is a dict.
Names OwnKeys(const CheckerSource& source, const CallGuess& call);

// The symbol of a grid's empty cells, if it looks like a board; otherwise nothing.
std::string EmptyCellOf(const Slot& grid, const Game& game);

// The members of an enum that stand for X and O, if it has such.
Names MarksAmong(const Names& members);

}  // namespace noughts::internal
