#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <thread>
#include <utility>

#include "absl/status/statusor.h"
#include "noughts/base/pages.h"
#include "noughts/search/watch.h"

namespace noughts::internal {

// A transposition table that threads share. It compares whole keys, so it never confuses two
// positions. A full bucket gives up the entry that took least work. A Key has `uint64_t Hash()`.
template <typename Key, typename Data>
class LockedTable final : public GrowingTable {
 public:
  // While it grows, the old table and the new one together stay within `most_bytes`.
  static absl::StatusOr<std::unique_ptr<LockedTable>> Create(uint64_t most_bytes) {
    constexpr size_t kFirstBuckets = 256;
    absl::StatusOr<Pages> pages = Pages::Reserve(kFirstBuckets * kBucketBytes);
    if (!pages.ok()) return pages.status();
    return std::make_unique<LockedTable>(*std::move(pages), kFirstBuckets, most_bytes);
  }

  LockedTable(Pages pages, size_t buckets, uint64_t most_bytes)
      : pages_(std::move(pages)), buckets_(buckets), most_bytes_(most_bytes) {}
  LockedTable(const LockedTable&) = delete;
  LockedTable& operator=(const LockedTable&) = delete;
  ~LockedTable() override {
    ForEachEntry([](Entry& entry, uint8_t /*work*/) { std::destroy_at(&entry); });
  }

  // No thread may be using it.
  void Clear() {
    ForEachEntry([](Entry& entry, uint8_t /*work*/) { std::destroy_at(&entry); });
    for (size_t bucket = 0; bucket < buckets_; ++bucket) heads()[bucket].work = {};
  }

  void Prefetch(uint64_t hash) const { __builtin_prefetch(&heads()[BucketOf(hash)]); }

  // Calls read(data) under the lock, if the key is there.
  template <typename Read>
  bool Find(const Key& key, uint64_t hash, Read read) const {
    const size_t bucket = BucketOf(hash);
    const Lock lock(heads()[bucket]);
    const int way = WayOf(bucket, key, hash);
    if (way < kWays) read(std::as_const(entries()[bucket * kWays + way].data));
    return way < kWays;
  }

  // Calls write(data) under the lock, on a new Data if the key is not there. `work` is the
  // logarithm of what the entry would cost to find again.
  template <typename Write>
  void Store(const Key& key, uint64_t hash, int work, Write write) {
    const size_t bucket = BucketOf(hash);
    Head& head = heads()[bucket];
    const Lock lock(head);
    int way = WayOf(bucket, key, hash);
    if (way == kWays) {
      way = std::ranges::min_element(head.work) - head.work.begin();
      Entry* entry = &entries()[bucket * kWays + way];
      if (head.work[way] != 0) std::destroy_at(entry);
      new (entry) Entry{key, {}};
      head.tags[way] = static_cast<uint16_t>(hash);
      head.work[way] = 0;
    }
    head.work[way] = std::max<int>(head.work[way], work + 1);
    write(entries()[bucket * kWays + way].data);
  }

 private:
  static constexpr int kWays = 4;

  struct Entry {
    Key key;
    Data data;
  };

  // The heads are kept apart from the entries, so that a miss reads one line of cache.
  struct Head {
    std::array<uint16_t, kWays> tags;
    std::array<uint8_t, kWays> work;  // 0 where there is no entry.
    std::atomic<uint32_t> locked;
  };

  class Lock {
   public:
    explicit Lock(Head& head) : head_(head) {
      while (head_.locked.exchange(1, std::memory_order_acquire) != 0) std::this_thread::yield();
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() { head_.locked.store(0, std::memory_order_release); }

   private:
    Head& head_;
  };

  static constexpr size_t kBucketBytes = sizeof(Head) + kWays * sizeof(Entry);

  Head* heads() const { return pages_.as<Head>(); }
  Entry* entries() const { return reinterpret_cast<Entry*>(heads() + buckets_); }
  size_t BucketOf(uint64_t hash) const { return (hash >> 32) * buckets_ >> 32; }

  int WayOf(size_t bucket, const Key& key, uint64_t hash) const {
    const Head& head = heads()[bucket];
    for (int way = 0; way < kWays; ++way) {
      if (head.tags[way] == static_cast<uint16_t>(hash) && head.work[way] != 0 &&
          entries()[bucket * kWays + way].key == key)
        return way;
    }
    return kWays;
  }

  template <typename Visit>
  void ForEachEntry(Visit visit) {
    for (size_t i = 0; i < buckets_ * kWays; ++i) {
      if (const uint8_t work = heads()[i / kWays].work[i % kWays]) visit(entries()[i], work);
    }
  }

  uint64_t capacity() const override { return buckets_ * kWays; }

  bool Grow() override {
    const uint64_t allowed = std::min<uint64_t>(most_bytes_ / kBucketBytes, UINT32_MAX);
    if (allowed < 3 * buckets_) return false;
    const size_t buckets = std::min<uint64_t>(4 * buckets_, allowed - buckets_);
    absl::StatusOr<Pages> pages = Pages::Reserve(buckets * kBucketBytes);
    if (!pages.ok()) return false;
    LockedTable larger(*std::move(pages), buckets, most_bytes_);
    ForEachEntry([&](Entry& entry, uint8_t work) {
      larger.Store(entry.key, entry.key.Hash(), work - 1,
                   [&](Data& data) { data = std::move(entry.data); });
    });
    std::swap(pages_, larger.pages_);
    std::swap(buckets_, larger.buckets_);
    return true;
  }

  Pages pages_;
  size_t buckets_;
  uint64_t most_bytes_;
};

// Mixes a word into a hash.
constexpr uint64_t MixIntoHash(uint64_t hash, uint64_t word) {
  const __uint128_t product = __uint128_t{hash ^ word ^ 0x243f6a8885a308d3} * 0x9e3779b97f4a7c15;
  return static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product);
}

template <typename Bits>
uint64_t MixStonesIntoHash(uint64_t hash, const Bits& x, const Bits& o) {
  for (int i = 0; i < Bits::kWords; ++i)
    hash = MixIntoHash(MixIntoHash(hash, x.words[i]), o.words[i]);
  return hash;
}

// The positions that threads are in, so that others can take another move first. A mistake here
// costs only time.
class BusyMarks {
 public:
  bool Has(uint64_t hash) const { return slot(hash).load(std::memory_order_relaxed) == hash; }
  void Add(uint64_t hash) { slot(hash).store(hash, std::memory_order_relaxed); }
  void Remove(uint64_t hash) {
    if (Has(hash)) slot(hash).store(0, std::memory_order_relaxed);
  }

 private:
  std::atomic<uint64_t>& slot(uint64_t hash) const { return slots_[hash >> 40 & 4095]; }

  mutable std::array<std::atomic<uint64_t>, 4096> slots_{};
};

}  // namespace noughts::internal
