// The memory of the user's code, kept so that it can be put back before each call: its global and
// static variables, and a heap of its own.
#ifndef NOUGHTS_VERIFY_RUNNERS_ADAPTERS_NATIVE_DRIVER_MEMORY_H_
#define NOUGHTS_VERIFY_RUNNERS_ADAPTERS_NATIVE_DRIVER_MEMORY_H_

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

namespace noughts::driver {

// All of its state is at its own start, so a copy of the used part is a copy of the heap.
class Heap {
 public:
  static Heap* Create() {
    for (size_t bytes = size_t{16} << 30; bytes > 0; bytes /= 2) {
      void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
      if (memory == MAP_FAILED) continue;
      auto* heap = static_cast<Heap*>(memory);
      heap->size_ = bytes;
      heap->used_ = sizeof(Heap);
      return heap;
    }
    return nullptr;
  }

  size_t used() const { return used_; }
  char* start() { return reinterpret_cast<char*>(this); }

  bool Holds(const void* block) const {
    return reinterpret_cast<uintptr_t>(block) - reinterpret_cast<uintptr_t>(this) < size_;
  }

  static size_t SizeOf(void* block) {
    return (size_t{1} << HeaderOf(block)->order) - sizeof(Header);
  }

  void* Allocate(size_t bytes) {
    if (bytes > size_ / 4) return nullptr;
    const int order = 64 - __builtin_clzll(bytes + sizeof(Header));
    Header* header = free_[order];
    if (header != nullptr) {
      free_[order] = header->next;
    } else {
      if (used_ + (size_t{1} << order) > size_) return nullptr;
      header = reinterpret_cast<Header*>(start() + used_);
      used_ += size_t{1} << order;
    }
    header->order = order;
    return header + 1;
  }

  void Free(void* block) {
    Header* header = HeaderOf(block);
    header->next = free_.at(header->order);
    free_[header->order] = header;
  }

 private:
  struct alignas(16) Header {
    size_t order;  // The block has 2^order bytes, with this.
    Header* next;
  };

  static Header* HeaderOf(void* block) { return static_cast<Header*>(block) - 1; }

  size_t size_;
  size_t used_;
  alignas(16) std::array<Header*, 40> free_;
};

// A copy of some memory. Of a large region, only the pages that have ever been written to are put
// back; the others stay write-protected, so that the first write shows.
class SavedRegion {
 public:
  SavedRegion(char* start, size_t size) : start_(start), copy_(start, start + size) {
    constexpr size_t kSmallPages = 8;
    if (size > kSmallPages * page_) {
      first_ = page_ - reinterpret_cast<uintptr_t>(start) % page_;
      end_ = size - (size - first_) % page_;
      written_.reserve(size / page_);
      mprotect(start + first_, end_ - first_, PROT_READ);
    }
  }

  // For a fault's handler. Whether the address is in a protected page, which it then opens.
  bool Open(const void* address) {
    const size_t offset =
        reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(start_);
    if (offset < first_ || offset >= end_ || written_.size() == written_.capacity()) return false;
    written_.push_back(offset - (offset - first_) % page_);
    return mprotect(start_ + written_.back(), page_, PROT_READ | PROT_WRITE) == 0;
  }

  void Restore() const {
    if (first_ > 0) std::memcpy(start_, copy_.data(), first_);
    for (const size_t offset : written_) std::memcpy(start_ + offset, copy_.data() + offset, page_);
    std::memcpy(start_ + end_, copy_.data() + end_, copy_.size() - end_);
  }

 private:
  char* start_;
  std::vector<char> copy_;
  size_t page_ = sysconf(_SC_PAGESIZE);
  size_t first_ = 0;  // The protected part.
  size_t end_ = 0;
  std::vector<size_t> written_;
};

}  // namespace noughts::driver

#endif  // NOUGHTS_VERIFY_RUNNERS_ADAPTERS_NATIVE_DRIVER_MEMORY_H_
