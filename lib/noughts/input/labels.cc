#include "noughts/input/labels.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/input/detect/choose.h"
#include "noughts/input/formats/column_names.h"
#include "noughts/notation/tokens.h"

namespace noughts::internal {
namespace {

// An unusual convention must put right two labels more, or one slip could pass for it.
constexpr uint64_t kWrongPenalty = 2;
constexpr uint64_t kUnusualPenalty = 3;
constexpr uint64_t kUnreadPenalty = 5;

}  // namespace

LabelColumn::LabelColumn(size_t column, const std::string& name)
    : column_(column),
      named_as_label_(NamesLabel(name)),
      named_otherwise_(NamesSomethingElse(name) || absl::StrContains(Squeezed(name), "value")),
      spellings_(kLabelWords) {
  const std::string squeezed = Squeezed(name);
  const auto suggested = [&](const LabelConvention& convention) {
    return std::ranges::any_of(convention.names, [&](absl::string_view part) {
      return part.size() == 2 ? absl::StartsWith(squeezed, part)
                              : absl::StrContains(squeezed, part);
    });
  };
  const bool any = std::ranges::any_of(LabelConventions(), suggested);
  for (const LabelConvention& convention : LabelConventions()) {
    const bool favoured = any ? suggested(convention) : convention.usual;
    scores_.push_back({.favoured = favoured, .penalty = favoured ? 0 : kUnusualPenalty});
  }
}

void LabelColumn::Learn(absl::string_view label, Facts facts) {
  const LabelWord word = WordOfLabel(label);
  if (word == LabelWord::kMissing) return;
  ++rows_;
  if (word != LabelWord::kOther) {
    ++(word < LabelWord::kMinusOne ? known_words_ : known_numbers_);
    std::string& spelling = spellings_[static_cast<size_t>(word)];
    if (spelling.empty()) spelling = Excerpt(Bare(label));
  }
  const std::span<const LabelConvention> conventions = LabelConventions();
  best_ = 0;
  for (size_t i = 0; i < scores_.size(); ++i) {
    Score& score = scores_[i];
    const LabelClaim claim = conventions[i].of(word);
    if (claim.Holds(facts)) {
      ++score.right;
      score.right_words.set(static_cast<size_t>(word));
      score.right_at_end += facts.status == Outcome::kInProgress ? 0 : 1;
    } else {
      score.wrong_in_progress += facts.status == Outcome::kInProgress ? 1 : 0;
      score.penalty += claim.empty() ? kUnreadPenalty : kWrongPenalty;
    }
    if (score.penalty < scores_[best_].penalty) best_ = i;
  }
}

std::optional<bool> LabelColumn::IsRight(absl::string_view label, Facts facts) const {
  const LabelWord word = WordOfLabel(label);
  const LabelClaim claim = LabelConventions()[best_].of(word);
  if (claim.empty()) return std::nullopt;
  return claim.Holds(facts);
}

bool LabelColumn::LooksLikeLabels() const {
  const uint64_t known = known_words_ + (named_as_label_ ? known_numbers_ : 0);
  return !named_otherwise_ && known * 2 > rows_;
}

size_t LabelColumn::Kinds() const { return kLabelWords - std::ranges::count(spellings_, ""); }

bool LabelColumn::IsInDoubt() const {
  const Score& score = scores_[best_];
  const bool misfit = rows_ >= score.right + kLeastLead || score.right_words.count() < Kinds();
  return (!score.favoured && misfit) ||
         (IsSeveral(score.wrong_in_progress, rows_) &&
          spellings_[static_cast<size_t>(LabelWord::kOngoing)].empty());
}

std::optional<double> LabelColumn::Agreement() const {
  if (named_otherwise_ || rows_ == 0) return std::nullopt;
  const Score& score = scores_[best_];
  const double share = static_cast<double>(score.right) / static_cast<double>(rows_);
  // Labels that give how the game ended later are wrong on boards in progress.
  const bool clear = LooksLikeLabels() ? share >= 0.5 || score.wrong_in_progress == 0
                                       : share >= 0.9 && Kinds() > 1 && known_numbers_ == rows_ &&
                                             score.right_at_end > 0;
  if (!clear || (!score.favoured && Kinds() < 2)) return std::nullopt;
  return share + (named_as_label_ ? 1 : 0) +
         (known_words_ > 0 && !LabelConventions()[best_].of(LabelWord::kDraw).empty() ? 0.5 : 0);
}

std::string LabelColumn::Meaning() const {
  std::vector<std::string> parts;
  for (size_t word = 0; word < spellings_.size(); ++word) {
    const LabelClaim claim = LabelConventions()[best_].claims[word];
    if (spellings_[word].empty() || claim.empty()) continue;
    parts.push_back(absl::StrCat(spellings_[word], " is ", claim.ToString()));
  }
  return parts.empty() ? "none of its labels is a known word" : absl::StrJoin(parts, "; ");
}

}  // namespace noughts::internal
