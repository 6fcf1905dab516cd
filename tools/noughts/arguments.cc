#include "tools/noughts/arguments.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"

namespace noughts::cli {

std::vector<std::string> Arguments::All(const std::string& name) const {
  return Has(name) ? values_.at(name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::Text(const std::string& name) const {
  if (!Has(name)) return std::nullopt;
  return values_.at(name).back();
}

absl::StatusOr<std::optional<uint64_t>> Arguments::Number(const std::string& name, uint64_t least,
                                                          uint64_t most) const {
  const std::optional<std::string> text = Text(name);
  if (!text) return std::nullopt;
  if (uint64_t number = 0; absl::SimpleAtoi(*text, &number) && number >= least && number <= most)
    return number;
  return Refuse(
      name, *text,
      absl::StrCat("expected a whole number from ", least, " to ", internal::Grouped(most)));
}

absl::StatusOr<std::optional<int>> Arguments::SmallNumber(const std::string& name, int least,
                                                          int most) const {
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<uint64_t> number, Number(name, least, most));
  return std::optional<int>(number);
}

absl::StatusOr<std::optional<std::pair<int, int>>> Arguments::Range(const std::string& name,
                                                                    int least, int most) const {
  const std::optional<std::string> text = Text(name);
  if (!text) return std::nullopt;
  const std::vector<std::string> ends = absl::StrSplit(*text, absl::MaxSplits("..", 1));
  std::pair<int, int> range;
  if (absl::SimpleAtoi(ends.front(), &range.first) &&
      absl::SimpleAtoi(ends.back(), &range.second) && least <= range.first &&
      range.first <= range.second && range.second <= most)
    return range;
  return Refuse(name, *text,
                absl::StrCat("expected a whole number from ", least, " to ", most,
                             ", or a range of them such as ", least, "..", most));
}

absl::StatusOr<std::optional<double>> Arguments::Seconds(const std::string& name) const {
  const std::optional<std::string> text = Text(name);
  if (!text) return std::nullopt;
  double seconds = 0;
  if (absl::SimpleAtod(*text, &seconds) && seconds > 0) return seconds;
  return Refuse(name, *text, "expected a number of seconds above 0");
}

absl::StatusOr<size_t> Arguments::IndexIn(const std::vector<std::string>& choices,
                                          const std::string& name, const std::string& text) {
  const auto folded = [](const std::string& word) {
    return absl::StrReplaceAll(absl::AsciiStrToLower(word), {{"-", " "}, {"_", " "}});
  };
  for (size_t i = 0; i < choices.size(); ++i) {
    if (folded(choices[i]) == folded(text)) return i;
  }
  return Refuse(name, text, "expected one of: " + absl::StrJoin(choices, ", "));
}

absl::Status Arguments::Refuse(const std::string& name, const std::string& text,
                               const std::string& reason) {
  return absl::InvalidArgumentError(absl::StrCat(name, " '", text, "': ", reason));
}

}  // namespace noughts::cli
