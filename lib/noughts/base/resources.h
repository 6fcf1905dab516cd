#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace noughts {

// What a long job may use, and how it reports. No result depends on any of it.
struct Resources {
  // 0: the cores that this process may use.
  int threads = 0;
  // 0: the free memory that this process may use. A job that needs more is refused at the start.
  uint64_t memory_bytes = 0;
  // Called often, and only on the thread that started the job. `done` runs from 0 to 1, and is
  // negative where the end is not known. Returning false ends the job with a Cancelled status.
  std::function<bool(std::string_view task, double done)> progress = nullptr;
};

}  // namespace noughts
