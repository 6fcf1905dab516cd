#include "noughts/search/dfpn/proof_steps.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"

namespace noughts::internal {
namespace {

// Numbers the steps so that each comes before all that it links to.
class StepOrder {
 public:
  void Add(const ProofStep* step) {
    if (places_.contains(step)) return;
    for (size_t i = step->links.size(); i-- > 0;) Add(step->links[i].step.get());
    places_.emplace(step, backwards_.size());
    backwards_.push_back(step);
  }

  size_t size() const { return backwards_.size(); }
  const ProofStep& at(size_t number) const { return *backwards_[size() - number]; }

  void AppendLink(const StepLink& link, std::string& text) const {
    absl::StrAppend(&text, " ", size() - places_.at(link.step.get()));
    if (link.symmetry != 0) absl::StrAppend(&text, "/", link.symmetry);
  }

 private:
  absl::flat_hash_map<const ProofStep*, size_t> places_;
  std::vector<const ProofStep*> backwards_;
};

}  // namespace

StepLink StepStore::Add(ProofStep step) {
  // The step, its count of owners, the allocator's headers, and later its line and number in text.
  constexpr uint64_t kOverhead = 192;
  const uint64_t bytes =
      kOverhead + 8 * step.cells.size() + 2 * sizeof(StepLink) * step.links.size();
  bytes_ += bytes;
  for (const StepLink& link : step.links)
    step.weight = std::min(step.weight + link.step->weight, 1U << 30);
  return {{new ProofStep(std::move(step)), [this, bytes](const ProofStep* unused) {
             bytes_ -= bytes;
             delete unused;
           }}};
}

StepsText TextOfSteps(const ProofStep& root) {
  StepOrder order;
  order.Add(&root);
  StepsText made = {"", order.size(), {}};
  std::string& text = made.text;
  constexpr std::array kNames = {" win", " move", " answers", " pairs", " end", " cite "};
  for (size_t number = 1; number <= order.size(); ++number) {
    const ProofStep& step = order.at(number);
    absl::StrAppend(&text, number, kNames[static_cast<int>(step.kind)]);
    for (size_t i = 0; i < step.cells.size(); ++i) {
      absl::StrAppend(&text, " ",
                      step.cells[i] == kNoCell ? "pass" : absl::StrCat(step.cells[i] + 1));
      if (!step.links.empty()) order.AppendLink(step.links[i], text);
    }
    if (step.kind == ProofStep::Kind::kCite) {
      absl::StrAppend(&text, step.part);
      made.cited.push_back(step.part);
    }
    text += '\n';
  }
  return made;
}

}  // namespace noughts::internal
