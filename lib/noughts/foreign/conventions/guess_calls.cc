#include "noughts/foreign/conventions/guess.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/foreign/conventions/names.h"
#include "noughts/foreign/conventions/shapes.h"

namespace noughts::internal {
namespace {

constexpr size_t kMostPlaces = 3;

// What a number may be, by its name.
Names NumberRolesOf(const std::string& name) {
  static constexpr std::array<std::pair<const char*, const char*>, 7> kRoles = {{
      {"k", "k *winlen *towin *inarow *connect *needed *streak *runlen length target goal"},
      {"rows", "n rows *size dim *dimension height h m nrows side"},
      {"cols", "cols columns width w n *size ncols"},
      {"row", "row r i x y"},
      {"col", "col column c j y x"},
      {"cell", "index idx move pos position square cell spot i location choice"},
      {"ply", "moves turns count counter *turn *round *step *filled plays ply"},
  }};
  Names roles;
  for (const auto& [role, words] : kRoles) {
    if (NameHas(name, words)) roles.emplace_back(role);
  }
  return roles;
}

bool IsSizeRole(const std::string& role) { return role == "k" || role == "rows" || role == "cols"; }

class CallGuesser {
 public:
  explicit CallGuesser(const CheckerSource& source) : source_(&source), facts_(&source.facts) {}

  CallGuesses Guess() const {
    CallGuesses guesses;
    const GivenConvention& given = source_->given;
    for (const Names& arguments : given.call ? std::vector<Names>{{}} : ArgumentLists()) {
      for (const std::string& callee : given.call ? Names{""} : facts_->callees)
        AddGuesses(callee, arguments, guesses);
    }
    return guesses;
  }

 private:
  // The file's own variable, where the file passes that for the parameter.
  std::string PassedVariable(const Slot& parameter) const {
    for (const std::string& name : source_->outline->AliasesOf({parameter.name})) {
      for (const Slot& slot : facts_->passed) {
        if (KeyOfPath(slot.name) != name) continue;
        // Its cells are objects, and the board is put in their fields.
        if (const size_t field = slot.name.find("[]."); field != std::string::npos)
          return slot.name.substr(0, field);
        if (!MayBeBoard(slot) && (slot.kind == "grid" || slot.kind == "object")) return slot.name;
      }
    }
    return "";
  }

  static bool IsDeclaredAsPlayer(const Slot& parameter) {
    return (!parameter.kind.empty() && parameter.kind != "int") || SuggestsPlayer(parameter.name) ||
           NameHas(parameter.name, "p c s le");
  }

  // Whether anything but a lack of other ideas says that the parameter is the player.
  bool MayBePlayer(const Slot& parameter) const {
    if (IsDeclaredAsPlayer(parameter)) return true;
    if (!NumberRolesOf(parameter.name).empty()) return false;
    const NameSet aliases = source_->outline->AliasesOf({parameter.name});
    return std::ranges::any_of(source_->reach.units, [&](const Unit* unit) {
      return std::ranges::any_of(unit->compared,
                                 [&](auto& name) { return aliases.contains(name); });
    });
  }

  // The number that the file always passes for the parameter, as to start a recursion; or nothing.
  std::string PassedNumber(const Slot& parameter) const {
    Names sources = source_->outline->SourcesOf(parameter.name);
    std::erase_if(sources, [&](auto& each) { return each == "#" || each == parameter.name; });
    return sources.size() == 1 && absl::ascii_isdigit(sources[0][0]) ? sources[0] : "";
  }

