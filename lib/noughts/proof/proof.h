#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/position.h"

namespace noughts {

// What a proof shows.
struct CheckedProof {
  Position position;
  Outcome value;
  uint64_t steps;
};

// Checks a saved proof, with no search; "-" is standard input. DataLoss, with the first step that
// fails, if it does not hold. Any other error leaves that open.
absl::StatusOr<CheckedProof> CheckProof(const std::string& path, const Resources& resources = {});

// The same for the text of a proof.
absl::StatusOr<CheckedProof> CheckProofText(std::string_view text, const Resources& resources = {});

// A proof that has been checked, and is kept to answer for the positions that it leads to. Threads
// may share it.
class Proof {
 public:
  // Its errors are those of CheckProof.
  static absl::StatusOr<std::shared_ptr<const Proof>> Open(const std::string& path,
                                                           const Resources& resources = {});

  virtual ~Proof() = default;

  virtual const CheckedProof& checked() const = 0;

  struct Answer {
    Mark prover = Mark::kEmpty;  // It wins, or in the proof of a draw it does not lose.
    std::optional<Cell> move = std::nullopt;  // If the prover is to move, and has no pairs.
    // If the other side is to move: the moves that need an answer of their own. The answers to
    // those, or to a pass, serve for all the others.
    std::vector<Cell> zone = {};
    // Where the proof ends before the game does: the pairs that hold the other side, with the
    // potential for the lines that they leave. There may be none.
    std::optional<std::vector<std::array<Cell, 2>>> pairs = std::nullopt;
  };

  // Nothing unless the prover, playing by the proof, can come to this position in progress. The
  // proof of a draw has two provers, and by default the side to move is tried first.
  std::optional<Answer> LookUp(const Position& position) const;
  virtual std::optional<Answer> LookUp(const Position& position, Mark prover) const = 0;

  virtual uint64_t memory_bytes() const = 0;
};

namespace internal {

// Appends the next piece of a text, and gives the share of it that has been read, which is 1 only
// at its end.
using ReadPiece = absl::FunctionRef<absl::StatusOr<double>(std::string& text)>;
absl::StatusOr<CheckedProof> CheckPieces(ReadPiece read, const Resources& resources);

}  // namespace internal
}  // namespace noughts
