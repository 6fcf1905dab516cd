#include "noughts/proof/check_proof.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <set>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/machine.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/rules/rule_set.h"

namespace noughts::internal {
namespace {

bool KeepsRules(const Permutation& image, const RuleSet& rules) {
  const BoardSpec spec = rules.spec();
  if (std::ssize(image) != spec.cells() ||
      std::set(image.begin(), image.end()).size() != image.size())
    return false;
  for (int cell = 0; rules.rules().gravity && cell < spec.cells(); ++cell) {
    const int row = spec.PointAt(cell)[1];
    if (spec.PointAt(image[cell])[1] != row) return false;
    if (row > 0 && image[cell - spec.cols] != image[cell] - spec.cols) return false;
  }
  std::set<std::vector<int>> sets;
  for (const WinningSet& set : rules.sets()) sets.insert(KeyOf(set));
  return std::ranges::all_of(rules.sets(), [&](WinningSet set) {
    for (int& cell : set.cells) cell = image[cell];
    for (int& cell : set.flanks) cell = image[cell];
    return sets.contains(KeyOf(set));
  });
}

template <size_t MostCells>
class ProofChecker {
 public:
  ProofChecker(const ProofFile& file, const RuleSet& rules, const Resources& resources)
      : file_(file),
        rules_(rules),
        progress_(resources, "check the proof", file.steps.size()),
        most_bytes_(MemoryLimit(resources) / 2),
        links_left_(file.steps.size()) {
    for (int cell = 0; cell < rules.spec().cells(); ++cell) board_.set(cell);
    for (const WinningSet& set : rules.sets()) {
      Line& line = lines_.emplace_back();
      for (const int cell : set.cells) line.cells.set(cell);
      for (const int cell : set.flanks) line.flanks.set(cell);
    }
  }

  absl::Status Check() {
    State start;
    for (size_t i = 0; i < file_.moves.size(); ++i) {
      if (!Moves(start)[file_.moves[i]])
        return absl::DataLossError(absl::StrCat("move ", i + 1, " of the position is illegal"));
      start = After(start, file_.moves[i]);
    }
    for (const Item& root : file_.roots) ++links_left_[root.step];
    for (uint32_t step = 0; step < file_.steps.size(); ++step) {
      if (links_left_[step] == 0) return Fail(step, "nothing links to it");
      const bool links =
          file_.steps[step].kind == Kind::kMove || file_.steps[step].kind == Kind::kAnswers;
      for (int i = 0; links && i < file_.steps[step].items; ++i)
        ++links_left_[ItemOf(step, i).step];
    }
    start.prover = file_.claim == ProofFile::Claim::kOWins ? 1 : 0;
    for (const Item& root : file_.roots) {
      NOUGHTS_RETURN_IF_ERROR(Follow(root, start).status());
      start.prover = 1 - start.prover;
    }
    return absl::OkStatus();
  }

 private:
  using Cells = std::bitset<MostCells>;
  using Item = ProofFile::Item;
  using Kind = ProofFile::Kind;
  static constexpr int kZones = 4;
  using Zones = std::array<Cells, kZones>;

  struct Line {
    Cells cells;
    Cells flanks;
  };

  // Side 0 is X.
  struct State {
    std::array<Cells, 2> stones;
    int8_t mover = 0;
    int8_t winner = -1;
    int8_t prover = 0;

    friend bool operator==(const State&, const State&) = default;
  };

  absl::Status Fail(uint32_t step, absl::string_view reason) const {
    return absl::DataLossError(absl::StrCat("step ", step + 1, ": ", reason));
  }
  static std::string Name(int cell) { return absl::StrCat("cell ", cell + 1); }
  const Item& ItemOf(uint32_t step, int i) const {
    return file_.items[file_.steps[step].first_item + i];
  }
  bool for_win() const { return file_.claim != ProofFile::Claim::kDraw; }
  bool misere() const { return rules_.rules().misere; }
  bool zoned() const { return rules_.stones_never_hurt(); }

  Cells Empty(const State& state) const { return board_ & ~(state.stones[0] | state.stones[1]); }

