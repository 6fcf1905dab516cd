#include "noughts/search/proof_search.h"

#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/search/part_text.h"

namespace noughts::internal {

absl::StatusOr<std::unique_ptr<ProofSearch>> ProofSearch::Create(const Position& position,
                                                                 int threads, uint64_t most_bytes,
                                                                 Journal& journal) {
  const Game& game = position.game();
  if (!RulesOf(game).Has(kFirstLineEnds))
    return absl::UnimplementedError("there is no form of proof for " + game.ToString());
  auto search = std::make_unique<ProofSearch>(position, threads, most_bytes, journal);
  NOUGHTS_ASSIGN_OR_RETURN(search->prover_,
                           Prover::Create(game, threads, search->turns_.bytes_left(), &journal));
  return search;
}

ProofSearch::ProofSearch(Position position, int threads, uint64_t most_bytes, Journal& journal)
    : position_(std::move(position)),
      journal_(journal),
      turns_(position_.game(), threads, most_bytes, &journal) {}

void ProofSearch::Learn(const Note& note) {
  if (note.words.empty()) return;
  if (note.words[0] == Note::kByProofNumbers) return prover_->Learn(note);
  if (WinSearch* search = turns_.win_search()) search->Learn(note);
}

std::optional<ProofSearch::Found> ProofSearch::Run(Watch& watch) {
  if (position_.outcome() != Outcome::kInProgress) return ProveEnd();
  ByPlayer<bool> may_win = MayWin(position_);
  for (const Mark side : {Mark::kX, Mark::kO}) may_win[side] = may_win[side] && !held_[side];
  std::optional<Found> found;
  const std::optional<Turns::Win> win = turns_.Run(position_, may_win, watch, [&](Watch& turn) {
    return (found = AskProver(turn)).has_value();
  });
  return win ? FoundOf(WinFor(win->winner), win->move, {win->proof}, true) : found;
}

std::optional<ProofSearch::Found> ProofSearch::AskProver(Watch& watch) {
  const Game& game = position_.game();
  const Mark mover = position_.to_move();
  const bool can_draw = game.endings().full_board == Outcome::kDraw;
  for (const Mark attacker : {mover, Opponent(mover)}) {
    if (held_[attacker] || (!can_draw && attacker == Mark::kO)) continue;
    const std::optional<Prover::Answer> answer =
        prover_->Wins(position_, attacker, game.cells(), watch);
    if (!answer) return std::nullopt;
    if (answer->wins || !can_draw) {
      return FoundOf(WinFor(answer->wins ? attacker : Opponent(attacker)), answer->move,
                     {answer->proof}, false);
    }
    held_[attacker] = answer;
  }
  return FoundOf(Outcome::kDraw, held_[Opponent(mover)]->move,
                 {held_[Mark::kO]->proof, held_[Mark::kX]->proof}, false);
}

ProofSearch::Found ProofSearch::ProveEnd() {
  const AnyStones stones = Access::StonesOf<AnyBits>(position_);
  std::vector<Citation> roots;
  for (const Mark prover : {Mark::kX, Mark::kO}) {
    if (position_.outcome() == WinFor(Opponent(prover))) continue;
    const std::string head =
        PartHead(stones.of(prover), stones.of(Opponent(prover)), NextMover(position_) == prover, 1);
    roots.push_back({journal_.AddPart(head + "1 end\n", {}, {}), 0});
  }
  return FoundOf(position_.outcome(), kNoCell, std::move(roots), false);
}

ProofSearch::Found ProofSearch::FoundOf(Outcome value, int move, std::vector<Citation> roots,
                                        bool margins) const {
  std::string head = ProofHead(position_, value, roots, margins);
  return {value, move, std::move(roots), std::move(head)};
}

}  // namespace noughts::internal
