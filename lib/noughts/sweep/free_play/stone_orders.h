#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/statusor.h"
#include "noughts/base/pages.h"
#include "noughts/engine/game.h"

namespace noughts::internal {

// For each set of one player's stones, the orders of them in which no line comes before the last.
// Under the exact rule a stone can undo a line, so some sets have few such orders, or none. Without
// gravity the two players' orders are independent.
class StoneOrders {
 public:
  // For a game without gravity, of at most 30 cells.
  static absl::StatusOr<StoneOrders> Create(const Game& game);

  // The memory for one, with that of CountLinelessPaths.
  static uint64_t Bytes(unsigned cells) { return 2 * sizeof(uint64_t) << cells; }

  bool HasLine(uint32_t set) const { return (entries()[set] & kLine) != 0; }
  // 0 for more stones than a player can have.
  uint64_t Orders(uint32_t set) const { return entries()[set] & ~kLine; }

  // The sets of a player's size that have no line, and that no game reaches.
  std::vector<uint32_t> UnreachableSets() const;

  // For each ply, the sequences of moves that come to a position without a line.
  absl::StatusOr<std::vector<absl::uint128>> CountLinelessPaths() const;

 private:
  static constexpr uint64_t kLine = uint64_t{1} << 63;

  StoneOrders(int cells, Pages pages) : cells_(cells), pages_(std::move(pages)) {}

  uint64_t* entries() const { return pages_.as<uint64_t>(); }
  uint64_t LinelessOrders(uint32_t set) const { return HasLine(set) ? 0 : entries()[set]; }
  uint32_t all() const { return (1U << cells_) - 1; }
  int most_stones() const { return (cells_ + 1) / 2; }

  int cells_;
  Pages pages_;
};

}  // namespace noughts::internal
