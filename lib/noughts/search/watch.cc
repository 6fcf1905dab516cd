#include "noughts/search/watch.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "noughts/base/clock.h"
#include "noughts/base/parallel.h"

namespace noughts::internal {

Watch::Watch(Progress& progress, std::optional<double> seconds)
    : progress_(progress), seconds_(seconds) {}

std::optional<double> Watch::SecondsLeft() const {
  if (!seconds_) return std::nullopt;
  return *seconds_ - SecondsSince(start_);
}

bool Watch::Going() {
  return progress_.Advance(0) && SecondsLeft().value_or(1) > 0 && (!condition_ || condition_());
}

Watch Watch::While(std::function<bool()> condition) const {
  Watch watch = *this;
  watch.condition_ = [first = condition_, second = std::move(condition)] {
    return (!first || first()) && second();
  };
  return watch;
}

Watch Watch::AtMost(double seconds) const {
  return For(std::min(seconds, SecondsLeft().value_or(seconds)));
}

Watch Watch::Share(double share) const {
  std::optional<double> seconds = SecondsLeft();
  if (seconds) *seconds *= share;
  return For(seconds);
}

Watch Watch::For(std::optional<double> seconds) const {
  Watch watch(progress_, seconds);
  watch.condition_ = condition_;
  return watch;
}

void NodeCounter::Look() {
  constexpr uint64_t kBetweenClocks = 256;
  if (nodes_ >= most_ || (nodes_ % kBetweenClocks == 0 && !watch_.Going())) round_over_ = true;
  stopped_ = round_over_.load(std::memory_order_relaxed);
}

void GrowingTable::Account(uint64_t nodes) {
  nodes_ += nodes;
  if (Room() == 0) full_grown_ = !Grow();
}

uint64_t GrowingTable::Room() const {
  return full_grown_ ? UINT64_MAX : capacity() - std::min(capacity(), nodes_);
}

std::optional<bool> SearchInRounds(
    GrowingTable& table, int threads, Watch& watch,
    absl::FunctionRef<std::optional<bool>(int worker, bool alone, NodeCounter&)> search) {
  // Starting threads takes about as long as a few hundred nodes.
  constexpr uint64_t kNodesAlone = 1 << 13;
  std::optional<bool> answer;
  for (bool first = true; !answer && (first || watch.Going()); first = false) {
    const int workers = first && !table.interrupted ? 1 : threads;
    const uint64_t most =
        workers < threads ? std::min(table.Room(), kNodesAlone) : table.Room() / workers;
    std::atomic<bool> over = false;
    std::mutex mutex;
    uint64_t nodes = 0;
    const auto work = [&](int worker, size_t /*index*/) {
      NodeCounter counter(watch, over, most);
      const std::optional<bool> found = search(worker, workers == 1, counter);
      over = true;
      const std::lock_guard lock(mutex);
      nodes += counter.nodes();
      if (found) answer = found;
      return false;
    };
    if (workers == 1) {
      work(0, 0);
    } else {
      ParallelFor(workers, workers, work);
    }
    table.Account(nodes);
  }
  table.interrupted = !answer;
  return answer;
}

}  // namespace noughts::internal
