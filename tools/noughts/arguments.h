#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace noughts::cli {

// What the user typed for each option of a subcommand, by the option's name.
class Arguments {
 public:
  void Set(const std::string& name, std::vector<std::string> values) {
    values_[name] = std::move(values);
  }

  bool Has(const std::string& name) const { return values_.contains(name); }
  std::vector<std::string> All(const std::string& name) const;

  // Where an option is repeated, these take the last.
  std::optional<std::string> Text(const std::string& name) const;
  absl::StatusOr<std::optional<uint64_t>> Number(const std::string& name, uint64_t least,
                                                 uint64_t most) const;
  absl::StatusOr<std::optional<int>> SmallNumber(const std::string& name, int least,
                                                 int most) const;

  // "4..8", or one number for both ends.
  absl::StatusOr<std::optional<std::pair<int, int>>> Range(const std::string& name, int least,
                                                           int most) const;

  absl::StatusOr<std::optional<double>> Seconds(const std::string& name) const;

  // The number of the choice that was given, or 0.
  template <typename Enum>
  absl::StatusOr<Enum> Choice(const std::string& name,
                              const std::vector<std::string>& choices) const {
    const absl::StatusOr<size_t> index =
        IndexIn(choices, name, Text(name).value_or(choices.front()));
    if (!index.ok()) return index.status();
    return static_cast<Enum>(*index);
  }

  // Ignores letter case, and reads '-' and '_' as spaces.
  static absl::StatusOr<size_t> IndexIn(const std::vector<std::string>& choices,
                                        const std::string& name, const std::string& text);

  // "--size '3y3': REASON".
  static absl::Status Refuse(const std::string& name, const std::string& text,
                             const std::string& reason);

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace noughts::cli
