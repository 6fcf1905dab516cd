#pragma once

#include <cstddef>
#include <memory>

#include "absl/status/statusor.h"

namespace noughts::internal {

// Zeroed, page-aligned memory that costs nothing until it is touched. Large amounts come in huge
// pages, which spares most page faults and TLB misses.
class Pages {
 public:
  static absl::StatusOr<Pages> Reserve(size_t bytes);

  template <typename T>
  T* as() const {
    return static_cast<T*>(start_.get());
  }

 private:
  struct Unmap {
    size_t bytes;
    void operator()(void* start) const;
  };

  Pages(void* start, size_t bytes) : start_(start, Unmap{bytes}) {}

  std::unique_ptr<void, Unmap> start_;
};

// Gives the system back what the allocator has kept of freed memory, which counts against a limit.
void ReturnFreedMemory();

}  // namespace noughts::internal
