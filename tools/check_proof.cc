// Checks a proof that `noughts prove --save` has written. docs/proof-format.md specifies the file,
// and says why each step is sound.
//
//   g++ -O2 -std=c++20 check_proof.cc -o check_proof && ./check_proof FILE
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

// The proof is false, or the text is no proof. Other exceptions leave that open.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Claim : uint8_t { kXWins, kOWins, kDraw };
enum class Kind : uint8_t { kWin, kMove, kAnswers, kPairs, kEnd };

// A cell or a pass; and where it has one, the link that follows it.
struct Item {
  int16_t cell = 0;
  uint8_t symmetry = 0;
  uint32_t step = 0;
};

struct Step {
  uint64_t first_item;
  uint16_t items;
  Kind kind;
};

struct Proof {
  Point sides = {};
  int k = 0;  // Or a shape or a list says what wins.
  std::string shape;
  std::vector<Cells> listed;
  std::set<std::string> flags;
  std::vector<Cells> symmetries;  // Where each takes each cell. The first moves none.
  Cells moves;
  Claim claim = Claim::kDraw;
  std::vector<Item> roots;
  std::deque<Step> steps;
  std::deque<Item> items;

  int cells() const { return sides[0] * sides[1] * sides[2]; }
};

// Appends the next piece of the text, and says whether there may be more.
using ReadMore = std::function<bool(std::string& text)>;
// Is told the share of the steps that are checked, and the bytes in use. It may throw to stop.
using Report = std::function<void(double done, uint64_t bytes)>;

// ---- 1. The text.

class Reader {
 public:
  Reader(ReadMore read_more, Report report)
      : read_more_(std::move(read_more)), report_(std::move(report)) {}

  Proof Read() {
    NextLine();
    if (!Take("noughts") || !Take("proof")) Refuse("it should be 'noughts proof 1'");
    if (const uint64_t version = Number("a version", 1, UINT32_MAX); version > 1) {
      throw std::domain_error("it is a proof of version " + to_string(version) +
                              ", and this Noughts reads up to 1");
    }
    ReadRules();
    ReadClaim();
    while (proof_.steps.size() < steps_) ReadStep();
    Expect("done");
    NextLine(true);
    if (HasWord()) Refuse("there is more after 'done'");
    return std::move(proof_);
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
    for (const char* flag : {"gravity", "wrap", "exact", "misere"}) {
      if (!Take(flag)) continue;
      proof_.flags.insert(flag);
      NextLine();
    }
    Cells& identity = proof_.symmetries.emplace_back(proof_.cells());
    std::iota(identity.begin(), identity.end(), 0);
    while (proof_.symmetries.size() < 48 && Take("symmetry"))
      proof_.symmetries.push_back(CellsOfLine());
    if (!Take("moves")) Refuse("expected 'moves'");
    proof_.moves = CellsOfLine();
  }

  void ReadClaim() {
    using enum Claim;
    proof_.claim = Take("x-wins") ? kXWins : Take("o-wins") ? kOWins : kDraw;
    if (proof_.claim == kDraw && !Take("draw")) Refuse("expected 'x-wins', 'o-wins' or 'draw'");
    proof_.roots = {Link(1)};
    if (proof_.claim == kDraw) proof_.roots.push_back(Link(1));
    Expect("steps");
    const uint64_t last_root = std::max(proof_.roots.front().step, proof_.roots.back().step);
    steps_ = Number("a count", last_root + 1, UINT32_MAX);
  }

  void ReadStep() {
    using enum Kind;
    constexpr std::array kNames = {"win", "move", "answers", "pairs", "end"};
    in_step_ = true;
    const uint64_t number = proof_.steps.size() + 1;
    NextLine();
    Number("the number", number, number);
    const auto name = std::ranges::find(kNames, NextWord());
    if (name == kNames.end()) Refuse("expected 'win', 'move', 'answers', 'pairs' or 'end'");
    Step step = {proof_.items.size(), 0, static_cast<Kind>(name - kNames.begin())};
    const int least = step.kind == kPairs || step.kind == kEnd ? 0 : 1;
    const int most = step.kind == kPairs || step.kind == kAnswers ? proof_.cells() + 1 : least;
    for (; step.items < least || (HasWord() && step.items < most); ++step.items) {
      const int cell = step.kind == kAnswers && Take("pass") ? kPass : Cell();
      Item item = step.kind == kMove || step.kind == kAnswers ? Link(number + 1) : Item();
      item.cell = static_cast<int16_t>(cell);
      proof_.items.push_back(item);
    }
    if (HasWord()) Refuse("it has too many words");
    in_step_ = false;
    proof_.steps.push_back(step);
    report_(0, number * sizeof step + proof_.items.size() * sizeof(Item));
  }

