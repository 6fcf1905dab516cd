#include "noughts/rules/stored_rules.h"

#include <algorithm>

#include "noughts/rules/board_spec.h"
#include "noughts/rules/flags.h"

namespace noughts::internal {

namespace {

// Version 2 has a word for each of so many flags. Version 3 adds one with a bit for each other.
constexpr size_t kFlagsOfVersion2 = 4;

}  // namespace

uint64_t AppendRules(const Rules& rules, std::vector<uint64_t>& words, bool needs_newest) {
  for (const int number : {rules.rows, rules.cols, rules.k.value_or(0), int{rules.misere},
                           rules.layers, int{rules.gravity}, int{rules.wrap}, int{rules.exact}})
    words.push_back(number);
  uint64_t later_flags = 0;
  for (size_t i = kFlagsOfVersion2; i < kRuleFlags.size(); ++i)
    later_flags |= uint64_t{rules.*kRuleFlags[i].member} << (i - kFlagsOfVersion2);
  const bool newest = needs_newest || later_flags != 0;
  if (newest) words.push_back(later_flags);
  const auto append = [&](const auto& items) {
    words.push_back(items.size());
    words.insert(words.end(), items.begin(), items.end());
  };
  append(rules.shape.value_or(""));
  words.push_back(rules.lines ? rules.lines->size() : 0);
  if (rules.lines) std::ranges::for_each(*rules.lines, append);
  return newest ? 3 : 2;
}

Rules ReadStoredRules(uint64_t version, WordReader& reader) {
  Rules rules;
  rules.rows = reader.NextInt(kMaxSide);
  rules.cols = reader.NextInt(kMaxSide);
  if (const int k = reader.NextInt(kMaxSide); k > 0 || version == 1) rules.k = k;
  rules.misere = reader.Next(1) != 0;
  if (version == 1) return rules;
  rules.layers = reader.NextInt(kMaxSide);
  for (bool* flag : {&rules.gravity, &rules.wrap, &rules.exact}) *flag = reader.Next(1) != 0;
  const uint64_t later_flags =
      version < 3 ? 0 : reader.Next((1U << (kRuleFlags.size() - kFlagsOfVersion2)) - 1);
  for (size_t i = kFlagsOfVersion2; i < kRuleFlags.size(); ++i)
    rules.*kRuleFlags[i].member = (later_flags >> (i - kFlagsOfVersion2) & 1) != 0;
  if (const uint64_t length = reader.NextCount(); length > 0) {
    for (char& letter : rules.shape.emplace(length, ' '))
      letter = static_cast<char>(reader.Next(INT8_MAX));
  }
  if (const uint64_t sets = reader.NextCount(); sets > 0) {
    for (std::vector<int>& set : rules.lines.emplace(sets)) {
      set.resize(reader.Next(kMaxCells));
      for (int& number : set) number = reader.NextInt(kMaxCells);
    }
  }
  return rules;
}

}  // namespace noughts::internal
