// Checks a proof that `noughts prove --save` has written. docs/proof-format.md specifies the file,
// and says why each step is sound.
//
//   g++ -O3 -std=c++20 check_proof.cc -o check_proof && ./check_proof FILE
//
// It prints the value and exits with 0, or names the first step that fails and exits with 1. If it
// cannot tell, it exits with 2. It uses only the standard library, and works out the winning sets
// and what is sound from the proof's own header. `noughts prove --check` runs this same code.

#include <algorithm>
#include <array>
#include <bitset>
#include <charconv>
#include <cstdint>
#include <deque>
#include <fstream>
#include <functional>
#include <iostream>
#include <numeric>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace proof_checker {
namespace {

using std::to_string;
using Cells = std::vector<int>;    // They count from 0 here, and so do steps.
using Point = std::array<int, 3>;  // A layer, a row and a column.

constexpr int kMostCells = 400;
constexpr int kPass = -1;
constexpr const char* kNotProved = "no earlier part of that number is about this position";

// The proof is false, or the text is no proof. Other exceptions leave that open.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Claim : uint8_t { kXWins, kOWins, kDraw };
enum class Kind : uint8_t { kWin, kMove, kAnswers, kPairs, kEnd, kCite, kConcede };

// A cell or a pass; and where it has one, the link that follows it.
struct Item {
  int16_t cell = 0;
  uint8_t symmetry = 0;
  bool linked = false;
  uint32_t step = 0;  // For `cite`, the index of its citation.
};

struct Step {
  uint64_t first_item;
  uint16_t items;
  Kind kind;
};

struct Citation {
  uint64_t part;
  uint8_t symmetry;
};

// The stones of two sides, and which of them is to move.
struct SetUp {
  std::array<Cells, 2> stones;
  int mover = 0;
};

// A strategy for one position, in which side 0 is the prover. Version 1 is one part, without a
// number, and with a root for each strategy of the claim.
struct Part {
  uint64_t number = 0;
  SetUp position;
  std::vector<Item> roots;
  std::deque<Step> steps;
  std::deque<Item> items;
  std::vector<Citation> citations;

  const Item& ItemOf(uint32_t step, int i) const { return items[steps[step].first_item + i]; }
  uint64_t bytes() const { return steps.size() * sizeof(Step) + items.size() * sizeof(Item); }

  [[noreturn]] void Fail(uint32_t step, const std::string& reason) const {
    throw Fault((number == 0 ? "" : "part " + to_string(number) + ", ") + "step " +
                to_string(step + uint64_t{1}) + ": " + reason);
  }
};

// All that comes before the steps.
struct Proof {
  uint64_t version = 0;
  Point sides = {};
  int k = 0;  // Or a shape or a list says what wins.
  std::string shape;
  std::vector<Cells> listed;
  std::set<std::string> flags;
  std::vector<Cells> symmetries;  // Where each takes each cell. The first moves none.
  std::optional<SetUp> set_up;    // Side 0 is X. Without it, the moves give the position.
  Cells moves;
  Claim claim = Claim::kDraw;
  std::vector<Citation> roots;
  bool margins = false;

  int cells() const { return sides[0] * sides[1] * sides[2]; }
};

// Appends the next piece of the text, and says whether there may be more.
using ReadMore = std::function<bool(std::string& text)>;
// Is told now and then of the bytes in use. It may throw to stop.
using Report = std::function<void(uint64_t bytes)>;

// ---- 1. The text.

class Reader {
 public:
  Reader(ReadMore read_more, Report report)
      : read_more_(std::move(read_more)), report_(std::move(report)) {}

  Proof ReadHead() {
    NextLine();
    if (!Take("noughts") || !Take("proof")) Refuse("it should be 'noughts proof 2'");
    proof_.version = Number("a version", 1, UINT32_MAX);
    if (proof_.version > 2) {
      throw std::domain_error("it is a proof of version " + to_string(proof_.version) +
                              ", and this Noughts reads up to 2");
    }
    ReadRules();
    ReadClaim();
    return proof_;
  }

  // Nothing at the end of the proof.
  std::optional<Part> ReadPart() {
    Part part;
    if (!first_links_.empty()) {
      part.roots = std::exchange(first_links_, {});
    } else {
      NextLine();
      if (Take("done")) {
        NextLine(true);
        if (HasWord()) Refuse("there is more after 'done'");
        return std::nullopt;
      }
      if (proof_.version == 1 || !Take("part"))
        Refuse(proof_.version == 1 ? "expected 'done'" : "expected 'part' or 'done'");
      part.number = Number("a part's number", 1, UINT64_MAX);
      part.position = ReadSetUp("prover", "opponent");
      part.roots = {Item()};
    }
    Expect("steps");
    const uint64_t last_root = std::max(part.roots.front().step, part.roots.back().step);
    steps_ = Number("a count", last_root + 1, UINT32_MAX);
    while (part.steps.size() < steps_) ReadStep(part);
    return part;
  }

