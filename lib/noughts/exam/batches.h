#ifndef NOUGHTS_EXAM_BATCHES_H_
#define NOUGHTS_EXAM_BATCHES_H_

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "noughts/base/resources.h"
#include "noughts/exam/subject.h"
#include "noughts/verify/supply.h"

namespace noughts::internal {

// Gives the supply's boards to `use`, in order and on the caller's thread, in batches that suit the
// manner. Where it may, another thread makes the next batch meanwhile. `use` returns false to stop.
absl::Status ForEachBatch(const Game& game, const Supply& supply, bool exhaustive,
                          const Manner& manner, const Resources& resources,
                          absl::FunctionRef<bool(const Questions&)> use);

}  // namespace noughts::internal

#endif  // NOUGHTS_EXAM_BATCHES_H_
