#ifndef NOUGHTS_RULES_STORED_RULES_H_
#define NOUGHTS_RULES_STORED_RULES_H_

// Rules as tables and checkpoints hold them. docs/table-format.md specifies the words.

#include <cstdint>
#include <vector>

#include "noughts/base/word_reader.h"
#include "noughts/rules/rules.h"

namespace noughts::internal {

// `rules` come from a RuleSet.
void AppendRules(const Rules& rules, std::vector<uint64_t>& words);

// From a file of that version. They have yet to be checked, and so has the reader.
Rules ReadStoredRules(uint64_t version, WordReader& reader);

}  // namespace noughts::internal

#endif  // NOUGHTS_RULES_STORED_RULES_H_
