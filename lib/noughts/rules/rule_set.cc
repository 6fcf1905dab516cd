#include "noughts/rules/rule_set.h"

#include <algorithm>
#include <set>

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"

namespace noughts::internal {
namespace {

absl::Status CheckSize(BoardSpec spec) {
  const Point sides = spec.sides();
  if (std::ranges::min(sides) < 1 || std::ranges::max(sides) > kMaxSide) {
    return absl::InvalidArgumentError(
        absl::StrFormat("size %s is out of range: %srows and columns must each be 1 to %d",
                        SizeText(spec), spec.layers == 1 ? "" : "layers, ", kMaxSide));
  }
  if (spec.cells() <= kMaxCells) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat("size %s has %s, and the limit is %d",
                                                    SizeText(spec), Counted(spec.cells(), "cell"),
                                                    kMaxCells));
}

// These have no one clear meaning.
absl::Status CheckCombination(const Rules& rules) {
  const auto refuse = absl::InvalidArgumentError;
  if (int{rules.k.has_value()} + int{rules.shape.has_value()} + int{rules.lines.has_value()} > 1)
    return refuse("k, a shape and a list of lines each say what wins; give only one of them");
  if (rules.exact && (rules.shape || rules.lines))
    return refuse("exact is about runs of k, and does not go with a shape or a list of lines");
  if (rules.wrap && rules.lines)
    return refuse("wrap does not go with a list of lines; list the sets that cross an edge");
  if (rules.gravity && rules.layers > 1) return refuse("gravity takes a board of one layer");
  std::vector<std::string> enders;
  for (const RuleFlag& flag : kRuleFlags) {
    if (rules.*flag.member && flag.endings) enders.emplace_back(flag.label);
  }
  if (enders.size() > 1)
    return refuse(absl::StrCat(enders[0], " and ", enders[1], " each say who wins; give only one"));
  return absl::OkStatus();
}

absl::Status RefuseNoSet(const Rules& rules, BoardSpec spec) {
  if (rules.shape) {
    return absl::InvalidArgumentError(
        absl::StrCat("the shape ", *rules.shape, " does not fit a ", SizeText(spec), " board"));
  }
  return absl::InvalidArgumentError(absl::StrFormat(
      "k=%d does not fit a %s board: %s", spec.k, SizeText(spec),
      rules.wrap && spec.k >= 1 && spec.k <= kMaxSide
          ? "no line has that many different cells"
          : absl::StrFormat("k must be 1 to %d, the %s side", std::ranges::max(spec.sides()),
                            spec.layers == 1 ? "longer" : "longest")));
}

std::set<std::vector<int>> KeysOf(std::span<const WinningSet> sets) {
  std::set<std::vector<int>> keys;
  for (const WinningSet& set : sets) keys.insert(KeyOf(set));
  return keys;
}

}  // namespace

absl::StatusOr<RuleSet> RuleSet::Create(Rules rules) {
  BoardSpec spec = {rules.rows, rules.cols, 0, rules.layers};
  NOUGHTS_RETURN_IF_ERROR(CheckSize(spec));
  NOUGHTS_RETURN_IF_ERROR(CheckCombination(rules));
  if (!rules.shape && !rules.lines) {
    const int usual = rules.gravity ? 4 : 5;  // As in Connect Four, and in Gomoku.
    spec.k = rules.k.value_or(
        std::min({spec.rows, spec.cols, spec.layers > 1 ? spec.layers : usual, usual}));
    rules.k = spec.k;
    if (spec.k < 1 || spec.k > kMaxSide) return RefuseNoSet(rules, spec);
  }
  RuleSet result;
  NOUGHTS_ASSIGN_OR_RETURN(result.sets_, FindWinningSets(rules, spec));
  if (result.sets_.empty()) return RefuseNoSet(rules, spec);
  result.symmetries_ = FindSymmetries(spec, result.sets_, rules.gravity);
  result.has_flanks_ =
      std::ranges::any_of(result.sets_, [](const WinningSet& set) { return !set.flanks.empty(); });
  for (const RuleFlag& flag : kRuleFlags) {
    // Where no overline has room, the exact rule changes nothing.
    if (!(rules.*flag.member) || (flag.member == &Rules::exact && !result.has_flanks_)) continue;
    result.properties_ &= flag.keeps;
    result.endings_ = flag.endings.value_or(result.endings_);
  }
  result.spec_ = spec;
  result.rules_ = std::move(rules);
  return result;
}

std::string RuleSet::ToString() const {
  const std::string wins = rules_.shape   ? "shape " + *rules_.shape
                           : rules_.lines ? Counted(sets_.size(), "winning set")
                                          : absl::StrCat("k=", spec_.k);
  return absl::StrCat(SizeText(spec_), ", ", wins, FlagLabels(rules_));
}

std::string RuleSet::Explain() const {
  std::string text = rules_.shape
                         ? absl::StrCat("The shape ", *rules_.shape, ", turned or mirrored,")
                     : rules_.lines ? "A set from the list"
                                    : absl::StrCat(spec_.k, " in a row");
  text += Has(kLineWins) ? " wins." : " is a line.";
  for (const RuleFlag& flag : kRuleFlags) {
    if (rules_.*flag.member) absl::StrAppend(&text, " ", flag.help, ".");
  }
  return text;
}

std::vector<std::string> RuleSet::ToOptions(const std::string& lines_file) const {
  std::vector<std::string> words = {"--size", SizeText(spec_)};
  if (rules_.k) words.insert(words.end(), {"-k", absl::StrCat(*rules_.k)});
  if (rules_.shape) words.insert(words.end(), {"--shape", *rules_.shape});
  if (rules_.lines) words.insert(words.end(), {"--lines", lines_file});
  for (const RuleFlag& flag : kRuleFlags) {
    if (rules_.*flag.member) words.push_back("--" + flag.word());
  }
  return words;
}

bool operator==(const RuleSet& a, const RuleSet& b) {
  return &a == &b || (a.spec_ == b.spec_ && FlagLabels(a.rules_) == FlagLabels(b.rules_) &&
                      (a.spec_.k > 0 || KeysOf(a.sets_) == KeysOf(b.sets_)));
}

std::string SizeText(BoardSpec spec) {
  return absl::StrCat(spec.layers == 1 ? "" : absl::StrCat(spec.layers, "x"), spec.rows, "x",
                      spec.cols);
}

}  // namespace noughts::internal

namespace noughts {

std::string RuleFlag::word() const { return absl::StrReplaceAll(name, {{"_", "-"}}); }

std::string FlagLabels(const Rules& rules) {
  std::string labels;
  for (const RuleFlag& flag : kRuleFlags) {
    if (rules.*flag.member) absl::StrAppend(&labels, ", ", flag.label);
  }
  return labels;
}

}  // namespace noughts
