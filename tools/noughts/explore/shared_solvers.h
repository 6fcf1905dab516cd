#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "noughts/noughts.h"
#include "tools/noughts/explore/server.h"

namespace noughts::cli {

// The solvers that all the explorer's pages share. Requests use them one at a time, in the order in
// which they came, so together they keep to the threads and the memory of one.
class SharedSolvers {
 public:
  // `home` has the table, the proof and the resources. It never searches itself.
  SharedSolvers(Solver home, std::optional<double> seconds);

  const Solver& home() const { return home_; }

  // Cancelled once the answer is not wanted.
  absl::Status Use(const Game& game, const StillWanted& wanted,
                   absl::FunctionRef<absl::Status(const Solver&)> use);

  struct Partial {
    Analysis analysis;
    bool done = false;
  };

  // Works a moment more on a position's analysis, and keeps that for the next call.
  absl::StatusOr<Partial> Continue(const Position& position, const StillWanted& wanted);

 private:
  const Solver& SolverFor(const Game& game);

  const Solver home_;
  const std::optional<double> seconds_;
  Resources share_;  // For each solver.

  std::mutex mutex_;  // Guards the queue, whose first may use all that follows it.
  std::condition_variable moved_;
  std::list<const StillWanted*> queue_;
  const StillWanted* wanted_ = nullptr;
  std::list<Solver> solvers_;  // These two have the latest first.
  std::list<std::pair<Position, OpenAnalysis>> analyses_;
};

}  // namespace noughts::cli
