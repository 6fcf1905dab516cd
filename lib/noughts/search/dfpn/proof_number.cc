#include "noughts/search/searcher.h"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/search/dfpn/proof_worker.h"

namespace noughts::internal {
namespace {

class Prover : public Searcher {
 public:
  // Whether that side wins with at most `last_ply` stones on the board. If the prover keeps steps,
  // `proof` is then that of the answer.
  virtual std::optional<bool> Wins(const Position& position, Mark attacker, int last_ply,
                                   Watch& watch, StepLink& proof) = 0;

  std::optional<bool> AtLeast(const Position& position, int score, Watch& watch) final {
    const Game& game = position.game();
    // An extra stone never hurts, so X could take over any winning strategy of O's.
    if (score <= 0 && position.ply() == 0 && RulesOf(game).Has(kStonesNeverHurt)) return true;
    const Mark attacker = score > 0 ? position.to_move() : Opponent(position.to_move());
    const int wanted = score > 0 ? score : 1 - score;
    StepLink none;
    const std::optional<bool> wins =
        Wins(position, attacker, game.cells() + 1 - wanted, watch, none);
    if (!wins) return std::nullopt;
    return *wins == (score > 0);
  }

  // The value comes first. Then the limit on moves grows one by one, as each costs several times
  // the last.
  int NextQuestion(ScoreRange range) const final {
    if (!range.has_value()) return range.most > 0 ? 1 : 0;
    return range.least > 0 ? range.most : range.least + 1;
  }
};

template <int Words>
class ProverOf final : public Prover {
 public:
  ProverOf(Game game, int threads, std::unique_ptr<ProofTable<Words>> table, StepStore* steps)
      : game_(std::move(game)),
        symmetries_(RulesOf(game_).symmetries()),
        table_(std::move(table)),
        steps_(steps),
        workers_(threads) {}

  std::optional<bool> Wins(const Position& position, Mark attacker, int last_ply, Watch& watch,
                           StepLink& proof) override {
    Question question = {.attacker = attacker == Mark::kX ? 0 : 1,
                         .builder = 0,
                         .side = position.ply() % 2,
                         .moves = kNoLimit};
    question.builder = game_.misere() ? 1 - question.attacker : question.attacker;
    const auto moves_until = [&](int ply) {
      return std::max(0, (ply - position.ply() + (question.side == question.builder ? 1 : 0)) / 2);
    };
    if (moves_until(last_ply) < moves_until(game_.cells())) question.moves = moves_until(last_ply);

    std::mutex mutex;
    const auto search = [&](int number, bool alone, NodeCounter& counter) -> std::optional<bool> {
      ProofWorker<Words>& worker = Worker(number);
      worker.SetPosition(Access::StonesOf<Bitboard<Words>>(position));
      while (!counter.stopped()) {
        // A thread sees what the others have solved above it when it starts again from the root.
        const uint64_t nodes = alone ? UINT32_MAX : 1000 + counter.nodes() / 1024;
        const NodeResult<Words> result = worker.Run(question, counter, nodes);
        if (!result.numbers.solved()) continue;
        const std::lock_guard lock(mutex);
        proof = result.strategy.proof;
        return (result.numbers.proof == 0) == (question.side == question.attacker);
      }
      return std::nullopt;
    };
    return SearchInRounds(*table_, static_cast<int>(workers_.size()), watch, search);
  }

 private:
  ProofWorker<Words>& Worker(int number) {
    if (workers_[number] == nullptr) {
      workers_[number] = std::make_unique<ProofWorker<Words>>(
          typename ProofWorker<Words>::Shared{RulesOf(game_), symmetries_, *table_, busy_, steps_});
    }
    return *workers_[number];
  }

  const Game game_;
  const SymmetryGroup<Words> symmetries_;
  const std::unique_ptr<ProofTable<Words>> table_;
  StepStore* const steps_;
  BusyMarks busy_;
  std::vector<std::unique_ptr<ProofWorker<Words>>> workers_;
};

template <int Words>
absl::StatusOr<std::unique_ptr<Prover>> NewProverOf(const Game& game, int threads,
                                                    uint64_t most_bytes, StepStore* steps) {
  NOUGHTS_ASSIGN_OR_RETURN(auto table, ProofTable<Words>::Create(most_bytes));
  return std::make_unique<ProverOf<Words>>(game, threads, std::move(table), steps);
}

absl::StatusOr<std::unique_ptr<Prover>> NewProver(const Game& game, int threads,
                                                  uint64_t most_bytes, StepStore* steps) {
  const auto create = game.cells() <= 64    ? NewProverOf<1>
                      : game.cells() <= 256 ? NewProverOf<4>
                                            : NewProverOf<kMaxWords>;
  return create(game, threads, most_bytes, steps);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Searcher>> NewProofNumberSearch(const Game& game, int threads,
                                                               uint64_t most_bytes) {
  return NewProver(game, threads, most_bytes, nullptr);
}

absl::StatusOr<std::optional<std::string>> FindProof(const Position& position, int threads,
                                                     uint64_t most_bytes, Watch& watch) {
  if (!RulesOf(position.game()).Has(kSameGoal))
    return absl::UnimplementedError("there is no form of proof for " + position.game().ToString());
  StepStore steps;
  // Each entry of the table keeps a step or two alive, and a step is larger than an entry.
  const uint64_t table_bytes = most_bytes / 4;
  const auto fits = [&] { return steps.bytes() <= most_bytes - table_bytes; };
  Watch within_memory = watch.While(fits);
  std::vector<StepLink> roots;
  if (position.outcome() != Outcome::kInProgress) {
    roots.resize(position.outcome() == Outcome::kDraw ? 2 : 1);
    for (StepLink& root : roots) root = steps.Add({ProofStep::Kind::kEnd, {}, {}});
    return ProofText(position, position.outcome(), roots);
  }

  ByPlayer<StepLink> does_not_lose;
  for (const Mark attacker : {position.to_move(), Opponent(position.to_move())}) {
    NOUGHTS_ASSIGN_OR_RETURN(const auto prover,
                             NewProver(position.game(), threads, table_bytes, &steps));
    StepLink& proof = does_not_lose[Opponent(attacker)];
    const std::optional<bool> wins =
        prover->Wins(position, attacker, position.game().cells(), within_memory, proof);
    if (wins == true) return ProofText(position, WinFor(attacker), {&proof, 1});
    if (wins) continue;
    if (!watch.Going()) return std::nullopt;
    return absl::ResourceExhaustedError(absl::StrCat("the proof does not fit in ",
                                                     ByteSize(most_bytes),
                                                     Advice(" of memory; {memory} allows more")));
  }
  roots = {does_not_lose[Mark::kX], does_not_lose[Mark::kO]};
  return ProofText(position, Outcome::kDraw, roots);
}

}  // namespace noughts::internal
