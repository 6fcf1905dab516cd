// How the names of a source hang together. It goes by plain names, and so may find a link where
// there is none.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "noughts/foreign/conventions/facts.h"

namespace noughts::internal {

using NameSet = std::set<std::string>;

// Whether a source in a flow is a value, and not a name.
bool IsLiteral(const std::string& source);

// Some units, and the names that they use.
struct Reach {
  std::set<const Unit*> units;
  NameSet names;
};

class Outline {
 public:
  explicit Outline(std::vector<Unit> units = {});

  Outline(Outline&&) = default;
  Outline& operator=(Outline&&) = default;

  const std::vector<Unit>& units() const { return units_; }

  // The title that the user means by `name`: itself, or the one method or function so called.
  // Those of `file` come before those that it imports.
  std::string TitleFor(const std::string& name, const std::string& file) const;

  // All that the function or the class with this title, and these names, may run.
  Reach ReachOf(const std::string& title, const Names& names = {}) const;

  // The names, and those that may stand for the same things.
  NameSet AliasesOf(NameSet names) const;

  // The sources that are assigned straight to an item of one of the names.
  Names ItemsWrittenTo(const NameSet& names) const;

  // The sources that are assigned straight to the name.
  Names SourcesOf(const std::string& name) const;

  // Whether any code changes the name's items, after it has been made.
  bool ChangesItems(const std::string& name) const;

  // The names and values from which a value may come to the sources, by any number of assignments.
  Names OriginsOf(Names sources) const;

  // Whether code outside `reach` assigns to the name as the game goes on.
  bool ChangesInPlay(const std::string& name, const Reach& reach) const;

  // The names that would have been assigned or changed, had the statement run to its end, or that
  // later statements make from those. What `reach` does itself is left out.
  NameSet ChangedBy(const Unit& statement, const Reach& reach) const;

 private:
  Reach Close(Reach reach) const;
  NameSet ChangesOf(const Unit& statement, const Reach& reach) const;

  std::vector<Unit> units_;
  std::multimap<std::string, const Unit*> by_name_;
  NamePairs flows_;  // With parameters by their names.
};

}  // namespace noughts::internal