  // None once the game is over.
  Cells Moves(const State& state) const {
    if (state.winner >= 0) return {};
    const Cells empty = Empty(state);
    Cells moves = empty;
    const BoardSpec spec = rules_.spec();
    for (int cell = 0; rules_.rules().gravity && cell < spec.cells(); ++cell) {
      if (spec.PointAt(cell)[1] + 1 < spec.rows && empty[cell + spec.cols]) moves.reset(cell);
    }
    return moves;
  }

  // Calls visit(its empty cells) for each line that the side can still get, or has.
  template <typename Visit>
  void ForEachOpen(const State& state, int side, Visit visit) const {
    for (const Line& line : lines_) {
      if (((line.cells & state.stones[1 - side]) | (line.flanks & state.stones[side])).none())
        visit(line.cells & ~state.stones[side]);
    }
  }

  // After a legal move, or a pass.
  State After(State state, int cell) const {
    if (cell != kNoCell) state.stones[state.mover].set(cell);
    ForEachOpen(state, state.mover, [&](const Cells& lacking) {
      if (lacking.none()) state.winner = misere() ? 1 - state.mover : state.mover;
    });
    state.mover = 1 - state.mover;
    return state;
  }

  // Checks the step that a link leads to, and gives its zones as seen from `state`.
  absl::StatusOr<Zones> Follow(const Item& link, const State& state) {
    const Permutation& image = file_.symmetries[link.symmetry];
    const int moved_cells = link.symmetry == 0 ? 0 : rules_.spec().cells();
    State turned = state;
    for (int cell = 0; cell < moved_cells; ++cell) {
      for (const int side : {0, 1}) turned.stones[side][image[cell]] = state.stones[side][cell];
    }

    Zones zones;
    if (const auto seen = shared_.find(link.step); seen != shared_.end()) {
      if (seen->second.first != turned) return Fail(link.step, "it is given for two positions");
      zones = seen->second.second;
      if (--links_left_[link.step] == 0) shared_.erase(seen);
    } else {
      if (++checked_ % kBetweenReports == 0 && !progress_.Advance(kBetweenReports))
        return progress_.status();
      NOUGHTS_ASSIGN_OR_RETURN(zones, CheckStep(link.step, turned));
      if (--links_left_[link.step] > 0) shared_[link.step] = {turned, zones};
      if (shared_.capacity() * (sizeof turned + sizeof zones) > most_bytes_)
        return absl::ResourceExhaustedError("checking it needs more memory; --memory allows more");
    }

    Zones back = zones;
    for (int cell = 0; cell < moved_cells; ++cell) {
      for (int i = 0; i < kZones; ++i) back[i][cell] = zones[i][image[cell]];
    }
    return back;
  }

  absl::StatusOr<Zones> CheckStep(uint32_t step, const State& state) {
    const Kind kind = file_.steps[step].kind;
    const Cells moves = Moves(state);
    if (moves.none() != (kind == Kind::kEnd))
      return Fail(step, moves.none() ? "the game is over" : "the game is not over");
    if (kind == Kind::kEnd) {
      if (state.winner != state.prover && (for_win() || state.winner >= 0))
        return Fail(step, "the game has not ended as claimed");
      return Everywhere(Empty(state));
    }
    if (kind == Kind::kPairs) return CheckPairs(step, state);
    if ((state.mover == state.prover) == (kind == Kind::kAnswers))
      return Fail(step, "it is the other side's move");
    if (kind == Kind::kAnswers) return CheckAnswers(step, state, moves);

    const int cell = ItemOf(step, 0).cell;
    if (!moves[cell]) return Fail(step, Name(cell) + " cannot be played");
    const State next = After(state, cell);
    Zones zones;
    if (kind == Kind::kMove) {
      NOUGHTS_ASSIGN_OR_RETURN(zones, Follow(ItemOf(step, 0), next));
    } else if (next.winner != state.prover) {
      return Fail(step, Name(cell) + " does not win");
    } else {
      // Without zones, a line through the cell counts too, as it may lack nothing else.
      ForEachOpen(zoned() ? next : state, 1 - state.prover, [&](const Cells& lacking) {
        for (int i = std::min<int>(lacking.count(), kZones) - 1; i < kZones; ++i)
          zones[i] |= lacking;
      });
    }
    for (Cells& zone : zones) zone.set(cell);
    return zones;
  }

