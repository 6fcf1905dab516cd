#include "noughts/foreign/conventions/guess.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "noughts/foreign/conventions/names.h"
#include "noughts/foreign/conventions/shapes.h"

namespace noughts::internal {
namespace {

bool Holds(const Names& names, const std::string& name) {
  return std::ranges::count(names, name) > 0;
}

void AddOnce(Names& names, const std::string& name) {
  if (!name.empty() && !Holds(names, name)) names.push_back(name);
}

bool IsBlankText(const std::string& symbol) {
  return IsTextSymbol(symbol) && symbol.find_first_not_of("' .-_") == std::string::npos;
}

bool IsUsualMark(const std::string& symbol) {
  return Holds({"X", "O"},
               absl::AsciiStrToUpper(std::string(absl::StripAsciiWhitespace(Unquoted(symbol)))));
}

bool IsInteger(const std::string& symbol) {
  return symbol[0] == '-' || absl::ascii_isdigit(symbol[0]);
}

// The names by which the file knows the board, and the boards that it makes under those names.
struct OwnBoards {
  OwnBoards(const CheckerSource& source, const CallGuess& call) {
    const std::string& path = call.board.name;
    names = {KeyOfPath(path)};
    if (path.starts_with('[')) {
      for (const std::string& name : IdentifiersIn(path)) names.insert(name);
    }
    names = source.outline->AliasesOf(names);
    if (!call.convention.board_in.empty() && call.board.kind == "grid") grids.push_back(call.board);
    if (const size_t at = path.find("[]."); at != std::string::npos) {
      // The grid's own items are the objects, and the marks are in their field.
      const std::string field = KeyOfPath(path.substr(at + 3));
      names.insert(field);
      items = source.outline->SourcesOf(field);
    } else {
      Gather(source);
    }
    if (path.starts_with('[')) {
      for (const std::string& name : IdentifiersIn(path))
        std::ranges::copy(source.outline->SourcesOf(name), std::back_inserter(items));
    }
    // A file that never passes its board to the checker still shows what its boards are like.
    if (grids.empty() && source.outline->ItemsWrittenTo(names).empty() && items.empty()) {
      for (const Slot& grid : source.facts.boards) {
        if (SuggestsBoard(grid.name)) names.insert(grid.name);
      }
      Gather(source);
    }
    std::ranges::copy(source.outline->ItemsWrittenTo(names), std::back_inserter(items));
  }

  void Gather(const CheckerSource& source) {
    for (const Slot& grid : source.facts.boards) {
      if (names.contains(grid.name)) grids.push_back(grid);
    }
  }

  NameSet names;
  std::vector<Slot> grids;
  Names items;  // The sources that are written straight into its cells.
};

class SymbolGuesser {
 public:
  SymbolGuesser(const CheckerSource& source, const CallGuess& call)
      : source_(&source),
        board_(&call.board),
        own_(source, call),
        written_(source.ValuesOf(source.outline->OriginsOf(own_.items))),
        named_(NamedMarks()) {
    Names compared_names;
    for (const Unit& unit : source.outline->units()) {
      if (!source.reach.units.contains(&unit)) continue;
      for (const std::string& value : source.ValuesOf(unit.compared)) AddOnce(compared_, value);
      std::ranges::copy_if(unit.compared, std::back_inserter(compared_names),
                           [](auto& name) { return !name.ends_with("[]"); });
      for (const std::string& value : unit.literals) AddOnce(literals_, value);
    }
    // Marks may be compared by way of a variable, or as in "XO" and "XXX".
    Names origins = source.outline->OriginsOf(compared_names);
    for (const std::string& value : origins) {
      if (IsUsualMark(value)) AddOnce(compared_, value);
    }
    std::erase_if(origins, [](const std::string& value) { return !IsTextSymbol(value); });
    passed_ = OnlyPair(origins);
    for (const std::string& value : literals_) {
      Names letters = {value};
      SplitIntoLetters(letters);
      if (value.size() > 3 && std::ranges::all_of(letters, IsUsualMark))
        std::ranges::copy(letters, std::back_inserter(compared_));
    }
    if (board_->cell == "char") {
      for (Names* values : {&written_, &own_.items}) SplitIntoLetters(*values);
    }
    for (const Slot& grid : own_.grids) {
      for (const std::string& cell : grid.cells) {
        if (IsUsualMark(cell)) AddOnce(written_, cell);
      }
      const std::string empty = EmptyCellOf(grid, source.game);
      numbered_ |= empty == "number" || empty == "index";
      if (!empty.empty() && empty != "0" && IsInteger(empty)) empty_number_ = empty;
    }
  }

