#ifndef NOUGHTS_PROOF_PROOF_FILE_H_
#define NOUGHTS_PROOF_PROOF_FILE_H_

// Reads the text that docs/proof-format.md specifies. It does not judge the steps.

#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/rules/rules.h"
#include "noughts/rules/symmetries.h"

namespace noughts::internal {

// Cells count from 0 here, and so do steps.
struct ProofFile {
  enum class Claim : uint8_t { kXWins, kOWins, kDraw };
  enum class Kind : uint8_t { kWin, kMove, kAnswers, kPairs, kEnd };
  static constexpr std::array kKindNames = {"win", "move", "answers", "pairs", "end"};

  // A cell, or kNoCell for a pass; and where it has one, the link that follows it.
  struct Item {
    int16_t cell = 0;
    uint8_t symmetry = 0;
    uint32_t step = 0;
  };

  struct Step {
    uint64_t first_item;
    uint16_t items;
    Kind kind;
  };

  Rules rules;
  std::vector<Permutation> symmetries;  // The first moves nothing.
  std::vector<int> moves;
  Claim claim = Claim::kDraw;
  std::vector<Item> roots;
  std::deque<Step> steps;
  std::deque<Item> items;
};

// `read_more` appends the next piece of the text, and says whether there may be more. The error is
// DataLoss, with the line, if the text is no proof; Unimplemented if it is of a later version; and
// ResourceExhausted if checking it would take more than `most_bytes`.
absl::StatusOr<ProofFile> ReadProofFile(
    absl::FunctionRef<absl::StatusOr<bool>(std::string& text)> read_more, uint64_t most_bytes);

}  // namespace noughts::internal

#endif  // NOUGHTS_PROOF_PROOF_FILE_H_
