#include "noughts/crosscheck/boards/supply.h"

#include <condition_variable>
#include <future>
#include <mutex>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_format.h"
#include "noughts/base/advice.h"
#include "noughts/base/machine.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/checkers/masks.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/sweep/free_play/layout.h"

namespace noughts::internal {
namespace {

template <typename RulesPtr>
void AddCase(RulesPtr rules, const Cases& cases, size_t i, bool exhaustive, bool needs_moves,
             Questions& questions) {
  const auto stones = cases.stones<BitsOf<RulesPtr>>(i);
  const History history = cases.history(i);
  Questions::Truth truth = {.first = history.first,
                            .last_move = static_cast<int16_t>(history.last_move)};
  truth.lines = history.reachable() ? CheckIncremental(rules, stones, history.last_move)
                                    : CheckBitboard(rules, stones);
  const std::span<const Mark> marks = cases.grid(i).marks;
  if (!needs_moves) return questions.Add(marks, truth);
  if (history.last_move == kNoCell) return;
  if (!exhaustive && truth.lines == Outcome::kInProgress) return questions.Add(marks, truth);
  // The answer may depend on the last move, so it gets each that a game can have ended with.
  for (const int last : PossibleLastMoves(rules, stones, history.first)) {
    truth.last_move = static_cast<int16_t>(last);
    questions.Add(marks, truth);
    truth.repeat = true;
  }
}

// A batch on its way from one thread to the other.
class Handover {
 public:
  explicit Handover(const Game& game) : batch_(game) {}

  // Swaps the batch for a used one. False once it is closed.
  bool Put(Questions& batch) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !full_ || closed_; });
    std::swap(batch, batch_);
    full_ = !closed_;
    changed_.notify_all();
    return full_;
  }

  // Calls `use` for each batch, until it returns false or there are no more.
  void Drain(absl::FunctionRef<bool(const Questions&)> use) {
    std::unique_lock lock(mutex_);
    for (bool going = true; going; changed_.notify_all()) {
      changed_.wait(lock, [&] { return full_ || closed_; });
      going = full_ && use(batch_);
      full_ = false;
      closed_ |= !going;
    }
  }

  void Close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  Questions batch_;
  bool full_ = false;
  bool closed_ = false;
};

}  // namespace

absl::Status ForEachBatch(const Game& game, const Supply& supply, bool exhaustive,
                          const Batching& batching, const Resources& resources,
                          absl::FunctionRef<bool(const Questions&)> use) {
  Progress progress(resources, "verify", supply.tasks);
  const auto make = [&](absl::FunctionRef<bool(Questions&)> give) {
    Questions batch(game);
    const auto hand_on = [&] {
      const bool going = batch.size() == 0 || give(batch);
      batch.clear();
      return going;
    };
    Collector collector(game, [&](const Cases& cases) {
      WithRules(game, [&](auto rules) {
        for (size_t i = 0; i < cases.size(); ++i)
          AddCase(rules, cases, i, exhaustive, batching.each_last_move, batch);
      });
      return batch.text().size() < batching.bytes || hand_on();
    });
    for (size_t task = 0; task < supply.tasks; ++task) {
      if (!supply.produce(task, collector) || !progress.Advance(1)) return;
    }
    if (collector.Flush()) hand_on();
  };
  const auto take = [&](const Questions& batch) { return use(batch) && progress.Advance(0); };
  constexpr int kLeastCellsForAThread = 13;
  Handover handover(game);
  std::future<void> maker;
  const absl::Cleanup close = [&] { handover.Close(); };
  try {
    if (ThreadLimit(resources) > 1 && game.cells() >= kLeastCellsForAThread) {
      maker = std::async(std::launch::async, [&] {
        const absl::Cleanup done = [&] { handover.Close(); };
        make([&](Questions& batch) { return handover.Put(batch); });
      });
    }
  } catch (const std::system_error&) {
    maker = {};  // The system has no thread to spare.
  }
  if (maker.valid()) {
    handover.Drain(take);
    maker.get();
  } else {
    make(take);
  }
  return progress.status();
}

absl::Status RequireCheckable(const Game& game) {
  if (RulesOf(game).Has(kSameGoal)) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat(
      "a win checker finds the lines of both players, so none is verified for ", game.ToString()));
}

absl::StatusOr<Supply> SupplyFor(const Game& game, const VerifyOptions& options) {
  NOUGHTS_RETURN_IF_ERROR(RequireCheckable(game));
  if (options.domain == Domain::kAll && game.rules().gravity) {
    return absl::InvalidArgumentError(
        Advice("{domain=all} does not go with gravity: a checker may rely on every stone resting "
               "on another"));
  }
  if (!IsExhaustive(game, options)) return ChosenBoards(game, options);
  if (game.cells() > kMaxSweepCells) {
    return absl::OutOfRangeError(Advice(absl::StrFormat(
        "an exhaustive check takes at most %d cells, and %s has %d; leave out {exhaustive=True}",
        kMaxSweepCells, SizeText(game), game.cells())));
  }
  return EveryBoard(game, options);
}

}  // namespace noughts::internal
