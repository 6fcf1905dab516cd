#include "noughts/foreign/conventions/choose.h"

#include <algorithm>

#include "noughts/crosscheck/boards/supply.h"

namespace noughts::internal {

ConventionTrials::ConventionTrials(CallTarget& target, const CheckerSource& source, bool draws)
    : target_(&target),
      source_(&source),
      draws_(draws),
      plain_{PlainBoards(source.game, false), PlainBoards(source.game, true)} {}

void ConventionTrials::Rate(std::vector<RatedConvention>& conventions, bool few) {
  for (const bool needs_moves : {false, true}) {
    const Questions& plain = plain_[needs_moves ? 1 : 0];
    std::vector<RatedConvention*> batch;
    for (RatedConvention& each : conventions) {
      if (each.convention.TraitsFor(source_->title).needs_moves != needs_moves) continue;
      each.fit = {};
      batch.push_back(&each);
    }
    if (!batch.empty() && !stop_)
      RateOn(few ? plain.Slice(0, std::min(plain.size(), kFewPlainBoards)) : plain, batch);
  }
  std::erase_if(conventions, [](const RatedConvention& each) { return !each.fit.tried; });
}

void ConventionTrials::RateOn(const Questions& questions,
                              std::span<RatedConvention* const> conventions) {
  std::vector<Convention> list;
  for (const RatedConvention* each : conventions) list.push_back(each->convention);
  const Replies replies = target_->Try(list, questions);
  std::span<const AnswerTable::Id> rest = replies.answers;
  for (RatedConvention* each : conventions) {
    const CheckerTraits traits = each->convention.TraitsFor(source_->title);
    const size_t count = traits.calls() * questions.size();
    if (rest.size() < count) {
      stop_ = {*replies.failure, each->convention,
               questions.Slice(rest.size() / traits.calls(), 1)};
      return;
    }
    for (const AnswerTable::Id id : rest.first(count)) NoteAnswer(target_->table()[id]);
    AnswerMap answer_map(questions, rest.first(count), target_->table(), traits);
    if (draws_) answer_map.DemandDraws();
    each->fit = answer_map.FitOn(questions, rest.first(count));
    rest = rest.subspan(count);
  }
}

void ConventionTrials::NoteAnswer(const std::string& text) {
  answered_ |= !IsException(text);
  std::string* first = text.starts_with(kRaised) ? &exception_ : &our_failure_;
  if (IsLack(text)) first = &lack_;
  if (IsLack(text) && lack_.empty()) lacks_module_ = text[0] == kNoModule;
  if (IsException(text) && first->empty()) *first = text.substr(1);
}

}  // namespace noughts::internal
