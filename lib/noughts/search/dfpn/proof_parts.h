#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "noughts/base/word_reader.h"
#include "noughts/search/dfpn/proof_table.h"
#include "noughts/search/journal.h"
#include "noughts/search/part_text.h"

namespace noughts::internal {

// The proof-number search's use of a journal. It writes each large strategy there as a part, and
// remembers it apart from the table, which may drop anything.
template <int Words>
class ProofParts {
 public:
  using Bits = Bitboard<Words>;

  ProofParts(Journal& journal, const SymmetryGroup<Words>& symmetries)
      : journal_(journal), symmetries_(symmetries) {}

  StepStore& steps() { return steps_; }
  Rank rank() const { return journal_.rank(); }

  // Any thread may tell it of a visit that has ended, and took that many nodes.
  void AfterVisit(const ProofKey<Words>& key, NodeResult<Words>& result, uint64_t nodes) {
    constexpr uint64_t kNodesForNote = 1 << 15;
    if (!journal_.wants_notes() && steps_for_part_ == kStepsForPart) return;
    if (result.numbers.solved() && result.strategy.proof.step->weight >= steps_for_part_) {
      Keep(key, result);
    } else if (!result.numbers.solved() && nodes >= kNodesForNote && journal_.wants_notes()) {
      journal_.AddEstimate(NoteOf(key, result));
    }
  }

  // Makes a part of the strategy of a solved position, which then only cites that.
  Citation Keep(const ProofKey<Words>& key, NodeResult<Words>& result) {
    StepLink& link = result.strategy.proof;
    if (link.step->kind != ProofStep::Kind::kCite) {
      const bool mover_succeeds = result.numbers.proof == 0;
      const bool x_proves = mover_succeeds == (Question::SideOf(key.question) == 0);
      const auto image = [&](bool of_x) {
        return AnyBits::From<Words>(
            symmetries_.Apply(link.symmetry, of_x ? key.stones.x : key.stones.o).words);
      };
      const StepsText steps = TextOfSteps(*link.step);
      const uint64_t part = journal_.AddPart(
          PartHead(image(x_proves), image(!x_proves), mover_succeeds, steps.count) + steps.text,
          steps.cited, NoteOf(key, result));
      link.step = steps_.Cite(part).step;
      const std::lock_guard lock(mutex_);
      fresh_.emplace_back(key, result);
    }
    return {link.step->part, link.symmetry};
  }

  // Null unless a part or a note has the position.
  const NodeResult<Words>* Find(const ProofKey<Words>& key) const {
    if (known_.empty()) return nullptr;
    const auto found = known_.find(key);
    return found == known_.end() ? nullptr : &found->second;
  }

  // No thread may be searching during these three. When memory runs out, only the parts are left of
  // the work, so they must be small enough to be finished before it runs out again.
  void MakePartsSmaller() { steps_for_part_ = std::max(steps_for_part_ / 4, kLeastStepsForPart); }

  // It lets Find see the latest parts.
  void Remember() {
    for (auto& [key, result] : std::exchange(fresh_, {})) known_[key] = std::move(result);
  }

  void Learn(const Note& note, int cells) {
    WordReader reader(note.words);
    if (reader.Next() != Note::kByProofNumbers) return;
    ProofKey<Words> key = {{}, reader.NextInt(INT32_MAX)};
    NodeResult<Words> result = {std::bit_cast<ProofNumbers>(reader.Next()), true, {}};
    result.strategy.move = static_cast<int16_t>(reader.NextInt(cells) - 1);
    const int symmetry = reader.NextInt(symmetries_.size() - 1);
    const auto read = [&](Bits& bits) {
      for (uint64_t& word : bits.words) word = reader.Next();
      bits = bits & Bits::Below(cells);
    };
    read(key.stones.x);
    read(key.stones.o);
    for (Bits& zone : result.strategy.zones) read(zone);
    if (!reader.sound() || result.numbers.solved() != (note.part != 0)) return;
    if (note.part != 0) result.strategy.proof = {steps_.Cite(note.part).step, symmetry};
    if (NodeResult<Words>& known = known_[key]; !known.numbers.solved()) known = std::move(result);
  }

 private:
  // Parts cannot share steps, so small ones make for a longer proof.
  static constexpr uint32_t kStepsForPart = 1 << 15;
  static constexpr uint32_t kLeastStepsForPart = 1 << 7;

  static std::vector<uint64_t> NoteOf(const ProofKey<Words>& key, const NodeResult<Words>& result) {
    const Strategy<Words>& strategy = result.strategy;
    std::vector<uint64_t> words = {Note::kByProofNumbers, static_cast<uint64_t>(key.question),
                                   std::bit_cast<uint64_t>(result.numbers),
                                   static_cast<uint64_t>(strategy.move + 1),
                                   static_cast<uint64_t>(strategy.proof.symmetry)};
    const auto add = [&](const Bits& bits) {
      words.insert(words.end(), bits.words.begin(), bits.words.end());
    };
    add(key.stones.x);
    add(key.stones.o);
    for (const Bits& zone : strategy.zones) add(zone);
    return words;
  }

  Journal& journal_;
  const SymmetryGroup<Words>& symmetries_;
  StepStore steps_;
  uint32_t steps_for_part_ = kStepsForPart;
  absl::flat_hash_map<ProofKey<Words>, NodeResult<Words>> known_;
  std::mutex mutex_;  // Guards `fresh_`.
  std::vector<std::pair<ProofKey<Words>, NodeResult<Words>>> fresh_;
};

}  // namespace noughts::internal