  // It leads to that step or a later one, so that no proof goes round in a circle.
  Item Link(uint64_t first_step) {
    const std::string_view word = NextWord();
    const size_t slash = word.find('/');
    const uint64_t step = NumberIn(word.substr(0, slash), "a step", first_step, steps_);
    const uint64_t symmetry = NumberIn(slash < word.size() ? word.substr(slash + 1) : "0",
                                       "a symmetry", 0, proof_.symmetries.size() - 1);
    return {0, static_cast<uint8_t>(symmetry), static_cast<uint32_t>(step - 1)};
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
    const std::string step = in_step_ ? "step " + to_string(proof_.steps.size() + 1) + ", " : "";
    throw Fault(step + "line " + to_string(line_) + ": " + reason);
  }

  ReadMore read_more_;
  Report report_;
  std::string text_;
  size_t start_ = 0;  // Of the next line.
  bool more_ = true;
  uint64_t line_ = 0;
  std::string_view rest_;  // Of this line.
  bool in_step_ = false;
  uint64_t steps_ = UINT32_MAX;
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
      (proof.flags.contains("gravity") && proof.sides[0] > 1))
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

// ---- 3. The steps.

template <size_t MostCells>
class Checker {
 public:
  Checker(const Proof& proof, const Lines& lines, Report report)
      : proof_(proof),
        report_(std::move(report)),
        gravity_(proof.flags.contains("gravity")),
        misere_(proof.flags.contains("misere")),
        stones_never_hurt_(!gravity_ && !misere_),
        links_left_(proof.steps.size()) {
    for (int cell = 0; cell < proof.cells(); ++cell) board_.set(cell);
    for (const auto& [cells, flanks] : lines) {
      Line& line = lines_.emplace_back();
      for (const int cell : cells) line.cells.set(cell);
      for (const int cell : flanks) line.flanks.set(cell);
      if (!flanks.empty()) stones_never_hurt_ = false;
    }
  }

  void Check() {
    State start;
    for (size_t i = 0; i < proof_.moves.size(); ++i) {
      if (!Moves(start)[proof_.moves[i]])
        throw Fault("move " + to_string(i + 1) + " of the position is illegal");
      start = After(start, proof_.moves[i]);
    }
    for (const Item& root : proof_.roots) ++links_left_[root.step];
    for (uint32_t step = 0; step < proof_.steps.size(); ++step) {
      if (links_left_[step] == 0) Fail(step, "nothing links to it");
      const bool links = KindOf(step) == Kind::kMove || KindOf(step) == Kind::kAnswers;
      for (int i = 0; links && i < proof_.steps[step].items; ++i)
        ++links_left_[ItemOf(step, i).step];
    }
    start.prover = proof_.claim == Claim::kOWins ? 1 : 0;
    for (const Item& root : proof_.roots) {
      Follow(root, start);
      start.prover = 1 - start.prover;
    }
  }

 private:
  using Set = std::bitset<MostCells>;
  static constexpr int kZones = 4;
  using Zones = std::array<Set, kZones>;

  struct Line {
    Set cells;
    Set flanks;
  };

  // Side 0 is X.
  struct State {
    std::array<Set, 2> stones;
    int8_t mover = 0;
    int8_t winner = -1;
    int8_t prover = 0;

    friend bool operator==(const State&, const State&) = default;
  };

  Set Empty(const State& state) const { return board_ & ~(state.stones[0] | state.stones[1]); }