  std::vector<SymbolGuess> Guess() const {
    const std::vector<std::pair<std::string, Support>> empties = Empties();
    std::vector<SymbolGuess> guesses;
    for (const Names& pair : MarkPairs()) {
      const auto start = std::ssize(guesses);
      for (auto [empty, support] : empties) {
        const bool numbers = IsInteger(pair[0]);
        // Marks that are numbers would be mistaken for the numbers of cells.
        const bool clash = (pair[1] == "0" && empty[0] == '@') || Holds(pair, empty) ||
                           (IsNumbered(empty) && IsInteger(Unquoted(pair[0])));
        if (clash || !std::ranges::all_of(Names{pair[0], pair[1], empty},
                                          [&](auto& each) { return Fits(each); }))
          continue;
        if (numbers && support < Support::kWritten && !IsNumbered(empty))
          support = empty == "0" ? Support::kHinted : Support::kUsual;
        guesses.push_back({{pair[0], pair[1], empty}, SupportOf(pair), support, IsNamed(pair)});
      }
      std::ranges::stable_sort(guesses.begin() + start, guesses.end(), std::greater(),
                               &SymbolGuess::empty);
    }
    std::ranges::stable_sort(guesses, std::greater(), &SymbolGuess::marks);
    return guesses;
  }

 private:
  // "123" initialises three cells.
  static void SplitIntoLetters(Names& values) {
    for (const std::string& value : Names(values)) {
      if (!IsTextSymbol(value) || value.size() <= 3) continue;
      std::erase(values, value);
      for (const char letter : Unquoted(value)) AddOnce(values, std::string{'\'', letter, '\''});
    }
  }

  bool Fits(const std::string& symbol) const {
    const std::string& cell = board_->cell;
    const bool letter = IsTextSymbol(symbol) && (symbol.size() == 3 || IsNumbered(symbol));
    const bool null = symbol == "None" && source_->language == Language::kJava;
    if (cell == "enum") return Holds(board_->members, symbol) || null;
    if (cell == "text")
      return IsTextSymbol(symbol) || null || (symbol == "None" && !source_->typed());
    if (symbol == "undefined") return source_->language == Language::kJavaScript;
    return cell.empty() || letter || null || IsInteger(symbol) || symbol == "number" ||
           symbol == "index";
  }

  // The pair that the file's names give, as in PLAYER_X and PLAYER_O.
  Names NamedMarks() const {
    for (const auto& [x_name, x] : source_->facts.constants) {
      for (const auto& [o_name, o] : SuggestsX(x_name) ? source_->facts.constants : NamePairs()) {
        const bool usable = x != o && IsTextSymbol(x) == IsTextSymbol(o) && !IsBlankText(x) &&
                            !IsBlankText(o) && x != "None" && o != "None" && x != "undefined" &&
                            o != "undefined";
        // The file's first player may be O.
        if (usable && SuggestsO(o_name))
          return absl::AsciiStrToUpper(o) == "'X'" ? Names{o, x} : Names{x, o};
      }
    }
    return {};
  }

  // Two words or signs that are no blanks, where a list has just two.
  static Names OnlyPair(const Names& values) {
    Names pair;
    for (const std::string& value : values) {
      const bool digit = value.size() == 3 && absl::ascii_isdigit(value[1]);
      if ((IsTextSymbol(value) && !IsBlankText(value) && !digit) || value[0] == '@')
        pair.push_back(value);
    }
    if (pair.size() == 2 && (NameHas(pair[1], "x cross") || NameHas(pair[0], "o circle")))
      std::swap(pair[0], pair[1]);
    return pair.size() == 2 ? pair : Names();
  }

