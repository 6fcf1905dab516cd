#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "noughts/search/threats/move_lister.h"
#include "noughts/search/threats/win_graph.h"

namespace noughts::internal {

// One thread of the search for a win. A step goes down by the defender's dearest move and the
// attacker's cheapest, does one job at the end, and brings the costs on its way up to date. It
// holds the graph's lock except during the job.
class WinWorker {
 public:
  WinWorker(WinGraph& graph, const PatternTable& table)
      : graph_(graph), lister_(graph.rules(), table, GuideWeights::Fitted(), kTrust) {}

  // False if other threads have all the jobs that are due.
  bool Step(WinEntry& root, std::unique_lock<std::mutex>& lock);

  MoveLister& lister() { return lister_; }

 private:
  // The guide has learnt the costs of play without a search, which are higher, and its errors would
  // swamp a sum.
  static constexpr float kTrust = 0.58;

  using Attack = WinBranches::Attack;
  using Defence = WinBranches::Defence;
  using Wins = std::vector<std::shared_ptr<const ThreatWin>>;

  // As Step.
  bool VisitNode(WinEntry& entry);
  bool VisitBranches(WinEntry& entry, WinBranches& branches);
  bool VisitDefence(WinEntry& entry, WinBranches& branches, size_t index);

  // The jobs.
  void Expand(WinEntry& entry);
  void TestDefence(const WinKey& key, WinBranches& branches, size_t index);
  void AnswerIdle(WinEntry& entry, WinBranches& branches, bool finish);

  std::shared_ptr<const ThreatWin> QuickWin(const WinKey& key, int cell, const Wins& known);
  void AddAnswer(WinBranches& branches, size_t index, WinAnswer answer, const AnyBits& counters);
  void Update(WinBranches& branches, size_t index);
  void Update(WinEntry& entry);

  WinGraph& graph_;
  MoveLister lister_;
  std::unique_lock<std::mutex>* lock_ = nullptr;
};

}  // namespace noughts::internal
