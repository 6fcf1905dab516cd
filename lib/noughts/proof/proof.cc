#include "noughts/proof/proof.h"

#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"
#include "noughts/notation/source.h"

// The checker is a program of its own, so that a referee can read and build it alone.
#define CHECK_PROOF_WITHOUT_MAIN
#include "tools/check_proof.cc"  // NOLINT(bugprone-suspicious-include)

namespace noughts {
namespace {

// Ends the checker from within one of our callbacks.
struct Stopped : std::exception {
  explicit Stopped(absl::Status why) : why(std::move(why)) {}
  absl::Status why;
};

absl::StatusOr<Position> PositionOf(const proof_checker::Proof& proof) {
  Rules rules = {.rows = proof.sides[1], .cols = proof.sides[2], .layers = proof.sides[0]};
  if (proof.k > 0) rules.k = proof.k;
  if (!proof.shape.empty()) rules.shape = proof.shape;
  if (!proof.listed.empty()) {
    for (std::vector<int>& line : rules.lines.emplace(proof.listed)) {
      for (int& cell : line) ++cell;
    }
  }
  for (const RuleFlag& flag : kRuleFlags) rules.*flag.member = proof.flags.contains(flag.word());
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, Game::FromRules(rules));
  Position position(game);
  for (const int cell : proof.moves) {
    NOUGHTS_ASSIGN_OR_RETURN(position, position.Play(internal::SpecOf(game).CellAt(cell)));
  }
  return position;
}

absl::StatusOr<CheckedProof> ReadAndCheck(const proof_checker::ReadMore& read_more,
                                          const Resources& resources) try {
  const uint64_t most_bytes = internal::MemoryLimit(resources);
  uint64_t reports = 0;
  const auto report = [&](double done, uint64_t bytes) {
    if (bytes > most_bytes) {
      throw Stopped(absl::ResourceExhaustedError(
          absl::StrCat("checking it needs more than ", internal::ByteSize(most_bytes),
                       internal::Advice("; {memory} allows more"))));
    }
    // The reader reports each step.
    const bool due = done > 0 || ++reports % 4096 == 0;
    if (due && resources.progress && !resources.progress("check the proof", done))
      throw Stopped(absl::CancelledError("the check was cancelled"));
  };
  const proof_checker::Proof proof = proof_checker::Reader(read_more, report).Read();
  proof_checker::Check(proof, report);
  NOUGHTS_ASSIGN_OR_RETURN(const Position position, PositionOf(proof));
  constexpr std::array kValues = {Outcome::kXWins, Outcome::kOWins, Outcome::kDraw};
  return CheckedProof{position, kValues[static_cast<size_t>(proof.claim)], proof.steps.size()};
} catch (const Stopped& stopped) {
  return stopped.why;
} catch (const proof_checker::Fault& fault) {
  return absl::DataLossError(fault.what());
} catch (const std::domain_error& newer) {
  return absl::UnimplementedError(newer.what());
}

}  // namespace

absl::StatusOr<CheckedProof> CheckProof(const std::string& path, const Resources& resources) {
  NOUGHTS_ASSIGN_OR_RETURN(const auto source, internal::Source::Open(path));
  const auto read_more = [&](std::string& text) {
    if (const absl::Status read = source->ReadMore(text); !read.ok()) throw Stopped(read);
    return !source->done();
  };
  return ReadAndCheck(read_more, resources);
}

absl::StatusOr<CheckedProof> CheckProofText(std::string_view text, const Resources& resources) {
  const auto read_more = [&](std::string& read) {
    const std::string_view piece = text.substr(0, 1 << 20);
    read += piece;
    text.remove_prefix(piece.size());
    return !text.empty();
  };
  return ReadAndCheck(read_more, resources);
}

}  // namespace noughts