  absl::StatusOr<Zones> CheckAnswers(uint32_t step, const State& state, const Cells& moves) {
    Cells unanswered = moves;
    for (int i = 0; i < file_.steps[step].items; ++i) {
      const Item& item = ItemOf(step, i);
      if (item.cell == kNoCell) {
        if (!zoned() && file_.steps[item.step].kind != Kind::kWin)
          return Fail(step, "under these rules, only a win at once answers a pass");
      } else if (unanswered[item.cell]) {
        unanswered.reset(item.cell);
      } else {
        return Fail(step, Name(item.cell) + " cannot be played, or is answered twice");
      }
    }
    Zones zones;
    for (int i = 0; i < file_.steps[step].items; ++i) {
      const Item& item = ItemOf(step, i);
      NOUGHTS_ASSIGN_OR_RETURN(const Zones own, Follow(item, After(state, item.cell)));
      const bool covers = (zoned() || item.cell == kNoCell) && (unanswered & ~own[0]).any();
      if (covers) unanswered &= own[0];
      for (int j = 0; j < kZones; ++j) zones[j] |= own[std::min(covers ? j + 1 : j, kZones - 1)];
    }
    for (int cell = 0; unanswered.any(); ++cell) {
      if (unanswered[cell]) return Fail(step, Name(cell) + " has no answer");
    }
    return zones;
  }

  absl::StatusOr<Zones> CheckPairs(uint32_t step, const State& state) const {
    const int items = file_.steps[step].items;
    if (for_win()) return Fail(step, "pairs cannot show a win");
    if (items % 2 != 0) return Fail(step, "a cell has no partner");
    Cells paired;
    for (int i = 0; i < items; ++i) {
      const int cell = ItemOf(step, i).cell;
      if (!(Empty(state) & ~paired)[cell])
        return Fail(step, Name(cell) + " is taken, or paired twice");
      paired.set(cell);
    }
    // The potential is in units of 2^-kFinest, and is rounded up.
    constexpr int kFinest = 40;
    uint64_t potential = 0;
    bool any_open = false;
    Cells zone = paired;
    ForEachOpen(state, misere() ? state.prover : 1 - state.prover, [&](const Cells& lacking) {
      any_open = true;
      for (int i = 0; i < items; i += 2) {
        if (lacking[ItemOf(step, i).cell] && lacking[ItemOf(step, i + 1).cell]) return;
      }
      potential += uint64_t{1} << (kFinest - std::min<int>((lacking & ~paired).count(), kFinest));
      zone |= lacking;
    });
    if (any_open && !rules_.allows_pairing())
      return Fail(step, "a line is open, and under these rules pairs cannot hold it");
    if (potential >= uint64_t{1} << (kFinest - 1))
      return Fail(step, "the lines without a pair have a potential of a half or more");
    return Everywhere(zone);
  }

  static Zones Everywhere(const Cells& cells) { return {cells, cells, cells, cells}; }

  static constexpr uint64_t kBetweenReports = 1 << 10;

  const ProofFile& file_;
  const RuleSet& rules_;
  Progress progress_;
  const uint64_t most_bytes_;  // For shared_. The file has the other half.
  Cells board_;
  std::vector<Line> lines_;
  std::vector<uint64_t> links_left_;
  absl::flat_hash_map<uint32_t, std::pair<State, Zones>> shared_;  // While links to them are left.
  uint64_t checked_ = 0;
};

}  // namespace

absl::Status CheckProof(const ProofFile& file, const Resources& resources) {
  const absl::StatusOr<RuleSet> rules = RuleSet::Create(file.rules);
  if (!rules.ok())
    return absl::DataLossError(absl::StrCat("the rules: ", rules.status().message()));
  for (size_t i = 1; i < file.symmetries.size(); ++i) {
    if (!KeepsRules(file.symmetries[i], *rules))
      return absl::DataLossError(absl::StrCat("symmetry ", i, " does not keep the rules"));
  }
  return rules->spec().cells() <= 64 ? ProofChecker<64>(file, *rules, resources).Check()
                                     : ProofChecker<kMaxCells>(file, *rules, resources).Check();
}

}  // namespace noughts::internal
