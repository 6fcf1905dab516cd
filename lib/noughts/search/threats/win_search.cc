#include "noughts/search/threats/win_search.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "noughts/base/parallel.h"

namespace noughts::internal {

WinSearch::WinSearch(const RuleSet& rules, int threads, uint64_t most_bytes, Journal* journal)
    : table_(rules), most_bytes_(most_bytes), graph_(rules, journal), workers_(threads) {}

WinWorker& WinSearch::Worker(int number) {
  if (workers_[number] == nullptr) workers_[number] = std::make_unique<WinWorker>(graph_, table_);
  return *workers_[number];
}

uint64_t WinSearch::Room() const {
  constexpr uint64_t kLeastBytes = 1 << 20;
  const uint64_t others = workers_.size() * sizeof(WinWorker) +
                          (graph_.journal() == nullptr ? 0 : graph_.journal()->memory_bytes());
  return std::max(most_bytes_, others + kLeastBytes) - others;
}

void WinSearch::Learn(const Note& note) {
  graph_.Learn(note);
  if (graph_.bytes() > Room()) graph_.Shrink(Room() / 2);
}

WinSearch::Result WinSearch::Run(const SideStones& stones, bool attacker_moves, Watch& watch,
                                 uint64_t most_steps) {
  // Starting threads takes about as long as a few steps, and the first steps have one job each.
  constexpr uint64_t kStepsAlone = 16;
  const WinGraph::Image image = graph_.ImageOf(stones, attacker_moves);
  WinEntry* root = nullptr;
  uint64_t steps = 0;
  do {
    const uint64_t room = Room();
    if (graph_.bytes() > room) graph_.Shrink(room / 2);
    root = &graph_.Add(image, 1);
    const int threads = steps < kStepsAlone ? 1 : static_cast<int>(workers_.size());
    const uint64_t last_step =
        std::min(most_steps, steps + (steps < kStepsAlone ? kStepsAlone : 1 << 18));
    std::atomic<bool> going = true;
    const auto work = [&](int number, size_t /*index*/) {
      WinWorker& worker = Worker(number);
      std::unique_lock lock(graph_.mutex());
      for (uint64_t own = 1; going && !root->second.done() && steps < last_step; ++own) {
        const bool stepped = worker.Step(*root, lock);
        steps += stepped ? 1 : 0;
        if (graph_.bytes() > room) going = false;
        if (stepped && own % 8 != 0) continue;
        lock.unlock();
        if (!stepped) std::this_thread::yield();
        if (!watch.Going()) going = false;
        lock.lock();
      }
      return false;
    };
    if (threads == 1) {
      work(0, 0);
    } else {
      ParallelFor(threads, threads, work);
    }
  } while (!root->second.done() && steps < most_steps && watch.Going());

  const WinNode& node = root->second;
  int move = node.move;
  const WinEntry* defending = attacker_moves ? nullptr : root;
  if (attacker_moves && node.branches != nullptr && !node.branches->defences[0].attacks.empty()) {
    const WinBranches::Attack best =
        std::ranges::min(node.branches->defences[0].attacks, {}, &WinBranches::Attack::cost);
    move = best.cell;
    defending = best.next;
  }
  Answered answered;
  if (defending != nullptr && defending->second.branches != nullptr) {
    for (const WinBranches::Defence& defence : defending->second.branches->defences)
      ++(defence.state == WinBranches::Defence::kAnswered ? answered.done : answered.open);
  }
  if (move != kNoCell) {
    const Permutation& moved = graph_.rules().symmetries()[image.symmetry];
    move = static_cast<int>(std::ranges::find(moved, move) - moved.begin());
  }
  return {node.solved(), move,    {node.part, image.symmetry}, static_cast<double>(node.work),
          node.cost,     answered};
}

}  // namespace noughts::internal
