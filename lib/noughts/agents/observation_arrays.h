// Ground truth and grades for a batch of observations.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/agents/grade.h"
#include "noughts/notation/observation.h"
#include "noughts/solver/solver.h"

namespace noughts::internal {

// Each has an item for each observation, and the last has one for each of its moves.
struct ArrayLabels {
  std::span<Outcome> values;
  std::span<int8_t> mover_values;   // 1, 0 or -1, for the side that is or would be next.
  std::span<int16_t> plies_to_end;  // -1 where it is not found in time. Empty if it is not wanted.
  std::span<int8_t> best_moves;     // 1 for those that keep the value.
};

// `observations` lie one after another. InvalidArgument, with its index, for one that is no
// position.
absl::Status LabelArray(const Solver& solver, const Observer& observer,
                        std::span<const int8_t> observations, const ArrayLabels& labels,
                        const Resources& resources);

// Grades the legal moves with the top score, and gives each observation the worst of their grades.
// `scores` has one for each move of each, or NaN.
absl::StatusOr<Grades> GradeArray(const Solver& solver, const Observer& observer,
                                  std::span<const int8_t> observations,
                                  std::span<const double> scores, Answers answers,
                                  const Resources& resources);

// Copies a number for each move of some positions from the observer's order to the usual one.
void ToUsualOrder(const Game& game, const Observer& observer, std::span<const double> numbers,
                  std::span<double> usual);

// As ReplyOfNumbers, for those of one position in the observer's order.
absl::StatusOr<Reply> ReplyOfScores(const Position& position, const Observer& observer,
                                    Answers answers, std::span<const double> scores);

// Any board, reachable or not.
absl::StatusOr<Board> BoardOfObservation(const Game& game, const Observer& observer,
                                         std::span<const int8_t> observation);

}  // namespace noughts::internal
