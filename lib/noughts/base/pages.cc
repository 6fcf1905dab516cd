#include "noughts/base/pages.h"

#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"

namespace noughts::internal {

absl::StatusOr<Pages> Pages::Reserve(size_t bytes) {
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the system refused to provide ", ByteSize(bytes), " of memory"));
  }
#ifdef MADV_HUGEPAGE
  constexpr size_t kWorthHugePages = size_t{4} << 20;
  if (bytes >= kWorthHugePages) madvise(start, bytes, MADV_HUGEPAGE);
#endif
  return Pages(start, bytes);
}

void ReturnFreedMemory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void Pages::Unmap::operator()(void* start) const { munmap(start, bytes); }

}  // namespace noughts::internal
