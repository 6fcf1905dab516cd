#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/search/dfpn/prover.h"
#include "noughts/search/turns.h"

namespace noughts::internal {

// A search for the proof of one position's value, whose parts go to a journal.
class ProofSearch {
 public:
  struct Found {
    Outcome value;
    int move;  // One that keeps the value, if the search has it; or else kNoCell.
    std::vector<Citation> roots;
    std::string head;  // The text that comes before the parts.
  };

  // Unimplemented if the rules have no form of proof.
  static absl::StatusOr<std::unique_ptr<ProofSearch>> Create(const Position& position, int threads,
                                                             uint64_t most_bytes, Journal& journal);

  ProofSearch(Position position, int threads, uint64_t most_bytes, Journal& journal);

  // Nothing if the watch ends first. The next call goes on from there.
  std::optional<Found> Run(Watch& watch);

  // Not while it runs.
  void Learn(const Note& note);

  WinSearch::Answered answered() const { return turns_.answered(); }

 private:
  Found FoundOf(Outcome value, int move, std::vector<Citation> roots, bool margins) const;
  Found ProveEnd();
  std::optional<Found> AskProver(Watch& watch);

  const Position position_;
  Journal& journal_;
  Turns turns_;
  std::unique_ptr<Prover> prover_;
  // By attacker, once it is shown not to win.
  ByPlayer<std::optional<Prover::Answer>> held_;
};

}  // namespace noughts::internal
