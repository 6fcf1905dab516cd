#ifndef NOUGHTS_RULES_RULE_SET_H_
#define NOUGHTS_RULES_RULE_SET_H_

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/rules/board_spec.h"
#include "noughts/rules/symmetries.h"
#include "noughts/rules/winning_sets.h"

namespace noughts::internal {

// Rules that have been checked and worked out. Code that holds only for some rules asks it here.
class RuleSet {
 public:
  static absl::StatusOr<RuleSet> Create(Rules rules);

  // With the default k filled in.
  const Rules& rules() const { return rules_; }
  BoardSpec spec() const { return spec_; }
  std::span<const WinningSet> sets() const { return sets_; }
  std::span<const Permutation> symmetries() const { return symmetries_; }

  // Whether one more stone can undo a line, as under the exact rule where an overline has room.
  bool has_flanks() const { return has_flanks_; }
  // Whether the stones of a board without a line can have been played in every order.
  bool any_order() const { return !rules_.gravity && !has_flanks_; }
  // Whether an extra stone is never worse for its owner. Relevance zones rest on that.
  bool stones_never_hurt() const { return any_order() && !rules_.misere; }
  // Whether a player can hold off a line by answering in a cell of their choice, as with pairs.
  bool allows_pairing() const { return !rules_.gravity && !rules_.misere; }
  // Whether the sets are the runs of k on a rectangle.
  bool on_rectangle() const { return spec_.k > 0 && spec_.layers == 1 && !rules_.wrap; }

  // Whether those runs always win, too.
  bool plain_lines() const { return on_rectangle() && !has_flanks_; }
  bool plain() const { return plain_lines() && !rules_.gravity; }

  // "6x7, k=4, gravity".
  std::string ToString() const;
  // The command's options for these rules. A list of sets is given as `lines_file`.
  std::vector<std::string> ToOptions(const std::string& lines_file) const;

  // Shapes and lists are compared by the sets that they give.
  friend bool operator==(const RuleSet& a, const RuleSet& b);

 private:
  RuleSet() = default;

  Rules rules_;
  BoardSpec spec_{};
  std::vector<WinningSet> sets_;
  std::vector<Permutation> symmetries_;
  bool has_flanks_ = false;
};

// "4x5", or with layers "3x4x5".
std::string SizeText(BoardSpec spec);

}  // namespace noughts::internal

#endif  // NOUGHTS_RULES_RULE_SET_H_