 private:
  void ReadRules() {
    Expect("size");
    for (int& side : proof_.sides) side = static_cast<int>(Number("a side", 1, 20));
    if (proof_.cells() > kMostCells) Refuse("the board has too many cells");
    NextLine();
    if (Take("k")) {
      proof_.k = static_cast<int>(Number("a length", 1, 20));
      NextLine();
    } else if (Take("shape")) {
      proof_.shape = NextWord();
      NextLine();
    } else {
      while (proof_.listed.size() < 4096 && Take("line")) proof_.listed.push_back(CellsOfLine());
      if (proof_.listed.empty()) Refuse("expected 'k', 'shape' or 'line'");
    }
    for (const char* flag : {"gravity", "wrap", "exact", "misere", "maker-breaker"}) {
      if (!Take(flag)) continue;
      proof_.flags.insert(flag);
      NextLine();
    }
    Cells& identity = proof_.symmetries.emplace_back(proof_.cells());
    std::iota(identity.begin(), identity.end(), 0);
    while (proof_.symmetries.size() < 48 && Take("symmetry"))
      proof_.symmetries.push_back(CellsOfLine());
    if (proof_.version > 1 && Take("set-up")) {
      proof_.set_up = ReadSetUp("x", "o");
      NextLine();
    } else {
      if (!Take("moves")) Refuse("expected 'moves'");
      proof_.moves = CellsOfLine();
    }
  }

  void ReadClaim() {
    using enum Claim;
    proof_.claim = Take("x-wins") ? kXWins : Take("o-wins") ? kOWins : kDraw;
    if (proof_.claim == kDraw && !Take("draw")) Refuse("expected 'x-wins', 'o-wins' or 'draw'");
    for (int roots = proof_.claim == kDraw ? 2 : 1; roots > 0; --roots) {
      if (proof_.version == 1) first_links_.push_back(Link(1));
      if (proof_.version > 1) proof_.roots.push_back(Target("a part's number", 1, UINT64_MAX));
    }
    if (proof_.version == 1) return;
    NextLine();
    proof_.margins = Take("margins");
    if (!proof_.margins && !Take("zones")) Refuse("expected 'zones' or 'margins'");
  }

  SetUp ReadSetUp(const std::string& first, const std::string& second) {
    SetUp position = {{}, Take(first) ? 0 : 1};
    if (position.mover == 1 && !Take(second))
      Refuse("expected '" + first + "' or '" + second + "'");
    while (!Take("/")) position.stones[0].push_back(Cell());
    while (HasWord()) position.stones[1].push_back(Cell());
    return position;
  }

  void ReadStep(Part& part) {
    using enum Kind;
    constexpr std::array kNames = {"win", "move", "answers", "pairs", "end", "cite", "concede"};
    const uint64_t number = step_ = part.steps.size() + 1;
    NextLine();
    Number("the number", number, number);
    const auto kind = static_cast<Kind>(std::ranges::find(kNames, NextWord()) - kNames.begin());
    if (proof_.margins ? kind == kPairs || kind == kEnd || kind > kConcede
                       : kind > (proof_.version == 1 ? kEnd : kCite))
      Refuse("this kind of proof has no such step");
    const size_t first = part.items.size();
    const auto add = [&](int cell, Item link = {}) {
      if (std::cmp_greater(part.items.size() - first, proof_.cells()))
        Refuse("it has too many words");
      link.cell = static_cast<int16_t>(cell);
      part.items.push_back(link);
    };
    if (kind == kCite) {
      add(0, {.step = static_cast<uint32_t>(part.citations.size())});
      part.citations.push_back(Target("a part's number", 1, UINT64_MAX));
    }
    if (kind == kConcede) add(Cell());
    // A move may come after some fours.
    while (proof_.margins && (kind == kWin || kind == kMove) && HasWords(kind == kWin ? 2 : 3))
      add(Cell());
    if (kind == kWin) add(Cell());
    if (kind == kMove || kind == kConcede) {
      const int cell = Cell();
      add(cell, Link(number + 1));
    }
    while (kind == kPairs && HasWord()) add(Cell());
    while (kind == kAnswers && (HasWord() || part.items.size() == first)) {
      std::string_view cells = NextWord();
      const auto next = [&] {
        const size_t end = proof_.margins ? cells.find('+') : std::string_view::npos;
        const uint64_t cell = NumberIn(cells.substr(0, end), "a cell", 1, proof_.cells());
        cells = end == std::string_view::npos ? std::string_view() : cells.substr(end + 1);
        return static_cast<int>(cell) - 1;
      };
      const bool pass = cells == "pass";
      const int cell = pass ? kPass : next();
      add(cell, Link(number + 1));
      while (!pass && cells.data() != nullptr) add(next());
    }
    if (HasWord()) Refuse("it has too many words");
    step_ = 0;
    part.steps.push_back({first, static_cast<uint16_t>(part.items.size() - first), kind});
    if (number % 4096 == 1) report_(part.bytes());
  }

  // It leads to that step or a later one, so that no proof goes round in a circle.
  Item Link(uint64_t first_step) {
    const auto [step, symmetry] = Target("a step", first_step, steps_);
    if (proof_.margins && symmetry != 0) Refuse("with margins, only a citation has a symmetry");
    return {0, symmetry, true, static_cast<uint32_t>(step - 1)};
  }

  // A number, and perhaps a symmetry after it.
  Citation Target(const char* what, uint64_t least, uint64_t most) {
    const std::string_view word = NextWord();
    const size_t slash = word.find('/');
    const uint64_t number = NumberIn(word.substr(0, slash), what, least, most);
    const uint64_t symmetry = NumberIn(slash < word.size() ? word.substr(slash + 1) : "0",
                                       "a symmetry", 0, proof_.symmetries.size() - 1);
    return {number, static_cast<uint8_t>(symmetry)};
  }

  int Cell() { return static_cast<int>(Number("a cell", 1, proof_.cells())) - 1; }

