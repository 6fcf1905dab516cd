#pragma once

// Rules as tables and checkpoints hold them. docs/table-format.md specifies the words.

#include <cstdint>
#include <vector>

#include "noughts/base/word_reader.h"
#include "noughts/rules/rules.h"

namespace noughts::internal {

// The newest version of either file.
inline constexpr uint64_t kStoredVersion = 3;

// `rules` come from a RuleSet. It gives the version that the file must have: 3 only for rules that
// version 2 cannot hold, or if the rest of the file `needs_newest`.
uint64_t AppendRules(const Rules& rules, std::vector<uint64_t>& words, bool needs_newest = false);

// From a file of that version. They have yet to be checked, and so has the reader.
Rules ReadStoredRules(uint64_t version, WordReader& reader);

}  // namespace noughts::internal
