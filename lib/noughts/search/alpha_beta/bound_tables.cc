#include "noughts/search/alpha_beta/bound_tables.h"

#include "noughts/base/status_macros.h"

namespace noughts::internal {

absl::StatusOr<std::unique_ptr<PackedBoundTable>> PackedBoundTable::Create(uint64_t most_bytes) {
  NOUGHTS_ASSIGN_OR_RETURN(Pages pages, Pages::Reserve(kWays * sizeof(Slot) << kLeastIndexBits));
  return std::make_unique<PackedBoundTable>(std::move(pages), most_bytes);
}

bool PackedBoundTable::Grow() {
  const uint64_t bytes = slots() * sizeof(Slot);
  if (3 * bytes > most_bytes_) return false;
  const int more_bits = 5 * bytes > most_bytes_ ? 1 : 2;
  absl::StatusOr<Pages> pages = Pages::Reserve(bytes << more_bits);
  if (!pages.ok()) return false;

  const Pages old = std::exchange(pages_, *std::move(pages));
  const uint64_t old_slots = slots();
  const int low_bits = kHashBits - index_bits_;
  index_bits_ += more_bits;
  for (uint64_t i = 0; i < old_slots; ++i) {
    const uint64_t entry = old.as<Slot>()[i].load(std::memory_order_relaxed);
    if (entry == 0) continue;
    const uint64_t hash = i / kWays << low_bits | entry >> kDataBits;
    BucketOf(hash)[i % kWays].store(entry, std::memory_order_relaxed);
  }
  return true;
}

absl::StatusOr<std::unique_ptr<WideBoundTable>> WideBoundTable::Create(uint64_t most_bytes) {
  using Table = LockedTable<Key, KnownBounds>;
  auto wide = std::make_unique<WideBoundTable>();
  NOUGHTS_ASSIGN_OR_RETURN(wide->table_, Table::Create(most_bytes));
  return wide;
}

}  // namespace noughts::internal
