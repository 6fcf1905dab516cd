#include "noughts/verify/diagnose/checker_under_test.h"

namespace noughts::internal {

AnswerTable::Id AnswerTable::Find(absl::string_view text) {
  // A program that echoes each board must not fill the memory.
  constexpr size_t kMostAnswers = 100'000;
  constexpr size_t kLongestAnswer = 1000;
  text = text.substr(0, kLongestAnswer);
  if (const auto found = ids_.find(text); found != ids_.end()) return found->second;
  if (texts_.size() >= kMostAnswers) text = "(one of very many different answers)";
  const auto [place, added] = ids_.try_emplace(text, static_cast<Id>(texts_.size()));
  if (added) texts_.emplace_back(text);
  return place->second;
}

}  // namespace noughts::internal
