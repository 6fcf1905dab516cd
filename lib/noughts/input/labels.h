#pragma once

// The results that a file expects, and what its words for them mean.

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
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

// The words that labels use, and the conventions that give them a meaning.
enum class LabelWord : uint8_t {
  kX,
  kO,
  kDraw,
  kOngoing,
  kBoth,
  kNone,
  kWin,
  kLoss,
  kInvalid,
  kTrue,
  kFalse,
  kMinusOne,
  kZero,
  kOne,
  kTwo,
  kThree,
  kMissing,
  kOther,
};

inline constexpr size_t kLabelWords = static_cast<size_t>(LabelWord::kOther) + 1;

LabelWord WordOfLabel(absl::string_view label);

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

  // After learning: whether its wrong labels may only show that it means something else, such as
  // how each game ended later.
  bool IsInDoubt() const;

  bool IsAllUnknown() const { return rows_ > 0 && known_words_ + known_numbers_ == 0; }

  // "'positive' means that X won", and so on.
  std::string Meaning() const;

 private:
  struct Score {
    bool favoured = false;  // It is usual, or the name suggests it.
    uint64_t penalty = 0;
    uint64_t right = 0;
    uint64_t right_at_end = 0;
    std::bitset<kLabelWords> right_words = {};
    uint64_t wrong_in_progress = 0;
  };

  size_t Kinds() const;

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

// A set of outcomes, or else a claim about legality. The empty set is never right.
class LabelClaim {
 public:
  static constexpr uint8_t kLegal = 1 << 5;
  static constexpr uint8_t kIllegal = 1 << 6;

  constexpr LabelClaim() = default;
  explicit constexpr LabelClaim(uint8_t bits) : bits_(bits) {}

  bool empty() const { return bits_ == 0; }
  bool Holds(Facts facts) const {
    return (bits_ & (1 << static_cast<int>(facts.status) | (facts.legal ? kLegal : kIllegal))) != 0;
  }

  // "X wins", "draw or in progress", "unreachable".
  std::string ToString() const;

 private:
  uint8_t bits_ = 0;
};

struct LabelConvention {
  std::array<LabelClaim, kLabelWords> claims;
  bool usual = false;                    // For its words, unless the column's name says otherwise.
  std::vector<absl::string_view> names;  // Parts of the column names that suggest it.

  LabelClaim of(LabelWord word) const { return claims[static_cast<size_t>(word)]; }
};

std::span<const LabelConvention> LabelConventions();

}  // namespace noughts::internal
