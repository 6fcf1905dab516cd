#ifndef NOUGHTS_TARGETS_REFEREE_EXAM_H_
#define NOUGHTS_TARGETS_REFEREE_EXAM_H_

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/exam/exam.h"
#include "noughts/targets/script.h"

namespace noughts::internal {

// Holds a class to classic::TicTacToe: from each position, every legal move and every kind of
// illegal one. Beyond 12 cells, the positions are those of some random games.
absl::StatusOr<Exam> ExamineReferee(Script& script, const VerifyOptions& options,
                                    const Resources& resources);

}  // namespace noughts::internal

#endif  // NOUGHTS_TARGETS_REFEREE_EXAM_H_
