// All that is known of one function from its source, and what follows from that.
#ifndef NOUGHTS_VERIFY_CONVENTIONS_SOURCE_H_
#define NOUGHTS_VERIFY_CONVENTIONS_SOURCE_H_

#include <string>
#include <vector>

#include "noughts/engine/game.h"
#include "noughts/verify/conventions/convention.h"
#include "noughts/verify/conventions/facts.h"
#include "noughts/verify/conventions/outline.h"
#include "noughts/verify/diagnose/verdict.h"

namespace noughts::internal {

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

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_CONVENTIONS_SOURCE_H_
