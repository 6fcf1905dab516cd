// The results that a file expects, and what its words for them mean.
#ifndef NOUGHTS_DATA_LABELS_H_
#define NOUGHTS_DATA_LABELS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "noughts/engine/game.h"

namespace noughts::internal {

// What a label is held to.
struct Facts {
  Outcome status = Outcome::kInProgress;
  bool legal = true;  // A game reaches the board, or the game has no illegal move.
};

// A column of labels. "1" may mean that X won, or that someone did, or that the game is over, so it
// keeps the score of each meaning, and goes by the one that has been wrong least often.
class LabelColumn {
 public:
  LabelColumn(size_t column, const std::string& name);

  size_t column() const { return column_; }

  void Learn(absl::string_view label, Facts facts);

  // Nothing if the row has no label.
  std::optional<bool> IsRight(absl::string_view label, Facts facts) const;

  // After learning: the share of right labels, if the column clearly gives the status.
  std::optional<double> Agreement() const;

  // After learning: whether it may be meant as labels, clear or not.
  bool LooksLikeLabels() const;

  bool IsAllUnknown() const { return rows_ > 0 && known_words_ + known_numbers_ == 0; }

  // "'positive' means that X won", and so on.
  std::string Meaning() const;

 private:
  struct Score {
    uint64_t penalty = 0;
    uint64_t right = 0;
    uint64_t right_at_end = 0;
    uint64_t wrong_in_progress = 0;
  };

  size_t column_;
  bool named_as_label_;
  bool named_otherwise_;
  std::vector<Score> scores_;  // For each meaning.
  size_t best_ = 0;
  uint64_t rows_ = 0;
  uint64_t known_words_ = 0;
  uint64_t known_numbers_ = 0;
  std::vector<std::string> spellings_;  // The first of each kind of label.
};

}  // namespace noughts::internal

#endif  // NOUGHTS_DATA_LABELS_H_
