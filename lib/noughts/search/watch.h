#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "noughts/base/progress.h"

namespace noughts::internal {

// Tells the threads of a search when its time is up, or when the user has cancelled it.
class Watch {
 public:
  // `progress` must outlive the watch. Without `seconds` there is no limit.
  Watch(Progress& progress, std::optional<double> seconds);

  // Any thread may ask.
  bool Going();

  // A watch that ends when this share of the time that is left has gone.
  Watch Share(double share) const;

  // A watch that ends after that time, if not sooner.
  Watch AtMost(double seconds) const;

  // A watch that also ends once `condition` is false. Any thread may test that.
  Watch While(std::function<bool()> condition) const;

  // Cancelled, or OK. Running out of time is no error.
  absl::Status status() const { return progress_.status(); }

 private:
  std::optional<double> SecondsLeft() const;
  Watch For(std::optional<double> seconds) const;

  Progress& progress_;
  std::optional<double> seconds_;
  std::function<bool()> condition_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// One thread's part in a round of search. It counts nodes, and says when to unwind.
class NodeCounter {
 public:
  NodeCounter(Watch& watch, std::atomic<bool>& round_over, uint64_t most)
      : watch_(watch), round_over_(round_over), most_(most) {}

  void Count() {
    constexpr uint64_t kBetweenLooks = 64;
    if (++nodes_ % kBetweenLooks == 0) Look();
  }

  bool stopped() const { return stopped_; }
  uint64_t nodes() const { return nodes_; }

 private:
  void Look();

  Watch& watch_;
  std::atomic<bool>& round_over_;
  uint64_t most_;
  uint64_t nodes_ = 0;
  bool stopped_ = false;
};

// A transposition table that starts small, as most searches are short.
class GrowingTable {
 public:
  virtual ~GrowingTable() = default;

  // Counts the nodes that have been searched with it. No thread may be using it, as it may grow.
  void Account(uint64_t nodes);

  // How many more nodes it takes before it should grow.
  uint64_t Room() const;

  // Whether the last search with it was stopped before it had its answer.
  bool interrupted = false;

 protected:
  // The nodes that it serves well at its present size.
  virtual uint64_t capacity() const = 0;

  // False if memory does not allow it.
  virtual bool Grow() = 0;

 private:
  uint64_t nodes_ = 0;
  bool full_grown_ = false;
};

// Runs `search` until one call of it has the answer, or the watch ends. The first round of a new
// search has one thread, and the others have all. Between rounds the table grows, and it carries
// the work over.
std::optional<bool> SearchInRounds(
    GrowingTable& table, int threads, Watch& watch,
    absl::FunctionRef<std::optional<bool>(int worker, bool alone, NodeCounter&)> search);

}  // namespace noughts::internal