  Names RolesOf(size_t place) const {
    const Slot& parameter = facts_->parameters[place];
    const std::string& kind = parameter.kind;
    if (kind == "object") return {absl::StrCat("argument", place + 1)};
    if (const std::string passed = PassedVariable(parameter); !passed.empty()) return {passed};
    if (kind == "grid") return {"board", "0"};
    if (kind == "other") return {"0"};
    if (kind == "text")
      return SuggestsBoard(parameter.name) ? Names{"board", "player"} : Names{"player", "board"};
    if (!kind.empty() && kind != "int") return {"player"};
    Names roles = NumberRolesOf(parameter.name);
    // A size must not be tried as a player: the player's number could pass for it.
    if (parameter.name == "k" || NameHas(parameter.name, "*size")) return roles;
    if (const std::string number = PassedNumber(parameter);
        !number.empty() && !MayBePlayer(parameter) && std::ranges::none_of(roles, IsSizeRole))
      return {number};
    const bool player = IsDeclaredAsPlayer(parameter);
    roles.insert(player ? roles.begin() : roles.end(), "player");
    const bool board = SuggestsBoard(parameter.name) || NameHas(parameter.name, "b bo m");
    if (kind.empty()) roles.insert(board ? roles.begin() : roles.end() - (player ? 0 : 1), "board");
    if (parameter.optional) roles.resize(1);
    return roles;
  }

  void Extend(const std::vector<Names>& roles, bool repeats, Names& chosen,
              std::vector<Names>& lists) const {
    constexpr size_t kMostLists = 12;
    if (chosen.size() == roles.size()) {
      const auto rows = std::ranges::count(chosen, "row");
      // Under gravity, a column is a whole move.
      if (rows == std::ranges::count(chosen, "col") || (rows == 0 && source_->game.rules().gravity))
        lists.push_back(chosen);
      return;
    }
    for (const std::string& role : roles[chosen.size()]) {
      const bool again =
          std::ranges::count(chosen, role) > 0 && role != "0" && !(repeats && role == "player");
      if (again || lists.size() >= kMostLists) continue;
      chosen.push_back(role);
      Extend(roles, repeats, chosen, lists);
      chosen.pop_back();
    }
  }

  std::vector<Names> ArgumentLists() const {
    std::vector<Names> roles;
    size_t wanted = 0;
    size_t required = 0;
    for (const Slot& parameter : facts_->parameters) {
      const std::string first = roles.emplace_back(RolesOf(roles.size())).front();
      // An optional board may be the only way in, and optional sizes matter away from 3x3.
      const bool size = source_->game != Game() && IsSizeRole(first);
      if (!parameter.optional) required = roles.size();
      if (!parameter.optional || size || (roles.size() == 1 && first == "board"))
        wanted = roles.size();
    }
    std::vector<Names> lists;
    for (size_t count = wanted + 1; count-- > required;) {
      roles.resize(count);
      Names chosen;
      Extend(roles, false, chosen, lists);
      const auto takes_board = [](const Names& list) {
        return std::ranges::count(list, "board") > 0;
      };
      if (std::ranges::none_of(lists, takes_board)) Extend(roles, true, chosen, lists);
    }
    if (required == 1 || required == 2) {
      lists.push_back(required == 1 ? Names{"stones"} : Names{"x_stones", "o_stones"});
    }
    return lists;
  }

  // A table of lines, weights or moves must never be overwritten with a board.
  bool MayBeBoard(const Slot& slot) const {
    const std::string key = KeyOfPath(slot.name);
    if (slot.kind == "unset") return SuggestsBoard(key) || (key.size() <= 2 && !source_->typed());
    if (ShapesOf(slot, source_->game).empty() && ShapesOf(slot, Game()).empty()) return false;
    if (slot.cells.empty()) return true;
    const std::string empty = EmptyCellOf(slot, source_->game);
    return SuggestsBoard(key)
               ? NameSet(slot.cells.begin(), slot.cells.end()).size() <= 4 || !empty.empty()
               : !empty.empty() && (!IsNumbered(empty) || IsTextSymbol(empty) ||
                                    source_->outline->ChangesItems(key));
  }

