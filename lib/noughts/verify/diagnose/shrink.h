#ifndef NOUGHTS_VERIFY_DIAGNOSE_SHRINK_H_
#define NOUGHTS_VERIFY_DIAGNOSE_SHRINK_H_

#include "noughts/verify/diagnose/answer_map.h"
#include "noughts/verify/diagnose/checker_under_test.h"
#include "noughts/verify/diagnose/diagnosis.h"

namespace noughts::internal {

// Takes stones off the group's example for as long as the checker goes wrong in the same way. A
// reachable board stays reachable.
void Shrink(const Game& game, Starter starter, CheckerUnderTest& checker, AnswerMap& answer_map,
            Group& group);

// The answers to question i, for a person.
std::string AnswerText(const CheckerUnderTest& checker, const Replies& replies, size_t i);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_DIAGNOSE_SHRINK_H_
