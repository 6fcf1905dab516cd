#include "noughts/base/numbers.h"

#include <cmath>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace noughts::internal {

std::string Decimal(absl::uint128 number) { return absl::StrFormat("%d", number); }

std::string Grouped(absl::uint128 number) {
  std::string digits = Decimal(number);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string Counted(absl::uint128 number, const std::string& noun) {
  return absl::StrCat(Grouped(number), " ", noun, number == 1 ? "" : "s");
}

std::string ByteSize(uint64_t bytes) {
  if (bytes < 1024) return Counted(bytes, "byte");
  constexpr std::string_view kUnits = "KMGT";
  double size = static_cast<double>(bytes) / 1024;
  size_t unit = 0;
  for (; size >= 1024 && unit + 1 < kUnits.size(); ++unit) size /= 1024;
  return absl::StrFormat("%.10g%c", std::ceil(size * 10) / 10, kUnits[unit]);
}

std::string TimeSpan(double seconds) {
  if (seconds < 10) return absl::StrFormat("%.2g s", seconds);
  const int64_t whole = std::llround(seconds);
  if (whole < 60) return absl::StrFormat("%d s", whole);
  if (whole < 3600) return absl::StrFormat("%d min %d s", whole / 60, whole % 60);
  return absl::StrFormat("%d h %d min", whole / 3600, whole / 60 % 60);
}

}  // namespace noughts::internal