  // None once the game is over. Under gravity, no move has an empty cell below it.
  Set Moves(const State& state) const {
    if (state.winner >= 0) return {};
    return gravity_ ? Empty(state) & ~(Empty(state) >> proof_.sides[2]) : Empty(state);
  }

  // Calls visit(its empty cells) for each line that the side can still get, or has.
  template <typename Visit>
  void ForEachOpen(const State& state, int side, Visit visit) const {
    for (const Line& line : lines_) {
      if (((line.cells & state.stones[1 - side]) | (line.flanks & state.stones[side])).none())
        visit(line.cells & ~state.stones[side]);
    }
  }

  State After(State state, int cell) const {
    if (cell != kPass) state.stones[state.mover].set(cell);
    ForEachOpen(state, state.mover, [&](const Set& lacking) {
      if (lacking.none()) state.winner = misere_ ? 1 - state.mover : state.mover;
    });
    state.mover = 1 - state.mover;
    return state;
  }

  // Checks the step that a link leads to, and gives its zones as seen from `state`.
  Zones Follow(const Item& link, const State& state) {
    const Cells& image = proof_.symmetries[link.symmetry];
    const int moved_cells = link.symmetry == 0 ? 0 : proof_.cells();
    State turned = state;
    for (int cell = 0; cell < moved_cells; ++cell) {
      for (const int side : {0, 1}) turned.stones[side][image[cell]] = state.stones[side][cell];
    }

    Zones zones;
    if (const auto seen = shared_.find(link.step); seen != shared_.end()) {
      if (seen->second.first != turned) Fail(link.step, "it is given for two positions");
      zones = seen->second.second;
      if (--links_left_[link.step] == 0) shared_.erase(seen);
    } else {
      if (++checked_ % 1024 == 0) ReportProgress();
      zones = CheckStep(link.step, turned);
      if (--links_left_[link.step] > 0) shared_[link.step] = {turned, zones};
    }

    Zones back = zones;
    for (int cell = 0; cell < moved_cells; ++cell) {
      for (int i = 0; i < kZones; ++i) back[i][cell] = zones[i][image[cell]];
    }
    return back;
  }

  Zones CheckStep(uint32_t step, const State& state) {
    const Kind kind = KindOf(step);
    const Set moves = Moves(state);
    if (moves.none() != (kind == Kind::kEnd))
      Fail(step, moves.none() ? "the game is over" : "the game is not over");
    if (kind == Kind::kEnd) {
      if (state.winner != state.prover && (proof_.claim != Claim::kDraw || state.winner >= 0))
        Fail(step, "the game has not ended as claimed");
      return Everywhere(Empty(state));
    }
    if (kind == Kind::kPairs) return CheckPairs(step, state);
    if ((state.mover == state.prover) == (kind == Kind::kAnswers))
      Fail(step, "it is the other side's move");
    if (kind == Kind::kAnswers) return CheckAnswers(step, state, moves);

    const int cell = ItemOf(step, 0).cell;
    if (!moves[cell]) Fail(step, Name(cell) + " cannot be played");
    const State next = After(state, cell);
    Zones zones;
    if (kind == Kind::kMove) {
      zones = Follow(ItemOf(step, 0), next);
    } else {
      if (next.winner != state.prover) Fail(step, Name(cell) + " does not win");
      // Where a stone can hurt, a line through the cell counts too, as it may lack nothing else.
      ForEachOpen(stones_never_hurt_ ? next : state, 1 - state.prover, [&](const Set& lacking) {
        for (int i = std::min<int>(lacking.count(), kZones) - 1; i < kZones; ++i)
          zones[i] |= lacking;
      });
    }
    for (Set& zone : zones) zone.set(cell);
    return zones;
  }

