#include "noughts/search/part_text.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"

namespace noughts::internal {
namespace {

template <typename Cells>
std::string CellsText(const Cells& cells) {
  std::string text;
  for (const int cell : cells) absl::StrAppend(&text, " ", cell + 1);
  return text;
}

}  // namespace

std::string RulesText(const Game& game) {
  const Rules& rules = game.rules();
  std::string text = absl::StrCat("size ", rules.layers, " ", rules.rows, " ", rules.cols, "\n");
  if (rules.k) absl::StrAppend(&text, "k ", *rules.k, "\n");
  if (rules.shape) absl::StrAppend(&text, "shape ", *rules.shape, "\n");
  for (const std::vector<int>& line : rules.lines.value_or(std::vector<std::vector<int>>()))
    absl::StrAppend(&text, "line ", absl::StrJoin(line, " "), "\n");
  for (const RuleFlag& flag : kRuleFlags) {
    if (rules.*flag.member) text += flag.word() + "\n";
  }
  for (const Permutation& symmetry : RulesOf(game).symmetries().subspan(1))
    absl::StrAppend(&text, "symmetry", CellsText(symmetry), "\n");
  return text;
}

std::string ProofHead(const Position& position, Outcome value, std::span<const Citation> roots,
                      bool margins) {
  std::string text = "noughts proof 2\n" + RulesText(position.game());
  if (position.is_set_up()) {
    const AnyStones stones = Access::StonesOf<AnyBits>(position);
    absl::StrAppend(&text, "set-up ", NextMover(position) == Mark::kX ? "x" : "o",
                    CellsText(stones.x), " /", CellsText(stones.o));
  } else {
    std::vector<int> moves;
    for (const Cell cell : position.Moves()) moves.push_back(SpecOf(position.game()).IndexOf(cell));
    absl::StrAppend(&text, "moves", CellsText(moves));
  }
  text += value == Outcome::kDraw ? "\ndraw" : value == Outcome::kXWins ? "\nx-wins" : "\no-wins";
  for (const Citation& root : roots) absl::StrAppend(&text, " ", root.ToString());
  return text + (margins ? "\nmargins\n" : "\nzones\n");
}

std::string PartHead(const AnyBits& prover, const AnyBits& opponent, bool prover_moves,
                     size_t steps) {
  return absl::StrCat(prover_moves ? " prover" : " opponent", CellsText(prover), " /",
                      CellsText(opponent), "\nsteps ", steps, "\n");
}

}  // namespace noughts::internal
