#include "noughts/foreign/conventions/guess.h"

#include <algorithm>
#include <filesystem>

#include "noughts/foreign/conventions/names.h"

namespace noughts::internal {
namespace {

NameSet NamesSetBy(const Convention& convention) {
  NameSet names;
  for (const auto& assignment : convention.Assignments()) {
    for (const std::string& name : IdentifiersIn(assignment.first))
      names.insert({name, "#" + name});
  }
  return names;
}

}  // namespace

Names CheckerSource::ValuesOf(const Names& sources) const {
  Names values;
  const auto add = [&](const std::string& value) {
    if (std::ranges::count(values, value) == 0) values.push_back(value);
  };
  for (const std::string& source : sources) {
    if (IsLiteral(source)) add(source);
    for (const auto& [name, value] : facts.constants) {
      if (name == source) add(value);
    }
  }
  return values;
}

std::vector<Slot> CheckerSource::UnsetVariables(const Convention& convention) const {
  const NameSet set = NamesSetBy(convention);
  std::vector<Slot> unset;
  for (const Slot& slot : facts.variables) {
    const std::string key = KeyOfPath(slot.name);
    if (slot.kind != "grid" && !set.contains(key) && outline->ChangesInPlay(key, reach))
      unset.push_back(slot);
  }
  return unset;
}

const Slot* CheckerSource::Variable(const std::string& name) const {
  for (const auto* slots : {&facts.variables, &facts.passed}) {
    const auto found =
        std::ranges::find(*slots, name, [](const Slot& slot) { return KeyOfPath(slot.name); });
    if (found != slots->end()) return &*found;
  }
  return nullptr;
}

std::vector<GivenUp> CheckerSource::GivenUpUnder(const Convention& convention) const {
  NameSet set = NamesSetBy(convention);
  set.merge(outline->AliasesOf({KeyOfPath(convention.board_in)}));
  NameSet read = reach.names;
  for (const std::string& name : IdentifiersIn(
           Substitute(convention.call,
                      {{"board", ""}, {"player", ""}, {"row", ""}, {"col", ""}, {"cell", ""}})))
    read.insert(name);
  std::vector<GivenUp> statements;
  for (const Unit& unit : facts.given_up) {
    GivenUp& statement = statements.emplace_back(
        GivenUp{std::filesystem::path(unit.file).filename(), unit.line, unit.text, unit.why, {}});
    for (const std::string& name : outline->ChangedBy(unit, reach)) {
      if (!read.contains(name) || set.contains(name)) continue;
      const Slot* slot = Variable(name);
      if (slot != nullptr ? slot->kind != "widget" : std::ranges::count(unit.binds, name) > 0)
        statement.affects.push_back(name);
    }
  }
  return statements;
}

std::string CheckerSource::MissingModule() const {
  for (const Unit& unit : facts.given_up) {
    if (unit.lacks_module) return unit.why;
  }
  return "";
}

bool CheckerSource::IsTrivial() const {
  return reach.units.size() == 1 && reach.names.empty() &&
         (*reach.units.begin())->compared.empty() &&
         std::ranges::all_of((*reach.units.begin())->flows, [](const auto& flow) {
           return IsLiteral(flow.second) && flow.second != "#";
         });
}

}  // namespace noughts::internal