  // The rest of the line. It goes on to the next.
  Cells CellsOfLine() {
    Cells cells;
    while (HasWord()) cells.push_back(Cell());
    NextLine();
    return cells;
  }

  uint64_t Number(const char* what, uint64_t least, uint64_t most) {
    return NumberIn(NextWord(), what, least, most);
  }

  uint64_t NumberIn(std::string_view word, const char* what, uint64_t least, uint64_t most) const {
    uint64_t number = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
    if (error != std::errc() || end != word.end() || number < least || number > most) {
      Refuse(std::string("expected ") + what + (least == most ? " " : " from ") + to_string(least) +
             (least == most ? "" : " to " + to_string(most)));
    }
    return number;
  }

  void Expect(const std::string& word) {
    NextLine();
    if (!Take(word)) Refuse("expected '" + word + "'");
  }

  // The next that is not blank.
  void NextLine(bool may_end = false) {
    if (HasWord()) Refuse("it has too many words");
    while (!HasWord()) {
      const size_t end = std::min(text_.find('\n', start_), text_.size());
      if (end - start_ > 1 << 16) ++line_, Refuse("it is too long");
      if (end == text_.size() && more_) {
        text_.erase(0, std::exchange(start_, 0));
        more_ = read_more_(text_);
      } else if (start_ < text_.size()) {
        rest_ = std::string_view(text_).substr(start_, end - start_);
        if (++line_ == 1 && rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
        start_ = std::min(end + 1, text_.size());
      } else {
        if (may_end) return;
        Refuse("the file ends here, so it has been cut");
      }
    }
  }

  static bool IsSpace(char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; }

  bool HasWord() {
    while (!rest_.empty() && IsSpace(rest_.front())) rest_.remove_prefix(1);
    return !rest_.empty();
  }

  bool HasWords(int count) {
    const std::string_view before = rest_;
    while (--count > 0) NextWord();
    const bool found = HasWord();
    rest_ = before;
    return found;
  }

  std::string_view NextWord() {
    if (!HasWord()) return "";
    const size_t size = std::ranges::find_if(rest_, IsSpace) - rest_.begin();
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  bool Take(std::string_view word) {
    const std::string_view before = rest_;
    if (NextWord() == word) return true;
    rest_ = before;
    return false;
  }

  [[noreturn]] void Refuse(const std::string& reason) const {
    const std::string step = step_ != 0 ? "step " + to_string(step_) + ", " : "";
    throw Fault(step + "line " + to_string(line_) + ": " + reason);
  }

  ReadMore read_more_;
  Report report_;
  std::string text_;
  size_t start_ = 0;  // Of the next line.
  bool more_ = true;
  uint64_t line_ = 0;
  std::string_view rest_;  // Of this line.
  uint64_t step_ = 0;      // That is being read, if any.
  uint64_t steps_ = UINT32_MAX;
  std::vector<Item> first_links_;  // Of version 1.
  Proof proof_;
};

// ---- 2. The rules.

// A player has a line when they hold all of its cells, which come first, and none of its flanks.
using Lines = std::set<std::pair<std::set<int>, std::set<int>>>;

// Adds a figure wherever it fits on the board. Its flanks count where they fall on the board too.
void AddEverywhere(const Proof& proof, const std::vector<Point>& figure,
                   const std::vector<Point>& flanks, Lines& lines) {
  const bool wrap = proof.flags.contains("wrap");
  const auto [layers, rows, cols] = proof.sides;
  for (int first = 0; first < proof.cells(); ++first) {
    const Point from = {first / cols / rows, first / cols % rows, first % cols};
    const auto cells_at = [&](const std::vector<Point>& offsets) {
      std::set<int> cells;
      for (const Point offset : offsets) {
        int cell = 0;
        for (int axis = 0; axis < 3 && cell >= 0; ++axis) {
          const int side = proof.sides[axis];
          const int at = from[axis] + offset[axis];
          cell = wrap || (at >= 0 && at < side) ? cell * side + (at % side + side) % side : -1;
        }
        if (cell >= 0) cells.insert(cell);
      }
      return cells;
    };
    const std::set<int> cells = cells_at(figure);
    std::set<int> beyond = cells_at(flanks);
    std::erase_if(beyond, [&](int cell) { return cells.contains(cell); });
    if (cells.size() == figure.size()) lines.emplace(cells, beyond);
  }
}

void AddRuns(const Proof& proof, Lines& lines) {
  for (int direction = 0; direction < 27; ++direction) {
    const Point step = {direction / 9 - 1, direction / 3 % 3 - 1, direction % 3 - 1};
    if (step <= Point{0, 0, 0} || (step[0] != 0 && proof.sides[0] == 1)) continue;
    std::vector<Point> run;
    std::vector<Point> flanks;
    for (int n = -1; n <= proof.k; ++n)
      (n >= 0 && n < proof.k ? run : flanks).push_back({n * step[0], n * step[1], n * step[2]});
    if (!proof.flags.contains("exact")) flanks.clear();
    AddEverywhere(proof, run, flanks, lines);
  }
}

// In the picture, "/" ends a row and "//" a layer.
void AddShapes(const Proof& proof, Lines& lines) {
  std::vector<Point> stones;
  Point at = {};
  for (std::string_view rest = proof.shape; !rest.empty(); rest.remove_prefix(1), ++at[2]) {
    if (rest.starts_with("//")) {
      at = {at[0] + 1, 0, -1};
      rest.remove_prefix(1);
    } else if (rest[0] == '/') {
      at = {at[0], at[1] + 1, -1};
    } else if (rest[0] == 'X' || rest[0] == 'x' || rest[0] == '#') {
      stones.push_back(at);
    } else if (rest[0] != '.' && rest[0] != '_') {
      throw Fault("the rules: the shape has a character that is neither a stone nor a gap");
    }
  }
  const bool flat = proof.sides[0] == 1;
  if (stones.empty() || std::ssize(stones) > proof.cells()) return;
  if (flat && stones.front()[0] != stones.back()[0]) return;
  // Every order of the axes, each forwards and backwards. A flat board keeps its first axis.
  Point axes = {0, 1, 2};
  do {
    for (int flips = 0; flips < 8; ++flips) {
      std::vector<Point> figure(stones.size());
      for (size_t i = 0; i < stones.size(); ++i) {
        for (int axis = 0; axis < 3; ++axis) {
          const int offset = stones[i][axes[axis]] - stones[0][axes[axis]];
          figure[i][axis] = (flips >> axis & 1) != 0 ? -offset : offset;
        }
      }
      AddEverywhere(proof, figure, {}, lines);
    }
  } while (std::next_permutation(axes.begin() + (flat ? 1 : 0), axes.end()));
}

Lines FindLines(const Proof& proof) {
  if ((proof.flags.contains("exact") && proof.k == 0) ||
      (proof.flags.contains("wrap") && !proof.listed.empty()) ||
      (proof.flags.contains("gravity") && proof.sides[0] > 1) ||
      (proof.flags.contains("maker-breaker") &&
       (proof.flags.contains("misere") || proof.claim == Claim::kDraw || proof.version == 1)))
    throw Fault("the rules: they do not go together");
  Lines lines;
  if (proof.k > 0) AddRuns(proof, lines);
  if (!proof.shape.empty()) AddShapes(proof, lines);
  for (const Cells& listed : proof.listed) {
    const std::set<int> cells(listed.begin(), listed.end());
    if (cells.empty() || cells.size() != listed.size())
      throw Fault("the rules: a line is empty, or has a cell twice");
    lines.emplace(cells, std::set<int>());
  }
  if (lines.empty()) throw Fault("the rules: no line fits the board");
  return lines;
}

// Whether it takes lines to lines, and under gravity keeps each column whole and upright.
bool IsSymmetry(const Cells& image, const Proof& proof, const Lines& lines) {
  if (!std::ranges::is_permutation(image, proof.symmetries[0])) return false;
  const int cols = proof.sides[2];
  for (int cell = cols; proof.flags.contains("gravity") && cell < proof.cells(); ++cell) {
    if (image[cell] != image[cell - cols] + cols) return false;
  }
  const auto moved = [&](const std::set<int>& cells) {
    std::set<int> images;
    for (const int cell : cells) images.insert(image[cell]);
    return images;
  };
  return std::ranges::all_of(lines, [&](const auto& line) {
    return lines.contains({moved(line.first), moved(line.second)});
  });
}

std::string Name(int cell) { return "cell " + to_string(cell + 1); }

template <size_t MostCells>
Cells CellsOf(const std::bitset<MostCells>& set) {
  Cells cells;
  for (size_t cell = 0; cell < MostCells; ++cell) {
    if (set[cell]) cells.push_back(static_cast<int>(cell));
  }
  return cells;
}

// The moves of a game. Side 0 is the prover.
template <size_t MostCells>
class Game {
 public:
  using Set = std::bitset<MostCells>;

  struct State {
    std::array<Set, 2> stones;
    int8_t mover = 0;
    int8_t winner = -1;

    friend bool operator==(const State&, const State&) = default;
  };

  Game(const Proof& proof, const Lines& lines)
      : proof(proof),
        gravity(proof.flags.contains("gravity")),
        misere(proof.flags.contains("misere")),
        breaker(!proof.flags.contains("maker-breaker") ? -1
                : proof.claim == Claim::kOWins         ? 0
                                                       : 1),
        stones_never_hurt(!gravity && !misere) {
    for (int cell = 0; cell < proof.cells(); ++cell) board_.set(cell);
    for (const auto& [cells, flanks] : lines) {
      Line& line = lines_.emplace_back();
      for (const int cell : cells) line.cells.set(cell);
      for (const int cell : flanks) line.flanks.set(cell);
      if (!flanks.empty()) stones_never_hurt = false;
    }
  }

  // The proof's own position, for the nth strategy of its claim.
  State Start(size_t strategy) const {
    const int x = proof.claim == Claim::kOWins || strategy == 1 ? 1 : 0;
    SetUp position = proof.set_up.value_or(SetUp());
    if (x == 1) position = {{position.stones[1], position.stones[0]}, 1 - position.mover};
    State state = StateOf(position);
    for (size_t i = 0; i < proof.moves.size(); ++i) {
      if (!Moves(state)[proof.moves[i]])
        throw Fault("move " + to_string(i + 1) + " of the position is illegal");
      state = After(state, proof.moves[i]);
    }
    return state;
  }

  State StateOf(const SetUp& position) const {
    State state = {{}, static_cast<int8_t>(position.mover)};
    for (const int side : {0, 1}) {
      for (const int cell : position.stones[side]) {
        if (!Empty(state)[cell]) throw Fault("a position has " + Name(cell) + " twice");
        state.stones[side].set(cell);
      }
    }
    if (gravity && ((Empty(state) >> proof.sides[2]) & ~Empty(state)).any())
      throw Fault("a position has a stone above an empty cell");
    if (HasLine(state, 0) && HasLine(state, 1)) throw Fault("in a position, both have a line");
    return Judged(state, HasLine(state, 0) ? 0 : 1);
  }

  Set Empty(const State& state) const { return board_ & ~(state.stones[0] | state.stones[1]); }

  // None once the game is over. Under gravity, no move has an empty cell below it.
  Set Moves(const State& state) const {
    if (state.winner >= 0) return {};
    return gravity ? Empty(state) & ~(Empty(state) >> proof.sides[2]) : Empty(state);
  }

  // Calls visit(its empty cells) for each line that the side can still get, or has.
  template <typename Visit>
  void ForEachOpen(const State& state, int side, Visit visit) const {
    if (side == breaker) return;
    for (const Line& line : lines_) {
      if (((line.cells & state.stones[1 - side]) | (line.flanks & state.stones[side])).none())
        visit(line.cells & ~state.stones[side]);
    }
  }

  State After(State state, int cell) const {
    if (cell != kPass) state.stones[state.mover].set(cell);
    state.mover = 1 - state.mover;
    return Judged(state, 1 - state.mover);
  }

  State Image(const State& state, int symmetry) const {
    State image = state;
    for (int cell = 0; symmetry != 0 && cell < proof.cells(); ++cell) {
      for (const int side : {0, 1})
        image.stones[side][proof.symmetries[symmetry][cell]] = state.stones[side][cell];
    }
    return image;
  }

  // Whether an earlier part is about that image of the position.
  bool IsProved(const Citation& citation, const State& state) const {
    const auto found = proved.find(citation.part);
    return found != proved.end() && found->second == Image(state, citation.symmetry);
  }

  const Proof& proof;
  const bool gravity;
  const bool misere;
  const int breaker;  // The side whose lines do not count, and who wins a full board; or -1.
  bool stones_never_hurt;
  std::unordered_map<uint64_t, State> proved;  // The position of each part so far.

 private:
  struct Line {
    Set cells;
    Set flanks;
  };

  bool HasLine(const State& state, int side) const {
    bool found = false;
    ForEachOpen(state, side, [&](const Set& lacking) { found = found || lacking.none(); });
    return found;
  }

  // With its winner, if only that side can have a line.
  State Judged(State state, int side) const {
    if (Empty(state).none()) state.winner = static_cast<int8_t>(breaker);
    if (HasLine(state, side)) state.winner = misere ? 1 - side : side;
    return state;
  }

  Set board_;
  std::vector<Line> lines_;
};

// How many links lead to each step. There must be some.
std::vector<uint64_t> CountLinks(const Part& part) {
  std::vector<uint64_t> links(part.steps.size());
  for (const Item& root : part.roots) ++links[root.step];
  for (uint32_t step = 0; step < part.steps.size(); ++step) {
    if (links[step] == 0) part.Fail(step, "nothing links to it");
    for (int i = 0; i < part.steps[step].items; ++i) {
      if (part.ItemOf(step, i).linked) ++links[part.ItemOf(step, i).step];
    }
  }
  return links;
}

// Is told, for the nth item of a part, the unlisted moves that its answer stands for.
using OnCover = std::function<void(uint64_t item, const Cells& covered)>;

// ---- 3. The steps, with zones.

template <size_t MostCells>
class ZoneChecker {
 public:
  using Set = Game<MostCells>::Set;
  using State = Game<MostCells>::State;

  ZoneChecker(const Game<MostCells>& game, Report report, OnCover on_cover)
      : game_(game), report_(std::move(report)), on_cover_(std::move(on_cover)) {}

  // There is a position for each of its roots.
  void Check(const Part& part, const std::vector<State>& positions) {
    part_ = &part;
    links_left_ = CountLinks(part);
    for (size_t i = 0; i < positions.size(); ++i)
      of_parts_[part.number] = Follow(part.roots[i], positions[i]);
  }

 private:
  static constexpr int kZones = 4;
  using Zones = std::array<Set, kZones>;

  // Checks the step that a link leads to, and gives its zones as seen from `state`.
  Zones Follow(const Item& link, const State& state) {
    const State image = game_.Image(state, link.symmetry);
    Zones zones;
    if (const auto seen = shared_.find(link.step); seen != shared_.end()) {
      if (seen->second.first != image) part_->Fail(link.step, "it is given for two positions");
      zones = seen->second.second;
      if (--links_left_[link.step] == 0) shared_.erase(seen);
    } else {
      if (++checked_ % 1024 == 0) {
        report_(part_->bytes() + links_left_.size() * sizeof(uint64_t) +
                (shared_.size() + of_parts_.size()) * (sizeof(Zones) + 6 * sizeof(void*)) +
                shared_.size() * sizeof(State));
      }
      zones = CheckStep(link.step, image);
      if (--links_left_[link.step] > 0) shared_[link.step] = {image, zones};
    }
    return TakenBack(zones, link.symmetry);
  }

  Zones TakenBack(const Zones& zones, int symmetry) const {
    Zones back = zones;
    for (int cell = 0; symmetry != 0 && cell < game_.proof.cells(); ++cell) {
      for (int i = 0; i < kZones; ++i)
        back[i][cell] = zones[i][game_.proof.symmetries[symmetry][cell]];
    }
    return back;
  }

  Zones CheckStep(uint32_t step, const State& state) {
    const Kind kind = part_->steps[step].kind;
    if (kind == Kind::kCite) {
      const Citation& citation = part_->citations[part_->ItemOf(step, 0).step];
      if (!game_.IsProved(citation, state)) part_->Fail(step, kNotProved);
      return TakenBack(of_parts_.at(citation.part), citation.symmetry);
    }
    const Set moves = game_.Moves(state);
    if (moves.none() != (kind == Kind::kEnd))
      part_->Fail(step, moves.none() ? "the game is over" : "the game is not over");
    if (kind == Kind::kEnd) {
      if (state.winner != 0 && (game_.proof.claim != Claim::kDraw || state.winner >= 0))
        part_->Fail(step, "the game has not ended as claimed");
      return Everywhere(game_.Empty(state));
    }
    if (kind == Kind::kPairs) return CheckPairs(step, state);
    if ((state.mover == 0) == (kind == Kind::kAnswers))
      part_->Fail(step, "it is the other side's move");
    if (kind == Kind::kAnswers) return CheckAnswers(step, state, moves);

    const int cell = part_->ItemOf(step, 0).cell;
    if (!moves[cell]) part_->Fail(step, Name(cell) + " cannot be played");
    const State next = game_.After(state, cell);
    Zones zones;
    if (kind == Kind::kMove) {
      zones = Follow(part_->ItemOf(step, 0), next);
    } else {
      if (next.winner != 0) part_->Fail(step, Name(cell) + " does not win");
      // Where a stone can hurt, a line through the cell counts too, as it may lack nothing else.
      game_.ForEachOpen(game_.stones_never_hurt ? next : state, 1, [&](const Set& lacking) {
        for (int i = std::min<int>(lacking.count(), kZones) - 1; i < kZones; ++i)
          zones[i] |= lacking;
      });
    }
    for (Set& zone : zones) zone.set(cell);
    return zones;
  }

  Zones CheckAnswers(uint32_t step, const State& state, Set unanswered) {
    for (int i = 0; i < part_->steps[step].items; ++i) {
      const Item& item = part_->ItemOf(step, i);
      if (item.cell == kPass) {
        if (!game_.stones_never_hurt && part_->steps[item.step].kind != Kind::kWin)
          part_->Fail(step, "under these rules, only a win at once answers a pass");
      } else if (unanswered[item.cell]) {
        unanswered.reset(item.cell);
      } else {
        part_->Fail(step, Name(item.cell) + " cannot be played, or is answered twice");
      }
    }
    Zones zones;
    for (int i = 0; i < part_->steps[step].items; ++i) {
      const Item& item = part_->ItemOf(step, i);
      const Zones own = Follow(item, game_.After(state, item.cell));
      const bool covers =
          (game_.stones_never_hurt || item.cell == kPass) && (unanswered & ~own[0]).any();
      if (covers && on_cover_)
        on_cover_(part_->steps[step].first_item + i, CellsOf(unanswered & ~own[0]));
      if (covers) unanswered &= own[0];
      for (int j = 0; j < kZones; ++j) zones[j] |= own[std::min(covers ? j + 1 : j, kZones - 1)];
    }
    if (unanswered.any()) part_->Fail(step, Name(CellsOf(unanswered)[0]) + " has no answer");
    return zones;
  }

  Zones CheckPairs(uint32_t step, const State& state) const {
    const int items = part_->steps[step].items;
    if (game_.proof.claim != Claim::kDraw && game_.breaker != 0)
      part_->Fail(step, "pairs cannot show a win");
    if (items % 2 != 0) part_->Fail(step, "a cell has no partner");
    Set paired;
    for (int i = 0; i < items; ++i) {
      const int cell = part_->ItemOf(step, i).cell;
      if (!(game_.Empty(state) & ~paired)[cell])
        part_->Fail(step, Name(cell) + " is taken, or paired twice");
      paired.set(cell);
    }
    // The potential is in units of 2^-kFinest, and is rounded up.
    constexpr int kFinest = 40;
    uint64_t potential = 0;
    Set zone = paired;
    game_.ForEachOpen(state, game_.misere ? 0 : 1, [&](const Set& lacking) {
      if (game_.gravity || game_.misere)
        part_->Fail(step, "a line is open, and under these rules pairs cannot hold it");
      for (int i = 0; i < items; i += 2) {
        if (lacking[part_->ItemOf(step, i).cell] && lacking[part_->ItemOf(step, i + 1).cell])
          return;
      }
      potential += uint64_t{1} << (kFinest - std::min<int>((lacking & ~paired).count(), kFinest));
      zone |= lacking;
    });
    if (potential >= uint64_t{1} << (kFinest - 1))
      part_->Fail(step, "the lines without a pair have a potential of a half or more");
    return Everywhere(zone);
  }

  static Zones Everywhere(const Set& cells) { return {cells, cells, cells, cells}; }

  const Game<MostCells>& game_;
  const Report report_;
  const OnCover on_cover_;
  const Part* part_ = nullptr;
  std::unordered_map<uint64_t, Zones> of_parts_;
  std::vector<uint64_t> links_left_;
  std::unordered_map<uint32_t, std::pair<State, Zones>> shared_;  // While links to them are left.
  uint64_t checked_ = 0;
};

// ---- 4. The steps, with margins.

class MarginChecker {
 public:
  using Set = Game<kMostCells>::Set;
  using State = Game<kMostCells>::State;

  MarginChecker(const Game<kMostCells>& game, const Lines& lines, Report report)
      : game_(game), report_(std::move(report)), through_(game.proof.cells()) {
    if (!game.stones_never_hurt || game.proof.k == 0 || game.proof.claim == Claim::kDraw ||
        game.breaker == 0)
      throw Fault("margins show only a win by k in a row, where a stone never hurts its owner");
    for (const auto& [cells, flanks] : lines) {
      for (const int cell : cells) through_[cell].push_back(static_cast<int>(cells_.size()));
      Set& set = cells_.emplace_back();
      for (const int cell : cells) set.set(cell);
    }
  }

  void Check(const Part& part, const std::vector<State>& positions) {
    part_ = &part;
    CountLinks(part);
    if (positions[0].winner >= 0) part.Fail(0, "the game is over");
    state_ = {};
    for (const int side : {0, 1})
      lacks_[side].assign(cells_.size(), game_.proof.k + (side == game_.breaker ? kBlocked : 0));
    for (const int side : {0, 1}) {
      for (const int cell : part.position.stones[side]) Change(side, cell, 1);
    }
    Follow(0, part.position.mover);
  }

 private:
  // What a stone of the other side adds to a line's lack.
  static constexpr int kBlocked = 64;
  using ByLine = std::vector<int16_t>;

  // The strategy still works if the opponent gets extra stones: none on these cells, and on each
  // line fewer than its margin.
  struct Needs {
    Set cells;
    ByLine margins;
  };

  Needs Follow(uint32_t step, int mover) {
    if (++checked_ % 4096 == 0) report_(part_->bytes());
    const Kind kind = part_->steps[step].kind;
    if (kind == Kind::kCite) {
      state_.mover = static_cast<int8_t>(mover);
      if (!game_.IsProved(part_->citations[part_->ItemOf(step, 0).step], state_))
        part_->Fail(step, kNotProved);
      return {game_.Empty(state_), lacks_[1]};
    }
    if ((mover == 0) != (kind == Kind::kWin || kind == Kind::kMove))
      part_->Fail(step, "it is the other side's move");
    return mover == 0               ? CheckMoves(step, 0)
           : kind == Kind::kAnswers ? CheckAnswers(step)
                                    : CheckConcede(step);
  }

  // From its ith cell on.
  Needs CheckMoves(uint32_t step, int i) {
    const Item& item = part_->ItemOf(step, i);
    Play(step, 0, item.cell);
    Needs needs;
    if (item.linked) {
      needs = Follow(item.step, 1);
    } else if (i + 1 == part_->steps[step].items) {
      if (!AnyLacks(0, item.cell, 0)) part_->Fail(step, Name(item.cell) + " does not win");
      needs.margins = lacks_[1];
    } else {
      const int block = Block(item.cell);
      if (block < 0) part_->Fail(step, Name(item.cell) + " does not threaten to win");
      Play(step, 1, block);
      needs = CheckMoves(step, i + 1);
      Change(1, block, -1);
      needs.cells.set(block);
      if (Lower(needs.margins, lacks_[1], 1) < 1)
        part_->Fail(step, "after " + Name(item.cell) + ", the opponent completes a line first");
    }
    Change(0, item.cell, -1);
    needs.cells.set(item.cell);
    return needs;
  }

  Needs CheckAnswers(uint32_t step) {
    const int items = part_->steps[step].items;
    Set unlisted = game_.Empty(state_);
    for (int i = 0; i < items; ++i) {
      const int cell = part_->ItemOf(step, i).cell;
      if (cell == kPass ? i > 0 : !unlisted[cell])
        part_->Fail(step, (cell == kPass ? "a pass" : Name(cell)) +
                              " is out of place, or is answered twice");
      if (cell != kPass) unlisted.reset(cell);
    }
    Needs needs = {{}, ByLine(cells_.size(), INT16_MAX)};
    Needs own;
    for (int i = 0; i < items; ++i) {
      const Item& item = part_->ItemOf(step, i);
      if (item.cell == kPass) {
        own = Follow(item.step, 0);
        Set zone = own.cells;
        for (size_t line = 0; line < cells_.size(); ++line) {
          if (own.margins[line] <= 1) zone |= cells_[line];
          if (own.margins[line] > 1) --own.margins[line];
        }
        unlisted &= zone;
      } else if (item.linked) {
        Play(step, 1, item.cell);
        own = Follow(item.step, 0);
        Change(1, item.cell, -1);
      } else {
        bool holds = !own.cells[item.cell];
        for (const int line : through_[item.cell]) {
          holds = holds && own.margins[line] > 1;
          needs.margins[line] = std::min<int16_t>(needs.margins[line], own.margins[line] - 1);
        }
        if (!holds) part_->Fail(step, "the answer does not hold against " + Name(item.cell));
        continue;
      }
      needs.cells |= own.cells;
      Lower(needs.margins, own.margins, 0);
    }
    if (unlisted.any()) part_->Fail(step, Name(CellsOf(unlisted)[0]) + " has no answer");
    return needs;
  }

  Needs CheckConcede(uint32_t step) {
    const int first = part_->ItemOf(step, 0).cell;
    const int second = part_->ItemOf(step, 1).cell;
    const auto block_both = [&](int sign) {
      for (const int line : through_[first])
        lacks_[1][line] += cells_[line][second] ? sign * kBlocked : 0;
    };
    block_both(1);
    Play(step, 1, first);
    Play(step, 1, second);
    Needs needs = Follow(part_->ItemOf(step, 1).step, 1);
    Change(1, second, -1);
    Change(1, first, -1);
    block_both(-1);
    needs.cells.set(first).set(second);
    return needs;
  }

  void Play(uint32_t step, int side, int cell) {
    if (state_.stones[0][cell] || state_.stones[1][cell])
      part_->Fail(step, Name(cell) + " cannot be played");
    Change(side, cell, 1);
    if (side == 1 && AnyLacks(1, cell, 0)) part_->Fail(step, "the opponent wins at " + Name(cell));
  }

  void Change(int side, int cell, int sign) {
    state_.stones[side].flip(cell);
    for (const int line : through_[cell]) {
      lacks_[side][line] -= sign;
      lacks_[1 - side][line] += sign * kBlocked;
    }
  }

  bool AnyLacks(int side, int cell, int lack) const {
    return std::ranges::any_of(through_[cell],
                               [&](int line) { return lacks_[side][line] == lack; });
  }

  // The lowest cell that would complete a line of the prover's through this one, or -1.
  int Block(int cell) const {
    Set lacking;
    for (const int line : through_[cell]) {
      if (lacks_[0][line] == 1) lacking |= cells_[line];
    }
    lacking &= ~state_.stones[0];
    for (int block = 0; block < kMostCells; ++block) {
      if (lacking[block]) return block;
    }
    return -1;
  }

  // Brings each margin down to the other less `spent`, and gives the least.
  static int Lower(ByLine& margins, const ByLine& others, int16_t spent) {
    int16_t least = kBlocked;
    for (size_t line = 0; line < margins.size(); ++line) {
      margins[line] = std::min<int16_t>(margins[line], others[line] - spent);
      least = std::min(least, margins[line]);
    }
    return least;
  }

  const Game<kMostCells>& game_;
  const Report report_;
  std::vector<Set> cells_;      // Of each line.
  std::vector<Cells> through_;  // The lines through each cell.
  const Part* part_ = nullptr;
  State state_;
  std::array<ByLine, 2> lacks_;
  uint64_t checked_ = 0;
};

// ---- 5. The whole.

// What a caller may want to see of a proof as it is checked.
struct Hooks {
  Report report = [](uint64_t) {};
  OnCover on_cover = nullptr;
  std::function<void(const Part&)> on_part = [](const Part&) {};
};

template <size_t MostCells, typename Checker>
void CheckParts(Reader& reader, Game<MostCells>& game, Checker checker, const Hooks& hooks) {
  using State = Game<MostCells>::State;
  std::vector<State> starts = {game.Start(0)};
  if (game.proof.claim == Claim::kDraw) starts.push_back(game.Start(1));
  while (std::optional<Part> part = reader.ReadPart()) {
    if (game.proved.contains(part->number)) part->Fail(0, "an earlier part has that number");
    const std::vector<State> positions =
        part->number == 0 ? starts : std::vector{game.StateOf(part->position)};
    checker.Check(*part, positions);
    game.proved[part->number] = positions[0];
    hooks.on_part(*part);
  }
  for (size_t i = 0; i < game.proof.roots.size(); ++i) {
    if (!game.IsProved(game.proof.roots[i], starts[i]))
      throw Fault(std::string("the claim: ") + kNotProved);
  }
}

template <size_t MostCells>
void CheckOn(Reader& reader, const Proof& proof, const Lines& lines, const Hooks& hooks) {
  Game<MostCells> game(proof, lines);
  const Report report = [&](uint64_t bytes) {
    hooks.report(bytes + game.proved.size() * (2 * sizeof(std::bitset<MostCells>) + 48));
  };
  if constexpr (MostCells == kMostCells) {
    if (proof.margins) return CheckParts(reader, game, MarginChecker(game, lines, report), hooks);
  }
  CheckParts(reader, game, ZoneChecker(game, report, hooks.on_cover), hooks);
}

// Throws a Fault unless the proof shows what it claims. It holds one part at a time.
Proof Check(const ReadMore& read_more, const Hooks& hooks) {
  Reader reader(read_more, hooks.report);
  Proof proof = reader.ReadHead();
  const Lines lines = FindLines(proof);
  for (size_t i = 1; i < proof.symmetries.size(); ++i) {
    if (!IsSymmetry(proof.symmetries[i], proof, lines))
      throw Fault("symmetry " + to_string(i) + " does not keep the rules");
  }
  (proof.cells() <= 64 && !proof.margins ? CheckOn<64> : CheckOn<kMostCells>)(reader, proof, lines,
                                                                              hooks);
  return proof;
}

}  // namespace
}  // namespace proof_checker

#ifndef CHECK_PROOF_WITHOUT_MAIN
int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("give the name of one proof");
  std::ifstream file(argv[1], std::ios::binary);
  const auto read_more = [&](std::string& text) {
    std::array<char, 1 << 16> piece;
    file.read(piece.data(), piece.size());
    if (file.fail() && !file.eof()) throw std::runtime_error(std::string("cannot read ") + argv[1]);
    text.append(piece.data(), file.gcount());
    return !file.eof();
  };
  const proof_checker::Proof proof = proof_checker::Check(read_more, {});
  std::cout << std::array{"X wins", "O wins", "draw"}[static_cast<size_t>(proof.claim)] << "\n";
  return 0;
} catch (const proof_checker::Fault& fault) {
  std::cout << "The proof does not hold: " << fault.what() << ".\n";
  return 1;
} catch (const std::exception& error) {
  std::cerr << "check_proof: " << error.what() << "\n";
  return 2;
}
#endif