  // A variable for each cell, as in b1 to b9.
  std::vector<Slot> SeparateCells() const {
    std::map<std::string, std::vector<Slot>> kinds;
    for (const Slot& slot : facts_->variables) {
      std::string stem = slot.name;
      std::erase_if(stem, absl::ascii_isdigit);
      if (slot.kind == "grid" || slot.kind == "object") continue;
      kinds[slot.kind].push_back(slot);
      kinds[absl::StrCat(slot.kind, " ", stem)].push_back(slot);
    }
    for (auto& [kind, slots] : kinds) {
      if (std::ssize(slots) != source_->game.cells()) continue;
      std::ranges::stable_sort(slots, {}, [](const Slot& slot) {
        return absl::ascii_isdigit(slot.name.back()) ? std::pair(slot.name.size(), slot.name)
                                                     : std::pair(size_t{0}, std::string());
      });
      const Slot& first = slots.front();
      const bool widgets = first.kind == "widget";
      const auto name = [](std::string* list, const Slot& slot) { *list += slot.name; };
      Slot grid = {.name = absl::StrCat("[", absl::StrJoin(slots, ",", name), "]"),
                   .kind = "grid",
                   .members = first.members,
                   .form = "list",
                   .dims = {source_->game.cells()}};
      if (widgets) absl::StrAppend(&grid.name, "[].", first.field.empty() ? "text" : first.field);
      if (source_->typed()) grid.cell = widgets ? "text" : first.kind;
      for (const Slot& slot : slots) {
        if (!slot.value.empty()) grid.cells.push_back(slot.value);
      }
      if (grid.cells.size() != slots.size()) grid.cells.clear();
      return {grid};
    }
    return {};
  }

  std::vector<Slot> BoardPlaces() const {
    if (const auto& given = source_->given.board_in) {
      const auto known = std::ranges::find(facts_->variables, *given, &Slot::name);
      return {known != facts_->variables.end() ? *known : Slot{.name = *given, .kind = "unset"}};
    }
    std::vector<Slot> places;
    std::ranges::copy_if(facts_->variables, std::back_inserter(places),
                         [&](const Slot& slot) { return MayBeBoard(slot); });
    std::ranges::stable_sort(places, std::greater(), [](const Slot& slot) {
      const std::string key = KeyOfPath(slot.name);
      return std::tuple(!absl::StrContains(slot.name, "[]."), slot.kind == "grid",
                        NameHas(key, "*board"), SuggestsBoard(key));
    });
    places.resize(std::min(places.size(), kMostPlaces));
    for (Slot& slot : SeparateCells()) places.push_back(std::move(slot));
    return places;
  }

  std::vector<Slot> PlayerPlaces() const {
    if (const auto& given = source_->given.player_in) {
      const auto known = std::ranges::find(facts_->variables, *given, &Slot::name);
      return {known != facts_->variables.end() ? *known : Slot{.name = *given}};
    }
    std::vector<Slot> places = {{}};
    for (const Slot& slot : facts_->variables) {
      const std::string key = KeyOfPath(slot.name);
      const bool settable = slot.kind == "object" ? slot.members.size() == 2
                                                  : slot.kind != "grid" && slot.kind != "widget";
      // PLAYER_X names one player for good.
      const bool constant = !source_->outline->ChangesInPlay(key, source_->reach) &&
                            (SuggestsO(key) || absl::AsciiStrToUpper(key) == key ||
                             (SuggestsX(key) && key != "player"));
      if (settable && !constant && SuggestsPlayer(key) && places.size() <= kMostPlaces)
        places.push_back(slot);
    }
    return places;
  }

  // What may stand for the players in a slot, besides the symbols.
  static std::vector<Names> PlayerValues(const Slot& slot) {
    if (slot.kind == "object") return {slot.members, {slot.members[1], slot.members[0]}};
    if (slot.kind == "enum") return {MarksAmong(slot.members)};
    const Names truth = {"@true", "@false"};
    if (slot.kind == "bool") return {truth, {truth[1], truth[0]}};
    if (slot.kind == "text" || slot.kind == "char") return {{"'X'", "'O'"}};
    return {{"1", "2"}, {"0", "1"}, {"1", "0"}, {"2", "1"}, {"'X'", "'O'"}};
  }

