#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "noughts/search/threats/win_graph.h"

namespace noughts::internal {

struct WinText {
  std::string text;
  std::vector<uint64_t> cited;
};

// The part of a proof for a node that these answers solve. A step that recurs is written once.
WinText TextOf(const WinKey& key, std::span<const WinAnswer> answers);

}  // namespace noughts::internal
