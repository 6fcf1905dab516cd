#include "noughts/rules/named_rules.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace noughts::internal {
namespace {

std::vector<std::pair<std::string, Rules>> NamedGames() {
  return {{"tic-tac-toe", {.rows = 3, .cols = 3, .k = 3}},
          {"connect4", {.rows = 6, .cols = 7, .k = 4, .gravity = true}},
          {"gomoku", {.rows = 15, .cols = 15, .k = 5}},
          {"qubic", {.rows = 4, .cols = 4, .layers = 4, .k = 4}}};
}

std::string FoldedName(const std::string& name) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(name),
                             {{"-", ""}, {"_", ""}, {" ", ""}, {"four", "4"}});
}

}  // namespace

std::vector<std::string> GameNames() {
  std::vector<std::string> names;
  for (auto& [name, rules] : NamedGames()) names.push_back(std::move(name));
  return names;
}

absl::StatusOr<Rules> NamedRules(std::string_view name) {
  for (auto& [known, rules] : NamedGames()) {
    if (FoldedName(known) == FoldedName(std::string(name))) return std::move(rules);
  }
  return absl::InvalidArgumentError(absl::StrCat("no game is called '", std::string(name),
                                                 "'; the names are ",
                                                 absl::StrJoin(GameNames(), ", ")));
}

}  // namespace noughts::internal
