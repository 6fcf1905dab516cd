#include "noughts/verify/runners/guesses.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "noughts/notation/column_names.h"

namespace noughts::internal {
namespace {

using Words = std::vector<std::string>;

// What a parameter may be for, by its name. A word with a star may be any part of the name.
Words RolesOf(const std::string& parameter) {
  static constexpr std::array<std::pair<const char*, const char*>, 8> kRoles = {{
      {"k", "k *winlen *towin *inarow *connect *needed *streak *runlen length target goal"},
      {"rows", "n rows *size dim *dimension height h m nrows numrows side"},
      {"cols", "cols columns width w n ncols numcols"},
      {"row", "row r i x y *lastrow rowindex"},
      {"col", "col column c j y x *lastcol colindex"},
      {"cell", "index idx move pos position square cell spot lastmove i location"},
      {"board",
       "*board *grid *state *squares *cells *field *matrix b bo brd arr game position s m"},
      {"player",
       "*player *mark *letter *symbol *turn *sign *char *token *piece *team who le p c s"},
  }};
  const std::string name = Squeezed(parameter);
  Words roles;
  for (const auto& [role, words] : kRoles) {
    for (const absl::string_view word : absl::StrSplit(words, ' ')) {
      if (word[0] == '*' ? absl::StrContains(name, word.substr(1)) : name == word) {
        roles.emplace_back(role);
        break;
      }
    }
  }
  // Any name may stand for these two, but where it suggests them they come first.
  std::ranges::stable_partition(roles,
                                [](auto& role) { return role == "board" || role == "player"; });
  if (absl::StrContains(name, "size")) std::erase(roles, "board");
  for (const char* role : {"board", "player"}) {
    if (std::ranges::count(roles, role) == 0) roles.emplace_back(role);
  }
  return roles;
}

void AddArguments(const std::vector<Words>& roles, Words& chosen, std::vector<Words>& lists) {
  constexpr size_t kMostLists = 12;
  if (chosen.size() == roles.size()) {
    if (std::ranges::count(chosen, "row") == std::ranges::count(chosen, "col"))
      lists.push_back(chosen);
    return;
  }
  for (const std::string& role : roles[chosen.size()]) {
    if (std::ranges::count(chosen, role) > 0 || lists.size() == kMostLists) continue;
    chosen.push_back(role);
    AddArguments(roles, chosen, lists);
    chosen.pop_back();
  }
}

Words CallsOf(const SourceFacts& facts, const Game& game) {
  if (facts.property) return facts.callees;
  std::vector<Words> roles;
  size_t wanted = 0;
  for (const auto& [name, optional] : facts.parameters) {
    Words& own = roles.emplace_back(RolesOf(name));
    // A size must not be tried as a player: the player's number could pass for it.
    if (optional || name == "k" || absl::StrContains(name, "size")) own.resize(1);
    // An optional board may be the only way in, and optional sizes matter away from 3x3.
    const bool size = game != Game() && (own[0] == "k" || own[0] == "rows" || own[0] == "cols");
    if (!optional || size || (roles.size() == 1 && own[0] == "board")) wanted = roles.size();
  }
  Words calls;
  const auto required =
      std::ranges::count(facts.parameters, false, &SourceFacts::Parameter::optional);
  for (size_t count = wanted + 1; count-- > static_cast<size_t>(required);) {
    roles.resize(count);
    Words chosen;
    std::vector<Words> lists;
    AddArguments(roles, chosen, lists);
    for (const std::string& callee : facts.callees) {
      for (const Words& list : lists)
        calls.push_back(absl::StrCat(callee, "(", absl::StrJoin(list, ", "), ")"));
    }
  }
  return calls;
}

template <typename T>
void AddOnce(std::vector<T>& list, const T& item) {
  if (std::ranges::count(list, item) == 0) list.push_back(item);
}

}  // namespace

std::vector<Convention> GuessCalls(const SourceFacts& facts, const Game& game,
                                   const GivenConvention& given) {
  constexpr size_t kMostPlaces = 3;
  std::vector<Convention> guesses;
  for (const std::string& call : given.call ? Words{*given.call} : CallsOf(facts, game)) {
    // A function that is given the board may have helpers that read the global one.
    Words boards = facts.board_in;
    boards.resize(std::min(boards.size(), kMostPlaces));
    if (Mentions(call, "board")) boards.insert(boards.begin() + (boards.empty() ? 0 : 1), "");
    Words players = {""};
    for (size_t i = 0; i < std::min(facts.player_in.size(), kMostPlaces - 1); ++i)
      players.push_back(facts.player_in[i]);
    for (const std::string& player : given.player_in ? Words{*given.player_in} : players) {
      for (const std::string& board : given.board_in ? Words{*given.board_in} : boards) {
        guesses.push_back({.shape = "",
                           .symbols = {},
                           .call = call,
                           .board_in = board,
                           .player_in = player,
                           .answer_in = ""});
      }
    }
  }
  return guesses;
}

std::vector<std::string> GuessShapes(const SourceFacts& facts, bool python) {
  Words shapes = BoardShapes();
  std::erase_if(shapes, [&](const std::string& shape) {
    if (shape == "dict-own") return !facts.keys;
    return shape.starts_with("numpy")
               ? !facts.numpy
               : !python && (shape == "dict-text" || shape == "dict-pairs" || shape == "tuples");
  });
  std::ranges::stable_partition(shapes, [&](auto& shape) { return shape.starts_with("numpy"); });
  return shapes;
}

std::vector<ScriptSymbols> GuessSymbols(const SourceFacts& facts, bool all) {
  const auto written = [&](const char* literal) {
    return std::ranges::count(facts.literals, literal) > 0;
  };
  std::vector<std::pair<std::string, std::string>> marks = {
      {"'X'", "'O'"}, {"'x'", "'o'"}, {"1", "-1"}, {"1", "2"}};
  Words empties;
  if (!facts.own_empty.empty()) empties.push_back(facts.own_empty);
  for (const Words& named : facts.marks) {
    // The file's "player 1" may be O.
    const bool reversed = absl::AsciiStrToUpper(named[1]) == "'X'";
    const std::pair pair(named[reversed ? 1 : 0], named[reversed ? 0 : 1]);
    std::erase(marks, pair);
    marks.insert(marks.begin(), pair);
    if (named.size() > 2) AddOnce(empties, named[2]);
  }
  // Those that the source mentions come before those that it does not.
  const Words usual = {"''", "' '", "'.'", "'-'", "'_'"};
  for (const std::string& empty : usual) {
    if (written(empty.c_str())) AddOnce(empties, empty);
  }
  for (const char* empty : {"''", "' '", "None", "0"}) AddOnce(empties, std::string(empty));
  if (written("'0'") && !written("'O'"))
    marks.insert(marks.begin() + 1, {{"'X'", "'0'"}, {"'x'", "'0'"}});
  if (written("'1'") && written("'2'")) marks.emplace_back("'1'", "'2'");
  if (all) {
    marks.emplace_back("1", "0");
    for (const std::string& empty : usual) AddOnce(empties, empty);
    for (const std::string& literal :
         std::span(facts.literals).first(std::min<size_t>(facts.literals.size(), 12))) {
      const bool mark =
          std::ranges::count(Words{"'X'", "'O'", "'D'"}, absl::AsciiStrToUpper(literal)) > 0;
      if (!mark && !absl::StrContains(literal, ',')) AddOnce(empties, literal);
    }
    for (const char* empty : {"-1", "number", "'number'", "index", "'index'"})
      AddOnce(empties, std::string(empty));
  }
  std::vector<ScriptSymbols> symbols;
  for (const auto& [x, o] : marks) {
    const bool numbers = x[0] != '\'' && x[0] != '@';
    Words order = empties;
    if (numbers)
      std::ranges::stable_partition(
          order, [&](auto& empty) { return empty == facts.own_empty || empty == "0"; });
    size_t added = 0;
    for (const std::string& empty : order) {
      const bool counts = absl::StrContains(empty, "number") || absl::StrContains(empty, "index");
      // Numbers as marks would be mistaken for the numbers of cells.
      if (empty == x || empty == o || (counts && (numbers || x == "'1'")) ||
          (!all && ++added > (numbers ? 1 : 3)))
        continue;
      symbols.push_back({x, o, empty});
    }
  }
  return symbols;
}

std::vector<ScriptSymbols> MirroredSymbols() {
  return {{"-1", "1", "0"}, {"2", "1", "0"}, {"0", "1", "-1"}};
}

}  // namespace noughts::internal