  std::vector<Names> MarkPairs() const {
    std::vector<Names> pairs;
    const auto add = [&](const Names& pair) {
      if (pair.size() == 2 && std::ranges::count(pairs, pair) == 0) pairs.push_back(pair);
    };
    add(MarksAmong(board_->members));
    add(named_);
    add(OnlyPair(written_));
    if (board_->cell == "int") add({"1", "-1"});
    for (const Names& pair :
         std::vector<Names>{{"'X'", "'O'"}, {"'x'", "'o'"}, {"1", "-1"}, {"1", "2"}})
      add(pair);
    if (Holds(compared_, "0") || Holds(written_, "0") || Holds(compared_, "-1") ||
        Holds(compared_, "None"))
      add({"1", "0"});
    const Names& seen = std::ranges::any_of(written_, IsUsualMark) ? written_ : literals_;
    for (const char* x : {"'X'", "'x'"}) {
      if (Holds(seen, x) && Holds(seen, "'0'") && !Holds(seen, "'O'") && !Holds(seen, "'o'"))
        add({x, "'0'"});
    }
    if (Holds(seen, "'1'") && Holds(seen, "'2'") && !Holds(seen, "'3'")) add({"'1'", "'2'"});
    // 'X' and 'o' are a slip, unless the file writes them.
    if (const Names pair = OnlyPair(compared_); !std::ranges::all_of(
            pair, [](auto& mark) { return mark.size() == 3 && IsUsualMark(mark); }))
      add(pair);
    if (!std::ranges::all_of(passed_, IsUsualMark)) add(passed_);
    Names integers;
    for (const std::string& value : source_->ValuesOf(own_.items)) {
      if (IsInteger(value) && value != (empty_number_.empty() ? "0" : empty_number_))
        integers.push_back(value);
    }
    if (integers.size() == 2 && std::ranges::count(pairs, Names{integers[1], integers[0]}) == 0)
      add(integers);
    return pairs;
  }

  bool IsNamed(const Names& pair) const {
    return pair == named_ || (pair[0][0] == '@' && SuggestsX(KeyOfPath(pair[0].substr(1))));
  }

  Support SupportOf(const Names& pair) const {
    const auto count_in = [&](const Names& values) {
      return std::ranges::count_if(pair, [&](auto& mark) { return Holds(values, mark); });
    };
    const bool named = IsNamed(pair) || pair == MarksAmong(board_->members);
    // The names of the file's constants say which number is X's.
    if (Names{pair[1], pair[0]} == named_) return Support::kUsual;
    if (!IsInteger(pair[0])) {
      if (count_in(written_) == 2) return Support::kWritten;
      const bool partner =
          Holds(literals_, pair[1]) || Holds(written_, pair[1]) || IsUsualMark(pair[1]);
      return named || (partner && count_in(compared_) + count_in(written_) > 0) ? Support::kCompared
                                                                                : Support::kUsual;
    }
    // Numbers are passed round for many reasons, so beside letters they say little.
    const bool letters = std::ranges::any_of(written_, IsUsualMark) && board_->cell != "int";
    if (numbered_ || Holds(pair, empty_number_)) return Support::kNone;
    if (count_in(written_) == 2 && !letters && (pair[1] != "0" || named || !empty_number_.empty()))
      return Support::kWritten;
    if (named && !letters) return Support::kCompared;
    return count_in(compared_) == 2 && pair[1] != "0" ? Support::kHinted : Support::kUsual;
  }

  // What the file fills its board with.
  Names WrittenEmpties() const {
    Names empties;
    for (const Slot& grid : own_.grids) {
      const std::string empty = EmptyCellOf(grid, source_->game);
      // A type's zero is what an array holds before anything is put in it.
      if (grid.cell.empty() || (empty != "None" && (empty != "0" || grid.cell == "int")))
        AddOnce(empties, empty);
    }
    Names direct;
    for (const std::string& item : own_.items) {
      const bool constant = SuggestsEmpty(item) || absl::AsciiStrToUpper(item) == item;
      for (const std::string& value :
           IsLiteral(item) || constant ? source_->ValuesOf({item}) : Names()) {
        direct.push_back(value);
        const bool zero = value == "0" && board_->cell != "char" && empty_number_.empty() &&
                          !std::ranges::any_of(written_, IsUsualMark);
        if (IsBlankText(value) || value == "None" || zero ||
            (!IsLiteral(item) && SuggestsEmpty(item)))
          AddOnce(empties, value);
      }
    }
    const bool unseen = std::ranges::all_of(
        own_.grids, [](const Slot& grid) { return grid.cells.empty() || !grid.cell.empty(); });
    for (const char* quote : {"'", ""}) {
      const auto has = [&](int number) {
        return Holds(direct, absl::StrCat(quote, number, quote));
      };
      const int cells = source_->game.cells();
      if (unseen && has(3) && has(std::min(cells - 1, 8)))
        AddOnce(empties, absl::StrCat(quote, has(std::min(cells, 9)) ? "number" : "index", quote));
    }
    // The 0 of a board numbered from 0 is no blank.
    if (Holds(empties, "index")) std::erase(empties, "0");
    // A global that nothing fills holds zeros.
    if (empties.empty() && board_->cell == "int" && !own_.grids.empty() && !Holds(direct, "#") &&
        !Holds(direct, "-1"))
      empties = {"0"};
    return empties;
  }

