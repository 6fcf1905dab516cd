#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "noughts/search/threats/win_worker.h"
#include "noughts/search/watch.h"

namespace noughts::internal {

// A best-first search for a win, with a search by threats at its leaves. The defender gets every
// move and the attacker only the likely ones, so it can show a win, but never that there is none.
// It keeps what it has found from one call to the next, and is for one caller at a time.
class WinSearch {
 public:
  // Of the defences to the attacker's likeliest first move.
  struct Answered {
    int done = 0;
    int open = 0;
  };

  struct Result {
    bool won = false;
    // If the attacker is to move: the move that wins, or else the likeliest, if there is one yet.
    int move = kNoCell;
    Citation proof = {};  // If it has a journal.
    // In steps: what it has spent, and what it expects that the proof will still take.
    double work = 0;
    double cost = 0;
    Answered answered = {};
  };

  // The rules must suit PatternTable, and outlive the search. `journal` may be null.
  WinSearch(const RuleSet& rules, int threads, uint64_t most_bytes, Journal* journal);

  // It goes on until it has won or given up, or the watch ends, or it has taken `most_steps`. The
  // game must not be over.
  Result Run(const SideStones& stones, bool attacker_moves, Watch& watch,
             uint64_t most_steps = UINT64_MAX);

  void Learn(const Note& note);

  // For the caller's own questions, between runs.
  MoveLister& lister() { return Worker(0).lister(); }

 private:
  WinWorker& Worker(int number);
  uint64_t Room() const;

  const PatternTable table_;
  const uint64_t most_bytes_;
  WinGraph graph_;
  std::vector<std::unique_ptr<WinWorker>> workers_;
};

}  // namespace noughts::internal
