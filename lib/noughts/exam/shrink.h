#ifndef NOUGHTS_EXAM_SHRINK_H_
#define NOUGHTS_EXAM_SHRINK_H_

#include "noughts/exam/diagnosis.h"
#include "noughts/exam/glossary.h"
#include "noughts/exam/subject.h"

namespace noughts::internal {

// Takes stones off the group's example for as long as the checker goes wrong in the same way. A
// reachable board stays reachable.
void Shrink(const Game& game, Starter starter, Subject& subject, Glossary& glossary, Group& group);

// The answers to question i, for a person.
std::string AnswerText(const Subject& subject, const Replies& replies, size_t i);

}  // namespace noughts::internal

#endif  // NOUGHTS_EXAM_SHRINK_H_
