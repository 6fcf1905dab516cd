#include "noughts/sweep/cluster.h"

#include <array>

#include "absl/strings/str_cat.h"

namespace noughts::internal {

absl::Status Cluster::Agree(const absl::Status& status) {
  if (size() == 1) return status;
  const auto first = static_cast<int>(Least(status.ok() ? size() : rank()));
  if (first == size()) return absl::OkStatus();
  std::string text = static_cast<char>(status.code()) + std::string(status.message());
  Broadcast(text, first);
  return {static_cast<absl::StatusCode>(text.front()),
          absl::StrCat(first == 0 ? "" : absl::StrCat("rank ", first, ": "), text.substr(1))};
}

LayerCount SumOverRanks(const LayerCount& own, Cluster& cluster) {
  std::array sums = {own.lineless.positions, own.lineless.classes, own.ended.positions,
                     own.ended.classes};
  cluster.Sum(sums);
  return {{sums[0], sums[1]}, {sums[2], sums[3]}};
}

}  // namespace noughts::internal
