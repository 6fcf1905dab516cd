#ifndef NOUGHTS_VERIFY_BOARDS_BATCHES_H_
#define NOUGHTS_VERIFY_BOARDS_BATCHES_H_

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "noughts/base/resources.h"
#include "noughts/verify/boards/questions.h"
#include "noughts/verify/boards/supply.h"

namespace noughts::internal {

struct Batching {
  size_t bytes;         // Of boards, in one batch.
  bool each_last_move;  // A board comes once for each move that can have been its last.
};

// Gives the supply's boards to `use`, in order and on the caller's thread. Where it may, another
// thread makes the next batch meanwhile. `use` returns false to stop.
absl::Status ForEachBatch(const Game& game, const Supply& supply, bool exhaustive,
                          const Batching& batching, const Resources& resources,
                          absl::FunctionRef<bool(const Questions&)> use);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_BOARDS_BATCHES_H_
