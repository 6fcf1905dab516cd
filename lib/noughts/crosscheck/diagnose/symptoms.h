#pragma once

// The known ways in which checkers go wrong, each as a test of whether it would explain an answer.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "noughts/checkers/checkers.h"
#include "noughts/crosscheck/diagnose/answer_map.h"
#include "noughts/engine/game_rules.h"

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

// What a checker says of each line, on the boards where that line alone wins.
class LineRecords {
 public:
  LineRecords(const Game& game, std::span<const Line> lines);

  void Add(size_t line, const Observation& seen, int last_move, bool right);

  // Whether it misses every line that the last move completes in the middle, and whether it sees
  // one that is completed at an end goes by the direction and the end alone.
  bool CountsOneWay() const;

  // The cell outside the line whose mark is its answer every time, if chance cannot explain that.
  std::optional<int> CellThatAnswers(size_t line) const;

 private:
  struct Count {
    uint64_t right = 0;
    uint64_t wrong = 0;
  };

  struct Record {
    Line line;
    Count count;
    std::vector<bool> may_answer;  // For each cell.
  };

  BoardSpec spec_;
  std::vector<Record> records_;
  std::array<std::array<Count, 3>, 5>
      by_last_move_{};  // By direction; at the start, within, at the end.
};

}  // namespace noughts::internal
