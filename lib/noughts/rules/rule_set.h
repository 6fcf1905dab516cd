#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/rules/board_spec.h"
#include "noughts/rules/flags.h"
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

  const Endings& endings() const { return endings_; }
  bool Has(Property property) const { return (properties_ & property) != 0; }

  // Whether one more stone can undo a line, as under the exact rule where an overline has room.
  bool has_flanks() const { return has_flanks_; }

  // Whether the sets are the runs of k on a rectangle.
  bool on_rectangle() const { return spec_.k > 0 && spec_.layers == 1 && !rules_.wrap; }

  // Whether those runs always win, too.
  bool plain_lines() const { return on_rectangle() && !has_flanks_; }

  // "6x7, k=4, gravity".
  std::string ToString() const;
  // What wins, and a sentence for each flag: "3 in a row wins. A stone falls ...".
  std::string Explain() const;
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
  Endings endings_;
  unsigned properties_ = ~0U;
  bool has_flanks_ = false;
};

// "4x5", or with layers "3x4x5".
std::string SizeText(BoardSpec spec);

}  // namespace noughts::internal
