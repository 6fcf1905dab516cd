#include "noughts/foreign/conventions/outline.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"

namespace noughts::internal {
namespace {

std::string WholeOf(const std::string& name) { return std::string(absl::StripSuffix(name, "[]")); }

std::string LastPartOf(const std::string& title) { return title.substr(title.rfind('.') + 1); }

}  // namespace

bool IsLiteral(const std::string& source) {
  return source == "None" || source == "undefined" || source == "#" ||
         absl::StrContains("'-@", source[0]) || absl::ascii_isdigit(source[0]);
}

Outline::Outline(std::vector<Unit> units) : units_(std::move(units)) {
  for (const Unit& unit : units_) {
    if (!unit.name.empty()) by_name_.emplace(unit.name, &unit);
  }
  std::set<std::pair<std::string, std::string>> seen;
  const auto add = [&](const std::string& target, const std::string& source) {
    if (!source.empty() && seen.emplace(target, source).second) flows_.emplace_back(target, source);
  };
  for (const Unit& unit : units_) {
    for (const auto& [target, source] : unit.flows) {
      const size_t hash = target.rfind('#');
      size_t place = 0;
      if (hash == std::string::npos || !absl::SimpleAtoi(target.substr(hash + 1), &place)) {
        add(target, source);
        continue;
      }
      for (auto [at, end] = by_name_.equal_range(target.substr(0, hash)); at != end; ++at) {
        if (place < at->second->parameters.size()) add(at->second->parameters[place], source);
      }
    }
  }
}

std::string Outline::TitleFor(const std::string& name, const std::string& file) const {
  for (const bool own : {true, false}) {
    NameSet alike;
    for (const Unit& unit : units_) {
      if ((unit.file == file) != own) continue;
      if (unit.title == name) return name;
      // `Game.check` may be a plain function inside Game.
      if (LastPartOf(unit.title) == name || unit.title == LastPartOf(name))
        alike.insert(unit.title);
    }
    if (!alike.empty()) return alike.size() == 1 ? *alike.begin() : name;
  }
  return name;
}

Reach Outline::ReachOf(const std::string& title, const Names& names) const {
  Reach reach = {{}, {names.begin(), names.end()}};
  for (const Unit& unit : units_) {
    if (!title.empty() && (unit.title == title || unit.title.starts_with(title + ".")))
      reach.units.insert(&unit);
  }
  // It may be inherited, or imported under its name.
  if (reach.units.empty() && !title.empty()) reach.names.insert(LastPartOf(title));
  return Close(std::move(reach));
}

Reach Outline::Close(Reach reach) const {
  Names pending(reach.names.begin(), reach.names.end());
  const auto use = [&](const Unit& unit) {
    for (const std::string& name : unit.uses) {
      if (reach.names.insert(name).second) pending.push_back(name);
    }
  };
  for (const Unit* unit : reach.units) use(*unit);
  while (!pending.empty()) {
    auto [at, end] = by_name_.equal_range(pending.back());
    for (pending.pop_back(); at != end; ++at) {
      if (reach.units.insert(at->second).second) use(*at->second);
    }
  }
  return reach;
}

NameSet Outline::AliasesOf(NameSet names) const {
  // A name that nothing is assigned to is a library's function, and ties nothing together.
  NameSet assigned = names;
  for (const auto& flow : flows_) assigned.insert(WholeOf(flow.first));
  for (size_t before = 0; before != names.size();) {
    before = names.size();
    for (const auto& [target, source] : flows_) {
      if (target.ends_with("[]") || !assigned.contains(source)) continue;
      if (names.contains(target) || names.contains(source)) names.insert({target, source});
    }
  }
  return names;
}

Names Outline::ItemsWrittenTo(const NameSet& names) const {
  Names sources;
  for (const auto& [target, source] : flows_) {
    if (target.ends_with("[]") && names.contains(WholeOf(target))) sources.push_back(source);
  }
  return sources;
}

Names Outline::SourcesOf(const std::string& name) const {
  Names sources;
  for (const auto& [target, source] : flows_) {
    if (target == name) sources.push_back(source);
  }
  return sources;
}

bool Outline::ChangesItems(const std::string& name) const {
  const NameSet aliases = AliasesOf({name});
  return std::ranges::any_of(units_, [&](const Unit& unit) {
    return std::ranges::any_of(unit.mutates, [&](auto& each) { return aliases.contains(each); });
  });
}

Names Outline::OriginsOf(Names sources) const {
  std::multimap<std::string, std::string> into;
  for (const auto& [target, source] : flows_) into.emplace(WholeOf(target), source);
  NameSet seen;
  Names origins;
  for (size_t i = 0; i < sources.size(); ++i) {
    const std::string name = IsLiteral(sources[i]) ? sources[i] : WholeOf(sources[i]);
    if (!seen.insert(name).second) continue;
    origins.push_back(name);
    for (auto [at, end] = into.equal_range(name); at != end; ++at) sources.push_back(at->second);
  }
  return origins;
}

bool Outline::ChangesInPlay(const std::string& name, const Reach& reach) const {
  int statements = 0;
  for (const Unit& unit : units_) {
    if (reach.units.contains(&unit) || std::ranges::count(unit.binds, name) == 0) continue;
    if (unit.role == "function" || unit.role == "main") return true;
    statements += unit.role == "statement" ? 1 : 0;
  }
  // The first defines it, and another may be the game's loop.
  return statements > 1;
}

NameSet Outline::ChangesOf(const Unit& statement, const Reach& reach) const {
  NameSet changed;
  Names mutated;
  for (const Unit* unit : Close({{&statement}, {}}).units) {
    if (reach.units.contains(unit)) continue;
    changed.insert(unit->binds.begin(), unit->binds.end());
    for (const std::string& each : unit->mutates) {
      // What one of the file's own functions does with its argument is in that function's unit.
      const size_t hash = each.find('#', 1);
      if (hash == std::string::npos || !by_name_.contains(each.substr(0, hash)))
        mutated.push_back(each.substr(hash + 1));
    }
  }
  // A change to `line` changes `LINES`, if it came out of that. Marks put into a board do not.
  NameSet holders = AliasesOf({mutated.begin(), mutated.end()});
  for (const auto& [target, source] : flows_) {
    if (source.ends_with("[]") && holders.contains(target)) holders.insert(WholeOf(source));
  }
  changed.merge(AliasesOf(std::move(holders)));
  return changed;
}

NameSet Outline::ChangedBy(const Unit& statement, const Reach& reach) const {
  NameSet changed = ChangesOf(statement, reach);
  for (const Unit& later : units_) {
    if (later.role != "statement" || (later.file == statement.file && later.line <= statement.line))
      continue;
    const NameSet used = Close({{&later}, {}}).names;
    if (std::ranges::any_of(used, [&](const std::string& name) { return changed.contains(name); }))
      changed.merge(ChangesOf(later, reach));
  }
  return changed;
}

}  // namespace noughts::internal
