#include "tools/noughts/explore/shared_solvers.h"

#include <algorithm>
#include <chrono>

#include "absl/cleanup/cleanup.h"
#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"

namespace noughts::cli {
namespace {

constexpr size_t kMostSolvers = 3;
constexpr size_t kMostAnalyses = 128;

// It brings the item that fits to the front, or else makes one there in place of the oldest.
template <typename Item, typename Fits, typename Make>
Item& Latest(std::list<Item>& items, size_t most, Fits fits, Make make) {
  if (const auto found = std::ranges::find_if(items, fits); found != items.end()) {
    items.splice(items.begin(), items, found);
  } else {
    if (items.size() == most) items.pop_back();
    items.push_front(make());
  }
  return items.front();
}

}  // namespace

SharedSolvers::SharedSolvers(Solver home, std::optional<double> seconds)
    : home_(std::move(home)), seconds_(seconds), share_(home_.resources()) {
  const uint64_t all = internal::MemoryLimit(share_) / (share_.memory_bytes == 0 ? 2 : 1);
  const uint64_t for_proof = home_.proof() == nullptr ? 0 : home_.proof()->memory_bytes();
  // One share is left for the requests and the analyses.
  share_.memory_bytes = (all - std::min(all, for_proof)) / (kMostSolvers + 1) + 1;
  share_.progress = [this, next = std::chrono::steady_clock::time_point()](std::string_view,
                                                                           double) mutable {
    const auto now = std::chrono::steady_clock::now();
    if (now < next) return true;
    next = now + std::chrono::milliseconds(5);
    return (*wanted_)();
  };
}

const Solver& SharedSolvers::SolverFor(const Game& game) {
  return Latest(
      solvers_, kMostSolvers, [&](const Solver& each) { return each.game() == game; },
      [&] {
        return (game == home_.game() ? home_.WithResources(share_) : Solver(game, share_))
            .WithTimeLimit(seconds_);
      });
}

absl::Status SharedSolvers::Use(const Game& game, const StillWanted& wanted,
                                absl::FunctionRef<absl::Status(const Solver&)> use) {
  const absl::Cleanup leave = [&] {
    const std::lock_guard lock(mutex_);
    queue_.remove(&wanted);
    moved_.notify_all();
  };
  {
    std::unique_lock lock(mutex_);
    queue_.push_back(&wanted);
    for (bool first = false; !first;) {
      first = moved_.wait_for(lock, std::chrono::milliseconds(50),
                              [&] { return queue_.front() == &wanted; });
      if (!wanted()) return absl::CancelledError("nobody is waiting for the answer");
    }
  }
  wanted_ = &wanted;
  return use(SolverFor(game));
}

absl::StatusOr<SharedSolvers::Partial> SharedSolvers::Continue(const Position& position,
                                                               const StillWanted& wanted) {
  constexpr double kMomentSeconds = 0.1;
  Partial partial;
  NOUGHTS_RETURN_IF_ERROR(Use(position.game(), wanted, [&](const Solver& solver) {
    OpenAnalysis& open =
        Latest(
            analyses_, kMostAnalyses, [&](const auto& each) { return each.first == position; },
            [&] { return std::pair(position, OpenAnalysis(position)); })
            .second;
    const absl::Status status = solver.Continue(open, kMomentSeconds);
    partial = {open.analysis(), open.done()};
    return status;
  }));
  return partial;
}

}  // namespace noughts::cli
