#include "noughts/base/machine.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <sstream>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/numbers.h"

namespace noughts::internal {
namespace {

// The number that opens a file. A missing file, "max" and -1 all mean that there is no limit.
std::optional<uint64_t> FirstNumber(const std::string& path) {
  std::ifstream file(path);
  int64_t number = 0;
  if (file >> number && number >= 0) return number;
  return std::nullopt;
}

// The number on the line that starts with `key`.
std::optional<uint64_t> NumberAfter(const std::string& path, const std::string& key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::string word;
    uint64_t number = 0;
    if (words >> word >> number && word == key) return number;
  }
  return std::nullopt;
}

// The folders of this process's control group and of its ancestors, whose limits all apply.
std::vector<std::string> GroupFolders(const std::string& root, const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream file(root + "/proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    const std::vector<std::string> controllers = absl::StrSplit(fields[1], ',');
    const bool unified = fields[1].empty();
    if (!unified && std::ranges::find(controllers, controller) == controllers.end()) continue;
    std::string folder = absl::StrCat(root, "/sys/fs/cgroup/", unified ? "" : controller + "/");
    folders.push_back(folder);
    for (const absl::string_view name : absl::StrSplit(fields[2], '/', absl::SkipEmpty())) {
      absl::StrAppend(&folder, name, "/");
      folders.push_back(folder);
    }
  }
  return folders;
}

std::optional<uint64_t> CoreQuota(const std::string& folder) {
  uint64_t quota = 0;
  uint64_t period = 0;
  if (std::ifstream unified(folder + "cpu.max"); !(unified >> quota >> period)) {
    quota = FirstNumber(folder + "cpu.cfs_quota_us").value_or(0);
    period = FirstNumber(folder + "cpu.cfs_period_us").value_or(0);
  }
  if (quota == 0 || period == 0) return std::nullopt;
  return (quota + period - 1) / period;
}

uint64_t Remainder(uint64_t limit, uint64_t used) { return limit - std::min(limit, used); }

// A group's usage includes cached files, which the kernel gives back on demand.
uint64_t GroupMemory(const std::string& folder, const char* limit_file, const char* usage_file,
                     const std::string& key_prefix) {
  const std::optional<uint64_t> limit = FirstNumber(folder + limit_file);
  if (!limit) return UINT64_MAX;
  uint64_t cache = 0;
  for (const char* key : {"active_file", "inactive_file"})
    cache += NumberAfter(folder + "memory.stat", key_prefix + key).value_or(0);
  return Remainder(*limit, Remainder(FirstNumber(folder + usage_file).value_or(0), cache));
}

}  // namespace

int UsableCores(const std::string& root) {
  uint64_t cores = std::max(1U, std::thread::hardware_concurrency());
#ifdef __linux__
  if (cpu_set_t set; sched_getaffinity(0, sizeof set, &set) == 0) cores = CPU_COUNT(&set);
#endif
  for (const std::string& folder : GroupFolders(root, "cpu")) {
    cores = std::min(cores, CoreQuota(folder).value_or(cores));
  }
  return static_cast<int>(cores);
}

uint64_t UsableMemory(const std::string& root) {
  const auto page = static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
  const std::optional<uint64_t> free_kb = NumberAfter(root + "/proc/meminfo", "MemAvailable:");
  uint64_t bytes = free_kb ? *free_kb * 1024 : sysconf(_SC_PHYS_PAGES) * page;
  for (const std::string& folder : GroupFolders(root, "memory")) {
    // Above memory.high, the kernel slows a group to a crawl.
    bytes =
        std::min({bytes, GroupMemory(folder, "memory.max", "memory.current", ""),
                  GroupMemory(folder, "memory.high", "memory.current", ""),
                  GroupMemory(folder, "memory.limit_in_bytes", "memory.usage_in_bytes", "total_")});
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    const uint64_t mapped = FirstNumber(root + "/proc/self/statm").value_or(0) * page;
    bytes = std::min(bytes, Remainder(limit.rlim_cur, mapped));
  }
  return bytes;
}

int ThreadLimit(const Resources& resources) {
  return resources.threads > 0 ? resources.threads : UsableCores();
}

uint64_t MemoryLimit(const Resources& resources) {
  return resources.memory_bytes > 0 ? resources.memory_bytes : UsableMemory();
}

absl::Status RequireMemory(const Resources& resources, uint64_t bytes, const std::string& job) {
  const uint64_t limit = MemoryLimit(resources);
  if (bytes <= limit) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrCat(
      job, " needs ", ByteSize(bytes), " of memory, but ",
      resources.memory_bytes > 0 ? "the limit is " : "the free memory is ", ByteSize(limit)));
}

}  // namespace noughts::internal
