// The known ways in which checkers go wrong, each as a test of whether it would explain an answer.
#ifndef NOUGHTS_VERIFY_DIAGNOSE_SYMPTOMS_H_
#define NOUGHTS_VERIFY_DIAGNOSE_SYMPTOMS_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "noughts/checkers/checkers.h"
#include "noughts/engine/game_rules.h"
#include "noughts/verify/diagnose/answer_words.h"

namespace noughts::internal {

// One board and the answer that it got, both without misère.
struct Observation {
  BoardSpec spec;
  absl::string_view cells;
  Outcome expected;
  Said said;

  bool HasWinner() const { return expected == Outcome::kXWins || expected == Outcome::kOWins; }

  // Whether a player has won, and it does not say so.
  bool MissesWin() const;

  // Whether it says that the player with this letter, or someone, won, and they did not.
  bool InventsWin(char player) const;
};

struct Symptom {
  const char* cause;

  // Of the boards on which the fault could show, the least share on which it must. A fault that
  // depends on the order of a scan, or is in one direction only, shows on fewer.
  double least_share;

  // Whether the fault could show on the board, and whether the answer is what it would give.
  bool (*could_show)(const Observation&);
  bool (*would_give)(const Observation&);

  // For a cause that blames a feature of the board: the boards with which to compare those that
  // have it. The checker must never give such an answer on those that lack it.
  bool (*comparable)(const Observation&) = nullptr;
  bool blames_empty_lines = false;
  bool about_runs = false;  // It holds only for runs of k on a rectangle.
};

// Where several explain a board, the one that explains most is taken, and then the earliest.
std::span<const Symptom> Symptoms();

// "never sees diagonal 2", for a checker that sees every line of `all` but those in `unseen`.
std::string DescribeUnseen(const Game& game, std::span<const Line> all,
                           const std::vector<bool>& unseen);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_DIAGNOSE_SYMPTOMS_H_
