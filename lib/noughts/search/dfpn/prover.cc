#include "noughts/search/dfpn/prover.h"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/search/dfpn/proof_worker.h"

namespace noughts::internal {
namespace {

template <int Words>
class ProverOf final : public Prover {
 public:
  ProverOf(Game game, int threads, std::unique_ptr<ProofTable<Words>> table, uint64_t step_bytes,
           Journal* journal)
      : game_(std::move(game)),
        symmetries_(RulesOf(game_).symmetries()),
        step_bytes_(step_bytes),
        parts_(journal == nullptr ? nullptr
                                  : std::make_unique<ProofParts<Words>>(*journal, symmetries_)),
        table_(std::move(table)),
        workers_(threads) {}

  std::optional<Answer> Wins(const Position& position, Mark attacker, int last_ply,
                             Watch& watch) override {
    Question question = {.attacker = attacker == Mark::kX ? 0 : 1,
                         .builder = 0,
                         .side = position.to_move() == Mark::kX ? 0 : 1,
                         .moves = kNoLimit};
    question.builder = game_.misere() ? 1 - question.attacker : question.attacker;
    const auto moves_until = [&](int ply) {
      return std::max(0, (ply - position.ply() + (question.side == question.builder ? 1 : 0)) / 2);
    };
    if (moves_until(last_ply) < moves_until(game_.cells())) question.moves = moves_until(last_ply);

    const auto stones = Access::StonesOf<Bitboard<Words>>(position);
    std::mutex mutex;
    Strategy<Words> strategy;
    const auto search = [&](int number, bool alone, NodeCounter& counter) -> std::optional<bool> {
      ProofWorker<Words>& worker = Worker(number);
      worker.SetPosition(stones);
      while (!counter.stopped()) {
        // A thread sees what the others have solved above it when it starts again from the root.
        const uint64_t nodes = alone ? UINT32_MAX : 1000 + counter.nodes() / 1024;
        const NodeResult<Words> result = worker.Run(question, counter, nodes);
        if (!result.numbers.solved()) continue;
        const std::lock_guard lock(mutex);
        strategy = result.strategy;
        return result.numbers.proof == 0;
      }
      return std::nullopt;
    };
    const auto fits = [&] { return parts_ == nullptr || parts_->steps().bytes() <= step_bytes_; };
    std::optional<bool> mover_succeeds;
    do {
      // The steps that the table keeps alive can be found again, and the large ones are parts.
      if (!fits()) {
        table_->Clear();
        parts_->MakePartsSmaller();
      }
      if (parts_ != nullptr) parts_->Remember();
      Watch within_memory = watch.While(fits);
      mover_succeeds =
          SearchInRounds(*table_, static_cast<int>(workers_.size()), within_memory, search);
    } while (!mover_succeeds && watch.Going());
    if (!mover_succeeds) return std::nullopt;

    Answer answer = {*mover_succeeds == (question.side == question.attacker), strategy.move, {}};
    if (parts_ != nullptr) {
      NodeResult<Words> result = {ProofNumbers::Solved(*mover_succeeds), false, strategy};
      answer.proof = parts_->Keep({stones, question.key()}, result);
    }
    return answer;
  }

  void Learn(const Note& note) override {
    if (parts_ != nullptr) parts_->Learn(note, game_.cells());
  }

 private:
  ProofWorker<Words>& Worker(int number) {
    if (workers_[number] == nullptr) {
      workers_[number] = std::make_unique<ProofWorker<Words>>(typename ProofWorker<Words>::Shared{
          RulesOf(game_), symmetries_, *table_, busy_, parts_.get()});
    }
    return *workers_[number];
  }

  const Game game_;
  const SymmetryGroup<Words> symmetries_;
  const uint64_t step_bytes_;
  const std::unique_ptr<ProofParts<Words>> parts_;  // It must outlast all that holds a step.
  const std::unique_ptr<ProofTable<Words>> table_;
  BusyMarks busy_;
  std::vector<std::unique_ptr<ProofWorker<Words>>> workers_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Prover>> Prover::Create(const Game& game, int threads,
                                                       uint64_t most_bytes, Journal* journal) {
  // Each entry of the table keeps a step or two alive, and a step is larger than an entry.
  const uint64_t table_bytes = journal == nullptr ? most_bytes : most_bytes / 4;
  return WithWords(game.cells(), [&](auto words) -> absl::StatusOr<std::unique_ptr<Prover>> {
    NOUGHTS_ASSIGN_OR_RETURN(auto table, ProofTable<words>::Create(table_bytes));
    constexpr uint64_t kLeastStepBytes = 4 << 20;
    return std::make_unique<ProverOf<words>>(game, threads, std::move(table),
                                             std::max(most_bytes - table_bytes, kLeastStepBytes),
                                             journal);
  });
}

std::optional<bool> Prover::AtLeast(const Position& position, int score, Watch& watch) {
  const Game& game = position.game();
  reaching_move_ = kNoCell;
  Mark attacker = score > 0 ? position.to_move() : Opponent(position.to_move());
  const int wanted = score > 0 ? score : 1 - score;
  // Where a full board is O's, O has no other way to win, and wins unless X does.
  if (game.endings().full_board == Outcome::kOWins && attacker == Mark::kO) {
    if (wanted > 1) return score <= 0;
    attacker = Mark::kX;
  }
  const std::optional<Answer> answer = Wins(position, attacker, game.cells() + 1 - wanted, watch);
  if (!answer) return std::nullopt;
  reaching_move_ = answer->move;
  return answer->wins == (attacker == position.to_move());
}

// The value comes first. Then the limit on moves grows one by one, as each costs several times the
// last.
int Prover::NextQuestion(ScoreRange range) const {
  if (!range.has_value()) return range.most > 0 ? 1 : 0;
  return range.least > 0 ? range.most : range.least + 1;
}

}  // namespace noughts::internal