  Zones CheckAnswers(uint32_t step, const State& state, Set unanswered) {
    for (int i = 0; i < proof_.steps[step].items; ++i) {
      const Item& item = ItemOf(step, i);
      if (item.cell == kPass) {
        if (!stones_never_hurt_ && KindOf(item.step) != Kind::kWin)
          Fail(step, "under these rules, only a win at once answers a pass");
      } else if (unanswered[item.cell]) {
        unanswered.reset(item.cell);
      } else {
        Fail(step, Name(item.cell) + " cannot be played, or is answered twice");
      }
    }
    Zones zones;
    for (int i = 0; i < proof_.steps[step].items; ++i) {
      const Item& item = ItemOf(step, i);
      const Zones own = Follow(item, After(state, item.cell));
      const bool covers =
          (stones_never_hurt_ || item.cell == kPass) && (unanswered & ~own[0]).any();
      if (covers) unanswered &= own[0];
      for (int j = 0; j < kZones; ++j) zones[j] |= own[std::min(covers ? j + 1 : j, kZones - 1)];
    }
    for (int cell = 0; unanswered.any(); ++cell) {
      if (unanswered[cell]) Fail(step, Name(cell) + " has no answer");
    }
    return zones;
  }

  Zones CheckPairs(uint32_t step, const State& state) const {
    const int items = proof_.steps[step].items;
    if (proof_.claim != Claim::kDraw) Fail(step, "pairs cannot show a win");
    if (items % 2 != 0) Fail(step, "a cell has no partner");
    Set paired;
    for (int i = 0; i < items; ++i) {
      const int cell = ItemOf(step, i).cell;
      if (!(Empty(state) & ~paired)[cell]) Fail(step, Name(cell) + " is taken, or paired twice");
      paired.set(cell);
    }
    // The potential is in units of 2^-kFinest, and is rounded up.
    constexpr int kFinest = 40;
    uint64_t potential = 0;
    Set zone = paired;
    ForEachOpen(state, misere_ ? state.prover : 1 - state.prover, [&](const Set& lacking) {
      if (gravity_ || misere_)
        Fail(step, "a line is open, and under these rules pairs cannot hold it");
      for (int i = 0; i < items; i += 2) {
        if (lacking[ItemOf(step, i).cell] && lacking[ItemOf(step, i + 1).cell]) return;
      }
      potential += uint64_t{1} << (kFinest - std::min<int>((lacking & ~paired).count(), kFinest));
      zone |= lacking;
    });
    if (potential >= uint64_t{1} << (kFinest - 1))
      Fail(step, "the lines without a pair have a potential of a half or more");
    return Everywhere(zone);
  }

  void ReportProgress() const {
    const uint64_t steps = proof_.steps.size();
    report_(static_cast<double>(checked_) / static_cast<double>(steps),
            steps * (sizeof(Step) + sizeof(uint64_t)) + proof_.items.size() * sizeof(Item) +
                shared_.size() * (sizeof(State) + sizeof(Zones) + 6 * sizeof(void*)));
  }

  Kind KindOf(uint32_t step) const { return proof_.steps[step].kind; }
  const Item& ItemOf(uint32_t step, int i) const {
    return proof_.items[proof_.steps[step].first_item + i];
  }
  static Zones Everywhere(const Set& cells) { return {cells, cells, cells, cells}; }
  static std::string Name(int cell) { return "cell " + to_string(cell + 1); }
  [[noreturn]] static void Fail(uint32_t step, const std::string& reason) {
    throw Fault("step " + to_string(step + uint64_t{1}) + ": " + reason);
  }

  const Proof& proof_;
  const Report report_;
  const bool gravity_;
  const bool misere_;
  bool stones_never_hurt_;
  Set board_;
  std::vector<Line> lines_;
  std::vector<uint64_t> links_left_;
  std::unordered_map<uint32_t, std::pair<State, Zones>> shared_;  // While links to them are left.
  uint64_t checked_ = 0;
};

// Throws a Fault unless the proof shows what it claims.
void Check(const Proof& proof, const Report& report) {
  const Lines lines = FindLines(proof);
  for (size_t i = 1; i < proof.symmetries.size(); ++i) {
    if (!IsSymmetry(proof.symmetries[i], proof, lines))
      throw Fault("symmetry " + to_string(i) + " does not keep the rules");
  }
  if (proof.cells() <= 64) return Checker<64>(proof, lines, report).Check();
  Checker<kMostCells>(proof, lines, report).Check();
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
  const auto no_report = [](double, uint64_t) {};
  const proof_checker::Proof proof = proof_checker::Reader(read_more, no_report).Read();
  proof_checker::Check(proof, no_report);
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
