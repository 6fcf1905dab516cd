#include "noughts/rules/stored_rules.h"

#include "noughts/rules/board_spec.h"

namespace noughts::internal {

void AppendRules(const Rules& rules, std::vector<uint64_t>& words) {
  for (const int number : {rules.rows, rules.cols, rules.k.value_or(0), int{rules.misere},
                           rules.layers, int{rules.gravity}, int{rules.wrap}, int{rules.exact}})
    words.push_back(number);
  const auto append = [&](const auto& items) {
    words.push_back(items.size());
    words.insert(words.end(), items.begin(), items.end());
  };
  append(rules.shape.value_or(""));
  words.push_back(rules.lines ? rules.lines->size() : 0);
  if (!rules.lines) return;
  for (const std::vector<int>& set : *rules.lines) append(set);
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