  std::vector<std::pair<std::string, Support>> Empties() const {
    std::vector<std::pair<std::string, Support>> empties;
    const auto add = [&](const std::string& empty, Support support) {
      if (!empty.empty() &&
          std::ranges::count(empties, empty, &std::pair<std::string, Support>::first) == 0)
        empties.emplace_back(empty, support);
    };
    const Names written = WrittenEmpties();
    for (const std::string& empty : written) add(empty, Support::kWritten);
    for (const std::string& value : compared_) {
      if (IsBlankText(value)) add(value, Support::kCompared);
    }
    for (const auto& [name, value] : source_->facts.constants) {
      if (SuggestsEmpty(name) && (value[0] == '@' || source_->reach.names.contains(name)))
        add(value, Support::kCompared);
    }
    for (const Slot& grid : own_.grids) add(EmptyCellOf(grid, source_->game), Support::kHinted);
    for (const std::string& member : board_->members)
      add(member, SuggestsEmpty(KeyOfPath(member)) ? Support::kCompared : Support::kUsual);
    for (const char* empty : {"''", "' '", "None", "0", "'.'", "'-'", "'_'", "-1"})
      add(empty, Support::kUsual);
    constexpr size_t kMostEmpties = 16;
    for (const Names& values : {source_->ValuesOf(own_.items), compared_, literals_}) {
      for (const std::string& value : values) {
        const bool sign = IsTextSymbol(value) && value.size() <= 7 &&
                          !absl::StrContains(value, ',') && !absl::ascii_isdigit(value[1]);
        if ((sign || absl::StrContains(value, '.')) && !IsUsualMark(value) &&
            empties.size() < kMostEmpties)
          add(value, Support::kUsual);
      }
    }
    for (const std::string& value : source_->ValuesOf(own_.items)) {
      if (value != "#" && !IsUsualMark(value) && empties.size() < kMostEmpties)
        add(value, Support::kUsual);
    }
    for (const std::string& empty : source_->typed()
                                        ? Names{"'number'", "number", "'index'", "index"}
                                        : Names{"number", "'number'", "index", "'index'"})
      add(empty, NumberedSupport(written));
    return empties;
  }

  Support NumberedSupport(const Names& written) const {
    const bool computed = written.empty() && Holds(written_, "#");
    const bool digits =
        Holds(compared_, "'3'") || Holds(literals_, "'9'") || Holds(literals_, "'number'");
    const bool tests = std::ranges::any_of(source_->reach.names, [](const std::string& name) {
      return NameHas(name, "isdigit isnumeric isinstance isalpha isnan isinteger");
    });
    if (computed || digits || tests) return Support::kUsual;
    return written.empty() && (!own_.items.empty() || !own_.grids.empty()) ? Support::kPossible
                                                                           : Support::kNone;
  }