  void AddGuesses(const std::string& callee, const Names& arguments, CallGuesses& guesses) const {
    const GivenConvention& given = source_->given;
    const auto call_with = [&](const Names& list) {
      return facts_->property ? callee : absl::StrCat(callee, "(", absl::StrJoin(list, ", "), ")");
    };
    const auto parameter_for = [&](const char* role) {
      const size_t place = std::ranges::find(arguments, role) - arguments.begin();
      return place < arguments.size() ? facts_->parameters[place] : Slot();
    };
    CallGuess guess = {
        {.call = given.call.value_or(call_with(arguments)),
         .players = given.players,
         .sets = given.sets,
         .bottom_up = given.bottom_up.value_or(false)},
        parameter_for("board"),
        std::ranges::count(arguments, "player") > 1 || std::ranges::count(arguments, "0") > 0};
    if (std::ranges::count(arguments, "player") == 1) {
      guess.doubtful |= !MayBePlayer(parameter_for("player"));
      guess.weak = !IsDeclaredAsPlayer(parameter_for("player"));
    }
    if (given.call && !facts_->parameters.empty()) {
      const auto grid = std::ranges::find(facts_->parameters, "grid", &Slot::kind);
      guess.board = grid != facts_->parameters.end() ? *grid : Slot{.name = "board"};
    }
    const Convention& plain = guess.convention;
    if (plain.Uses("stones") || plain.Uses("x_stones")) {
      const auto holds = [](const Slot& slot) {
        return slot.kind.empty() || slot.kind == "int" || slot.kind == "grid";
      };
      if (given.call ||
          std::ranges::all_of(std::span(facts_->parameters).first(arguments.size()), holds))
        guesses.stones.push_back(
            {plain, facts_->parameters.empty() ? Slot() : facts_->parameters[0]});
      return;
    }
    Names from_one = arguments;
    for (std::string& role : from_one)
      role += role == "row" || role == "col" || role == "cell" ? " + 1" : "";
    for (const CallGuess& placed : WithPlaces(guess)) {
      const bool in_variable = !placed.convention.player_in.empty();
      const auto variable =
          std::ranges::find(facts_->variables, placed.convention.player_in, &Slot::name);
      const Slot player =
          in_variable && variable != facts_->variables.end() ? *variable : parameter_for("player");
      if (player.kind != "object" || !given.players.empty()) guesses.usual.push_back(placed);
      AddRareGuesses(placed, player, from_one == arguments ? "" : call_with(from_one),
                     guesses.rare);
    }
  }

  std::vector<CallGuess> WithPlaces(const CallGuess& guess) const {
    std::vector<Slot> boards = BoardPlaces();
    // A function that is given the board may have helpers that read the global one.
    if (guess.convention.Uses("board") && !source_->given.board_in)
      boards.insert(boards.begin(), Slot());
    std::vector<CallGuess> placed;
    for (const Slot& player : PlayerPlaces()) {
      for (const Slot& board : boards) {
        CallGuess& each = placed.emplace_back(guess);
        each.convention.board_in = board.name;
        each.convention.player_in = player.name;
        if (board.kind == "grid" || each.board.name.empty()) each.board = board;
        each.doubtful |= board.name.starts_with('[') &&
                         !absl::ascii_isdigit(KeyOfPath(board.name).back()) &&
                         !absl::StrContains(board.name, "document.") && !source_->given.board_in;
      }
    }
    return placed;
  }

  void AddRareGuesses(const CallGuess& usual, const Slot& player, const std::string& call_from_one,
                      std::vector<CallGuess>& rare) const {
    std::vector<CallGuess> bases = {usual};
    if (!call_from_one.empty()) bases.emplace_back(usual).convention.call = call_from_one;
    rare.insert(rare.end(), bases.begin() + 1, bases.end());
    if (!usual.convention.Uses("player") || !usual.convention.players.empty()) return;
    for (const Names& players : PlayerValues(player)) {
      for (const CallGuess& base : players.size() == 2 ? bases : std::vector<CallGuess>())
        rare.emplace_back(base).convention.players = players;
    }
  }

  const CheckerSource* source_;
  const TargetFacts* facts_;
};

}  // namespace

CallGuesses GuessCalls(const CheckerSource& source) {
  CallGuesses guesses = CallGuesser(source).Guess();
  for (CallGuess& guess : guesses.rare) guess.weak = true;
  return guesses;
}

}  // namespace noughts::internal
