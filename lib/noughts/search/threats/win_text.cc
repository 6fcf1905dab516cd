#include "noughts/search/threats/win_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "noughts/search/part_text.h"

namespace noughts::internal {
namespace {

// Collects steps, each after those that it links to, and writes them the other way round.
class StepWriter {
 public:
  // A word is a value, with its kind in the low bits.
  enum Word : uint8_t { kName, kCell, kCoveredCell, kLink, kCitation, kWordKinds = 8 };
  enum Name : uint8_t { kWin, kMove, kAnswers, kConcede, kCite, kPass };
  using Step = absl::InlinedVector<uint32_t, 12>;

  static uint32_t Of(Word kind, size_t value) { return kind + kWordKinds * value; }

  // These give a link.
  uint32_t Add(const Step& step) {
    const auto [entry, added] = numbers_.try_emplace(step, steps_.size());
    if (added) steps_.push_back(step);
    return Of(kLink, entry->second);
  }

  uint32_t AddAnswer(const WinAnswer& answer) {
    if (answer.quick != nullptr) return AddAttack(answer.quick->tree.data());
    citations_.push_back(answer.then);
    const uint32_t cite = Add({Of(kName, kCite), Of(kCitation, citations_.size() - 1)});
    return Add({Of(kName, kMove), Of(kCell, answer.move), cite});
  }

  WinText Text(const WinKey& key) const {
    constexpr std::array kNames = {" win", " move", " answers", " concede", " cite", " pass"};
    WinText made = {
        PartHead(key.stones[kAttacker], key.stones[kDefender], key.attacker_moves, steps_.size()),
        {}};
    std::string& text = made.text;
    const auto append = [&](char before, size_t number) {
      std::array<char, 24> letters = {before};
      char* end = std::to_chars(letters.data() + 1, letters.data() + letters.size(), number).ptr;
      text.append(letters.data() + (before == '\0' ? 1 : 0), end);
    };
    for (size_t number = 1; number <= steps_.size(); ++number) {
      append('\0', number);
      for (const uint32_t word : steps_[steps_.size() - number]) {
        const uint32_t kind = word % kWordKinds;
        const uint32_t value = word / kWordKinds;
        if (kind == kName) text += kNames[value];
        if (kind == kCell || kind == kCoveredCell) append(kind == kCell ? ' ' : '+', value + 1);
        if (kind == kLink) append(' ', steps_.size() - value);
        if (kind == kCitation) text += " " + citations_[value].ToString();
      }
      text += '\n';
    }
    for (const Citation& citation : citations_) made.cited.push_back(citation.part);
    return made;
  }

 private:
  uint32_t AddAttack(const TreeNode* node) {
    Step step = {Of(kName, kMove), Of(kCell, node->cell)};
    while (node->kind != TreeNode::kWin && node->child()->kind == TreeNode::kForced) {
      node = node->child()->child();
      step.push_back(Of(kCell, node->cell));
    }
    if (node->kind == TreeNode::kWin) {
      step[0] = Of(kName, kWin);
    } else {
      step.push_back(AddDefence(node->child()));
    }
    return Add(step);
  }

  uint32_t AddDefence(const TreeNode* node) {
    if (node->kind == TreeNode::kConcede) {
      return Add({Of(kName, kConcede), Of(kCell, node->cell), Of(kCell, node->other_cell),
                  AddDefence(node->child())});
    }
    Step step = {Of(kName, kAnswers)};
    for (const TreeNode* each = node->child(); each < node->after(); each = each->after()) {
      if (each->kind == TreeNode::kCovered) {
        step.insert(step.end() - 1, Of(kCoveredCell, each->cell));
      } else {
        step.push_back(each->kind == TreeNode::kPass ? Of(kName, kPass) : Of(kCell, each->cell));
        step.push_back(AddAttack(each->child()));
      }
    }
    return Add(step);
  }

  std::vector<Step> steps_;
  absl::flat_hash_map<Step, size_t> numbers_;
  std::vector<Citation> citations_;
};

}  // namespace

WinText TextOf(const WinKey& key, std::span<const WinAnswer> answers) {
  using enum StepWriter::Word;
  StepWriter writer;
  StepWriter::Step step = {StepWriter::Of(kName, StepWriter::kAnswers)};
  for (const WinAnswer& answer : answers) {
    step.push_back(answer.cell == kNoCell ? StepWriter::Of(kName, StepWriter::kPass)
                                          : StepWriter::Of(kCell, answer.cell));
    for (const int cell : answer.covered) step.push_back(StepWriter::Of(kCoveredCell, cell));
    step.push_back(writer.AddAnswer(answer));
  }
  if (!key.attacker_moves) writer.Add(step);
  return writer.Text(key);
}

}  // namespace noughts::internal