  const CheckerSource* source_;
  const Slot* board_;
  OwnBoards own_;
  Names written_;
  Names named_;
  Names passed_;  // The two words that reach its comparisons through variables.
  Names compared_;
  Names literals_;
  bool numbered_ = false;     // Its empty cells hold their own numbers, so no mark is a number.
  std::string empty_number_;  // What they all hold, if that is a number other than 0.
};

}  // namespace

std::vector<SymbolGuess> GuessSymbols(const CheckerSource& source, const CallGuess& call) {
  if (source.given.symbols)
    return {{*source.given.symbols, Support::kWritten, Support::kWritten, true}};
  return SymbolGuesser(source, call).Guess();
}

Names OwnShapes(const CheckerSource& source, const CallGuess& call) {
  if (source.given.shape) return {*source.given.shape};
  Names shapes;
  std::vector<Slot> grids = OwnBoards(source, call).grids;
  // A type that fixes the size says as much as a board does.
  if (call.board.kind == "grid" && call.board.dims.back() > 0) grids.push_back(call.board);
  // A checker for any size may come with a board for tic-tac-toe.
  for (const Game& game : {source.game, Game()}) {
    for (const Slot& grid : grids) {
      if (game != source.game && !grid.cell.empty() && grid.cells.empty()) continue;
      for (const std::string& shape : ShapesOf(grid, game)) AddOnce(shapes, shape);
    }
    if (!shapes.empty()) break;
  }
  return shapes;
}

Names OtherShapes(const CheckerSource& source, const CallGuess& call) {
  const Names own = OwnShapes(source, call);
  const bool fixed =
      call.board.kind == "grid" && (call.board.dims.back() > 0 || !call.board.cells.empty());
  if (source.given.shape || fixed) return {};
  Names shapes = call.board.kind == "grid"   ? ShapesOf(call.board, source.game)
                 : call.board.kind == "text" ? Names{"string"}
                                             : BoardShapes();
  const bool python = source.language == Language::kPython;
  const bool typed = !python && source.language != Language::kJavaScript;
  std::erase_if(shapes, [&](const std::string& shape) {
    if (Holds(own, shape) || HoldsOnePlayer(shape) || shape == "dict-own") return true;
    if (shape.ends_with("layers") && (source.game.layers() == 1 || typed)) return true;
    if (shape.ends_with("columns")) return source.game.rows() == source.game.cols();
    if (shape.starts_with("numpy")) return !source.facts.numpy;
    return !python && Holds({"dict-text", "dict-pairs", "tuples"}, shape);
  });
  std::ranges::stable_partition(
      shapes, [](const std::string& shape) { return shape.starts_with("numpy"); });
  return shapes;
}

Names OwnKeys(const CheckerSource& source, const CallGuess& call) {
  std::vector<Slot> grids = OwnBoards(source, call).grids;
  grids.insert(grids.end(), source.facts.boards.begin(), source.facts.boards.end());
  const auto keyed = std::ranges::find_if(
      grids, [&](const Slot& grid) { return std::ssize(grid.keys) == source.game.cells(); });
  return keyed == grids.end() ? Names() : keyed->keys;
}

std::string EmptyCellOf(const Slot& grid, const Game& game) {
  Names cells = grid.cells;
  if (std::ssize(cells) == game.cells() + 1 || (cells.size() == 10 && game.cells() != 10))
    cells.erase(cells.begin());
  if (cells.empty()) return "";
  for (const char* numbered : {"number", "index", "'number'", "'index'"}) {
    Names numbers;
    for (size_t cell = 0; cell < cells.size(); ++cell)
      numbers.push_back(EmptyAt(numbered, static_cast<int>(cell)));
    // A keypad has them in another order, and a magic square is no board.
    const bool any_order = IsTextSymbol(numbered) || (cells[0] == "7" && cells.back() == "3");
    if (any_order ? std::ranges::is_permutation(cells, numbers) : cells == numbers) return numbered;
  }
  std::erase_if(cells, IsUsualMark);
  return !cells.empty() && std::ranges::count(cells, cells[0]) == std::ssize(cells) ? cells[0] : "";
}

Names MarksAmong(const Names& members) {
  Names marks;
  std::ranges::copy_if(members, std::back_inserter(marks), [](const std::string& member) {
    const std::string name = KeyOfPath(member.substr(1));
    return !SuggestsEmpty(name) && !NameHas(name, "*draw tie");
  });
  const auto x =
      std::ranges::find_if(marks, [](auto& mark) { return SuggestsX(KeyOfPath(mark.substr(1))); });
  const auto o =
      std::ranges::find_if(marks, [](auto& mark) { return SuggestsO(KeyOfPath(mark.substr(1))); });
  if (x != marks.end() && o != marks.end()) return {*x, *o};
  return marks.size() == 2 ? marks : Names();
}

}  // namespace noughts::internal
