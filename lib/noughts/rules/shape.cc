#include "noughts/rules/shape.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace noughts::internal {

absl::StatusOr<std::vector<Point>> ParseShape(const std::string& picture) {
  const auto refuse = [](const auto&... reason) {
    return absl::InvalidArgumentError(
        absl::StrCat("the shape ", reason..., "; draw it with X, . and /, as in XX/X."));
  };
  if (picture.size() > size_t{3} * kMaxCells) return refuse("is larger than any board");
  std::vector<Point> stones;
  Point at{};
  for (const absl::string_view layer : absl::StrSplit(picture, "//")) {
    at[1] = 0;
    for (const absl::string_view row : absl::StrSplit(layer, '/')) {
      for (at[2] = 0; at[2] < std::ssize(row); ++at[2]) {
        if (absl::StrContains("Xx#", row[at[2]])) {
          stones.push_back(at);
        } else if (!absl::StrContains("._", row[at[2]])) {
          return refuse("has neither a stone nor a gap at character ",
                        &row[at[2]] - picture.data() + 1);
        }
      }
      ++at[1];
    }
    ++at[0];
  }
  if (stones.empty()) return refuse("is empty");
  return stones;
}

std::vector<Rotation> TurnsOf(BoardSpec spec) {
  const bool flat = spec.layers == 1;
  std::vector<Rotation> turns;
  Point axes = {0, 1, 2};
  do {
    for (int flips = 0; flips < (flat ? 4 : 8); ++flips) {
      const auto sign = [&](int bit) { return (flips >> bit & 1) != 0 ? -1 : 1; };
      turns.push_back({axes, {sign(2), sign(1), sign(0)}});
    }
  } while (std::next_permutation(axes.begin() + (flat ? 1 : 0), axes.end()));
  return turns;
}

}  // namespace noughts::internal
