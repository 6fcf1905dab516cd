#include "noughts/search/dfpn/proof_steps.h"

#include <array>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/engine/game_rules.h"

namespace noughts::internal {
namespace {

void AppendCells(std::span<const int> cells, std::string& text) {
  for (const int cell : cells) absl::StrAppend(&text, " ", cell + 1);
  text += '\n';
}

std::string RulesText(const RuleSet& set) {
  const Rules& rules = set.rules();
  std::string text = absl::StrCat("size ", rules.layers, " ", rules.rows, " ", rules.cols, "\n");
  if (rules.k) absl::StrAppend(&text, "k ", *rules.k, "\n");
  if (rules.shape) absl::StrAppend(&text, "shape ", *rules.shape, "\n");
  for (const std::vector<int>& line : rules.lines.value_or(std::vector<std::vector<int>>()))
    absl::StrAppend(&text, "line ", absl::StrJoin(line, " "), "\n");
  for (const RuleFlag& flag : kRuleFlags) {
    if (rules.*flag.member) text += flag.word() + "\n";
  }
  for (const Permutation& symmetry : set.symmetries().subspan(1)) {
    text += "symmetry";
    AppendCells(symmetry, text);
  }
  return text;
}

// Numbers the steps so that each comes before all that it links to.
class StepOrder {
 public:
  void Add(const ProofStep* step) {
    if (places_.contains(step)) return;
    for (size_t i = step->links.size(); i-- > 0;) Add(step->links[i].step.get());
    places_.emplace(step, backwards_.size());
    backwards_.push_back(step);
  }

  size_t size() const { return backwards_.size(); }
  const ProofStep& at(size_t number) const { return *backwards_[size() - number]; }

  void AppendLink(const StepLink& link, std::string& text) const {
    absl::StrAppend(&text, " ", size() - places_.at(link.step.get()));
    if (link.symmetry != 0) absl::StrAppend(&text, "/", link.symmetry);
  }

 private:
  absl::flat_hash_map<const ProofStep*, size_t> places_;
  std::vector<const ProofStep*> backwards_;
};

}  // namespace

StepLink StepStore::Add(ProofStep step) {
  // The step, its count of owners, the allocator's headers, and later its line and number in text.
  constexpr uint64_t kOverhead = 192;
  const uint64_t bytes =
      kOverhead + 8 * step.cells.size() + 2 * sizeof(StepLink) * step.links.size();
  bytes_ += bytes;
  return {{new ProofStep(std::move(step)), [this, bytes](const ProofStep* unused) {
             bytes_ -= bytes;
             delete unused;
           }}};
}

std::string ProofText(const Position& position, Outcome value, std::span<const StepLink> roots) {
  const Game& game = position.game();
  StepOrder order;
  for (size_t i = roots.size(); i-- > 0;) order.Add(roots[i].step.get());

  std::string text = "noughts proof 1\n" + RulesText(RulesOf(game)) + "moves";
  std::vector<int> moves;
  for (const Cell cell : position.Moves()) moves.push_back(SpecOf(game).IndexOf(cell));
  AppendCells(moves, text);
  text += value == Outcome::kDraw ? "draw" : value == Outcome::kXWins ? "x-wins" : "o-wins";
  for (const StepLink& root : roots) order.AppendLink(root, text);
  absl::StrAppend(&text, "\nsteps ", order.size(), "\n");

  constexpr std::array kNames = {" win", " move", " answers", " pairs", " end"};
  for (size_t number = 1; number <= order.size(); ++number) {
    const ProofStep& step = order.at(number);
    absl::StrAppend(&text, number, kNames[static_cast<int>(step.kind)]);
    for (size_t i = 0; i < step.cells.size(); ++i) {
      absl::StrAppend(&text, " ",
                      step.cells[i] == kNoCell ? "pass" : absl::StrCat(step.cells[i] + 1));
      if (!step.links.empty()) order.AppendLink(step.links[i], text);
    }
    text += '\n';
  }
  return text + "done\n";
}

}  // namespace noughts::internal
