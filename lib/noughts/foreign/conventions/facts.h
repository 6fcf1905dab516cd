// What a runner reports about a source file. Runners only report; the guessing is all done here.
//
// A value is spelled as --symbols spells it: 'text', an integer, None, or @ and an expression.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace noughts::internal {

enum class Language : uint8_t { kPython, kJavaScript, kJava, kNative };

using Names = std::vector<std::string>;
using NamePairs = std::vector<std::pair<std::string, std::string>>;

// A function or a top-level statement. Its names are plain ones: `board`, for `self.board`.
struct Unit {
  // "function", "constructor", "statement", "main" (a block that an import leaves out), "class"
  // (which has only a title), or "last" (which only names a Python file's last callable).
  std::string role = {};
  std::string name = {};   // By which others use it; a constructor's is its class's.
  std::string title = {};  // By which the user names it, as `Game.won`; empty if they cannot.
  std::string file = {};
  int line = 0;
  Names parameters = {};
  Names uses = {};
  Names binds = {};     // The variables that it assigns, but for its own local ones.
  Names mutates = {};   // Those whose contents it changes, or as "f#name", hands to the function f.
  Names compared = {};  // The values and names that it tests for equality.
  Names literals = {};

  // Assignments, as a target and a source. "name[]" is an item of name, and "f#0" is the first
  // parameter of f. A source may be a value too, or "#" for a computed one.
  NamePairs flows = {};

  // For a statement that was given up.
  std::string text = {};
  std::string why = {};
  bool lacks_module = false;  // That is why.
};

// A parameter or a variable.
struct Slot {
  std::string name = {};  // For a variable, a path that --board-in takes.

  // "grid", "int", "char", "text", "bool", "enum", "object", "widget", "unset", "other", or empty
  // for a parameter without a type.
  std::string kind = {};
  bool optional = false;
  std::string value = {};
  Names members = {};      // The values of its enum or its cells' enum, or the objects of its kind.
  std::string field = {};  // Of a widget, the one that holds its mark.

  // For a grid.
  std::string form = {};       // "list", "tuples", "text", "dict" or "numpy".
  std::vector<int> dims = {};  // One or two; 0 for any length.
  std::string cell = {};       // The kind of a cell, in a language with types.
  Names cells = {};            // As it was loaded, if that is known.
  Names keys = {};
};

// One function, and what it can reach.
struct TargetFacts {
  Names callees;  // "check", "self.check" or "Game(board).check".
  bool property = false;
  std::vector<Slot> parameters;
  std::vector<Slot> variables;
  std::vector<Slot> passed;  // The variables that the file may pass to it.
  std::vector<Slot> boards;  // Written out in code that may not have run.
  NamePairs constants;       // Names, with their values as loaded.
  std::vector<Unit> given_up;
  bool numpy = false;
  std::string caveat;  // Why a pass would be no proof, and a failure no verdict.
};

}  // namespace noughts::internal
