#ifndef NOUGHTS_VERIFY_RUNNERS_VERIFY_REFEREE_H_
#define NOUGHTS_VERIFY_RUNNERS_VERIFY_REFEREE_H_

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/verify/diagnose/verdict.h"
#include "noughts/verify/runners/adapter.h"

namespace noughts::internal {

// Holds a class to classic::TicTacToe: from each position, every legal move and every kind of
// illegal one. Beyond 12 cells, the positions are those of some random games.
absl::StatusOr<Verdict> VerifyReferee(Adapter& adapter, const VerifyOptions& options,
                                      const Resources& resources);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_VERIFY_REFEREE_H_
