// What an agent says about a position: a move, or a score for each move.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "noughts/notation/move_text.h"

namespace noughts::internal {

// Scores, probabilities or flags. They are a list, with one for each move in order, or each has its
// move beside it. "null", "nan" and nothing at all say that a move has none.
class WrittenScores {
 public:
  // These keep the first thing that is wrong.
  void AddNext(absl::string_view score);
  void Add(absl::string_view move, absl::string_view score);
  // A whole list or dictionary, in JSON's, Python's or NumPy's spelling.
  void AddAll(absl::string_view text);

  // Empty if they can be those of a position in the game.
  std::string ProblemIn(const Game& game) const;

  struct Top {
    std::vector<Cell> cells;  // The legal moves with the top score.
    double score = 0;
    size_t legal = 0;  // Of all the moves with a score.
  };

  // `base` is the number of the first move. A list always counts from 0.
  Top TopIn(const Position& position, int base, const Observer* order = nullptr,
            Pairs pairs = Pairs::kRowCol) const;

  // The same for an agent that has said what its numbers mean. The error does not name the
  // position.
  absl::StatusOr<std::vector<MoveChance>> ChancesIn(const Position& position, Answers answers,
                                                    int base, const Observer* order = nullptr,
                                                    Pairs pairs = Pairs::kRowCol) const;

  bool is_list() const { return listed_ > 0; }

 private:
  struct Scored {
    WrittenMove move;
    double score;
  };

  void Keep(const WrittenMove& move, absl::string_view score);

  std::vector<Scored> scores_;
  int listed_ = 0;
  bool has_nan_ = false;
  std::string problem_;
};

}  // namespace noughts::internal
