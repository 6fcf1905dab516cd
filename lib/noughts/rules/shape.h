#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/rules/board_spec.h"

namespace noughts::internal {

// The stones of a picture such as "XX/X.", in which "/" ends a row and "//" a layer.
absl::StatusOr<std::vector<Point>> ParseShape(const std::string& picture);

// A rotation or a reflection: coordinate i of the result is coordinate axes[i], times signs[i].
struct Rotation {
  Point axes;
  Point signs;

  Point operator()(Point at) const {
    return {signs[0] * at[axes[0]], signs[1] * at[axes[1]], signs[2] * at[axes[2]]};
  }
};

// The 8 of a plane, or with several layers the 48 of space. The first changes nothing.
std::vector<Rotation> TurnsOf(BoardSpec spec);

}  // namespace noughts::internal
