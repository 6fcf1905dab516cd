// The words that labels use, and the conventions that give them a meaning.
#ifndef NOUGHTS_DATA_LABEL_MEANINGS_H_
#define NOUGHTS_DATA_LABEL_MEANINGS_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/strings/string_view.h"
#include "noughts/data/labels.h"

namespace noughts::internal {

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

#endif  // NOUGHTS_DATA_LABEL_MEANINGS_H_
