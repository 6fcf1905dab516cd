#include "noughts/proof/proof.h"

#include <algorithm>
#include <array>
#include <filesystem>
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

// It is written on the checker's own types.
#include "noughts/proof/follower-inl.h"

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
  if (proof.set_up) {
    std::vector<Mark> marks(game.cells());
    for (const int cell : proof.set_up->stones[0]) marks[cell] = Mark::kX;
    for (const int cell : proof.set_up->stones[1]) marks[cell] = Mark::kO;
    NOUGHTS_ASSIGN_OR_RETURN(const Board board, Board::Create(game, std::move(marks)));
    return Position::SetUp(board, proof.set_up->mover == 0 ? Mark::kX : Mark::kO);
  }
  Position position(game);
  for (const int cell : proof.moves) {
    NOUGHTS_ASSIGN_OR_RETURN(position, position.Play(internal::SpecOf(game).CellAt(cell)));
  }
  return position;
}

// With `kept`, it keeps the steps there.
absl::StatusOr<CheckedProof> ReadAndCheck(internal::ReadPiece read, const Resources& resources,
                                          internal::KeptProof* kept) try {
  const uint64_t most_bytes = internal::MemoryLimit(resources);
  double done = 0;
  uint64_t steps = 0;
  proof_checker::Hooks hooks;
  hooks.report = [&](uint64_t bytes) {
    if (bytes + (kept == nullptr ? 0 : kept->bytes) > most_bytes) {
      throw Stopped(absl::ResourceExhaustedError(
          absl::StrCat("checking it needs more than ", internal::ByteSize(most_bytes),
                       internal::Advice("; {memory} allows more"))));
    }
    if (resources.progress && !resources.progress("check the proof", done < 1 ? done : -1))
      throw Stopped(absl::CancelledError("the check was cancelled"));
  };
  hooks.on_part = [&](const proof_checker::Part& part) {
    steps += part.steps.size();
    if (kept != nullptr) kept->Add(part);
  };
  if (kept != nullptr)
    hooks.on_cover = [&](uint64_t item, const proof_checker::Cells& cells) {
      kept->Cover(item, cells);
    };
  const auto read_more = [&](std::string& text) {
    const absl::StatusOr<double> share = read(text);
    if (!share.ok()) throw Stopped(share.status());
    return (done = *share) < 1;
  };
  const proof_checker::Proof proof = proof_checker::Check(read_more, hooks);
  NOUGHTS_ASSIGN_OR_RETURN(const Position position, PositionOf(proof));
  if (kept != nullptr) kept->head = proof;
  constexpr std::array kValues = {Outcome::kXWins, Outcome::kOWins, Outcome::kDraw};
  return CheckedProof{position, kValues[static_cast<size_t>(proof.claim)], steps};
} catch (const Stopped& stopped) {
  return stopped.why;
} catch (const proof_checker::Fault& fault) {
  return absl::DataLossError(fault.what());
} catch (const std::domain_error& newer) {
  return absl::UnimplementedError(newer.what());
}

absl::StatusOr<CheckedProof> CheckFile(const std::string& path, const Resources& resources,
                                       internal::KeptProof* kept) {
  NOUGHTS_ASSIGN_OR_RETURN(const auto source, internal::Source::Open(path));
  std::error_code error;
  const auto size = static_cast<double>(std::filesystem::file_size(path, error));
  double bytes = 0;
  const auto read = [&](std::string& text) -> absl::StatusOr<double> {
    bytes -= static_cast<double>(text.size());
    NOUGHTS_RETURN_IF_ERROR(source->ReadMore(text));
    bytes += static_cast<double>(text.size());
    return source->done() ? 1 : error ? -1 : std::min(0.999, bytes / (size + 1));
  };
  return ReadAndCheck(read, resources, kept);
}

class OpenedProof final : public Proof {
 public:
  OpenedProof(CheckedProof checked, internal::KeptProof kept)
      : checked_(std::move(checked)), kept_(std::move(kept)) {}

  const CheckedProof& checked() const override { return checked_; }

  std::optional<Answer> LookUp(const Position& position, Mark prover) const override {
    if (position.game() != checked_.position.game() || position.outcome() != Outcome::kInProgress ||
        checked_.value == internal::WinFor(internal::Opponent(prover)))
      return std::nullopt;
    const size_t strategy = checked_.value == Outcome::kDraw && prover == Mark::kO ? 1 : 0;
    return internal::Follower(kept_, checked_.position, position, prover).Follow(strategy);
  }

  uint64_t memory_bytes() const override { return kept_.bytes; }

 private:
  const CheckedProof checked_;
  const internal::KeptProof kept_;
};

}  // namespace

absl::StatusOr<CheckedProof> internal::CheckPieces(ReadPiece read, const Resources& resources) {
  return ReadAndCheck(read, resources, nullptr);
}

absl::StatusOr<CheckedProof> CheckProof(const std::string& path, const Resources& resources) {
  return CheckFile(path, resources, nullptr);
}

absl::StatusOr<CheckedProof> CheckProofText(std::string_view text, const Resources& resources) {
  size_t at = 0;
  const auto read = [&](std::string& more) -> absl::StatusOr<double> {
    const std::string_view piece = text.substr(at, 1 << 20);
    more += piece;
    at += piece.size();
    return static_cast<double>(at + 1) / static_cast<double>(text.size() + 1);
  };
  return ReadAndCheck(read, resources, nullptr);
}

std::optional<Proof::Answer> Proof::LookUp(const Position& position) const {
  const std::optional<Answer> answer = LookUp(position, position.to_move());
  return answer ? answer : LookUp(position, internal::Opponent(position.to_move()));
}

absl::StatusOr<std::shared_ptr<const Proof>> Proof::Open(const std::string& path,
                                                         const Resources& resources) {
  internal::KeptProof kept;
  NOUGHTS_ASSIGN_OR_RETURN(CheckedProof checked, CheckFile(path, resources, &kept));
  return std::make_shared<OpenedProof>(std::move(checked), std::move(kept));
}

}  // namespace noughts
