#ifndef NOUGHTS_TOOLS_PYTHON_CORE_PLAYER_H_
#define NOUGHTS_TOOLS_PYTHON_CORE_PLAYER_H_

#include <mutex>
#include <utility>

#include "noughts/solve/oracle.h"
#include "tools/python/core/calls.h"

namespace noughts::python {

// An Oracle that Python's threads may share.
class Player {
 public:
  explicit Player(internal::Oracle oracle) : oracle_(std::move(oracle)) {}

  const Game& game() const { return oracle_.game(); }

  // Runs work(oracle), which gives a status, without the GIL.
  template <typename Work>
  auto Use(const Work& work) {
    return Unlocked([&] {
      const std::lock_guard lock(mutex_);
      return work(oracle_);
    });
  }

 private:
  std::mutex mutex_;
  internal::Oracle oracle_;
};

}  // namespace noughts::python

#endif  // NOUGHTS_TOOLS_PYTHON_CORE_PLAYER_H_
