#pragma once

// The two transposition tables of the alpha-beta search. They have one interface.

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

#include "absl/status/statusor.h"
#include "noughts/base/pages.h"
#include "noughts/search/locked_table.h"

namespace noughts::internal {

// What is known of a position's score. The default is nothing.
struct KnownBounds {
  int8_t least = -INT8_MAX;
  int8_t most = INT8_MAX;

  KnownBounds With(KnownBounds newer) const {
    return {std::max(least, newer.least), std::min(most, newer.most)};
  }
};

// For keys of 56 bits and scores within 63. An entry is one word, so threads need
// no lock. The hash is a bijection, and its bucket and its entry hold all of it between them.
class PackedBoundTable final : public GrowingTable {
 public:
  static absl::StatusOr<std::unique_ptr<PackedBoundTable>> Create(uint64_t most_bytes);

  PackedBoundTable(Pages pages, uint64_t most_bytes)
      : pages_(std::move(pages)), most_bytes_(most_bytes) {}

  static uint64_t Hash(uint64_t key) { return (key ^ key >> 29) * 0x9e3779b97f4a7c15 << 8 >> 8; }

  void Prefetch(uint64_t hash) const { __builtin_prefetch(BucketOf(hash)); }

  [[gnu::always_inline]] KnownBounds Find(uint64_t /*key*/, uint64_t hash) const {
    const Slot* bucket = BucketOf(hash);
    uint64_t found = 0;
    for (int way = 0; way < kWays; ++way) {
      const uint64_t entry = bucket[way].load(std::memory_order_relaxed);
      found = Matches(entry, hash) ? entry : found;
    }
    return Unpack(found);
  }

  void Store(uint64_t /*key*/, uint64_t hash, int work, KnownBounds bounds) {
    Slot* bucket = BucketOf(hash);
    int cheapest = 0;
    int least_work = kMostWork + 1;
    for (int way = 0; way < kWays; ++way) {
      const uint64_t entry = bucket[way].load(std::memory_order_relaxed);
      const int old_work = entry & kMostWork;
      if (Matches(entry, hash)) {
        bucket[way].store(Pack(hash, std::max(work, old_work - 1), Unpack(entry).With(bounds)),
                          std::memory_order_relaxed);
        return;
      }
      if (old_work < least_work) cheapest = way;
      least_work = std::min(least_work, old_work);
    }
    bucket[cheapest].store(Pack(hash, work, bounds), std::memory_order_relaxed);
  }

 private:
  using Slot = std::atomic<uint64_t>;

  // From the top: the hash's low 42 bits, 7 bits for each bound, and 8 for the work.
  // An empty slot reads as no knowledge.
  static constexpr int kHashBits = 56;
  static constexpr int kDataBits = 22;
  static constexpr int kLeastIndexBits = kHashBits - (64 - kDataBits);
  static constexpr int kMostScore = 63;
  static constexpr int kMostWork = 255;
  static constexpr int kWays = 4;

  static bool Matches(uint64_t entry, uint64_t hash) {
    return (entry ^ hash << kDataBits) >> kDataBits == 0;
  }
  static uint64_t Pack(uint64_t hash, int work, KnownBounds bounds) {
    const uint64_t least = kMostScore + std::max<int>(bounds.least, -kMostScore);
    const uint64_t most = kMostScore - std::min<int>(bounds.most, kMostScore);
    return hash << kDataBits | least << 15 | most << 8 | (work + 1);
  }
  static KnownBounds Unpack(uint64_t entry) {
    return {static_cast<int8_t>((entry >> 15 & 127) - kMostScore),
            static_cast<int8_t>(kMostScore - (entry >> 8 & 127))};
  }

  Slot* BucketOf(uint64_t hash) const {
    return pages_.as<Slot>() + (hash >> (kHashBits - index_bits_)) * kWays;
  }
  uint64_t slots() const { return uint64_t{kWays} << index_bits_; }
  // Most entries are soon of no use, and a small table stays in the cache.
  uint64_t capacity() const override { return 6 * slots(); }
  bool Grow() override;

  Pages pages_;
  uint64_t most_bytes_;
  int index_bits_ = kLeastIndexBits;
};

// For keys of 128 bits.
class WideBoundTable {
 public:
  static absl::StatusOr<std::unique_ptr<WideBoundTable>> Create(uint64_t most_bytes);

  static uint64_t Hash(__uint128_t key) { return MixIntoHash(MixIntoHash(0, key), key >> 64); }

  void Prefetch(uint64_t hash) const { table_->Prefetch(hash); }

  KnownBounds Find(__uint128_t key, uint64_t hash) const {
    KnownBounds found;
    table_->Find(KeyOf(key), hash, [&](KnownBounds bounds) { found = bounds; });
    return found;
  }

  void Store(__uint128_t key, uint64_t hash, int work, KnownBounds bounds) {
    table_->Store(KeyOf(key), hash, work, [&](KnownBounds& old) { old = old.With(bounds); });
  }

  explicit operator GrowingTable&() { return *table_; }

 private:
  // Two words need less alignment than one of 128 bits.
  struct Key {
    uint64_t low;
    uint64_t high;

    uint64_t Hash() const { return WideBoundTable::Hash(__uint128_t{high} << 64 | low); }
    friend bool operator==(Key, Key) = default;
  };

  static Key KeyOf(__uint128_t key) {
    return {static_cast<uint64_t>(key), static_cast<uint64_t>(key >> 64)};
  }

  std::unique_ptr<LockedTable<Key, KnownBounds>> table_;
};

}  // namespace noughts::internal
