#include "bench/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <filesystem>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "bench/suite.h"
#include "noughts/base/clock.h"

namespace noughts::bench {
namespace {

constexpr const char* kSelf = "/proc/self/exe";

bool RunToEnd(char** command, int output, rusage& used) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  pid_t child = 0;
  int status = posix_spawnp(&child, command[0], &actions, nullptr, command, environ);
  posix_spawn_file_actions_destroy(&actions);
  return status == 0 && wait4(child, &status, 0, &used) == child && status == 0;
}

double Seconds(timeval time) {
  return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
}

}  // namespace

Usage Measure(const std::vector<std::string>& command) {
  std::vector<std::string> words = {kSelf, "--measure"};
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  std::array<int, 2> ends{};
  rusage ignored{};
  Usage usage;
  Require(pipe(ends.data()) == 0 && RunToEnd(pointers.data(), ends[1], ignored) &&
              read(ends[0], &usage, sizeof usage) == sizeof usage,
          "this failed: " + absl::StrJoin(command, " "));
  for (const int end : ends) close(end);
  return usage;
}

int MeasureMain(char** command) {
  const auto start = std::chrono::steady_clock::now();
  rusage used{};
  if (!RunToEnd(command, open("/dev/null", O_WRONLY), used)) return 1;
  const Usage usage = {internal::SecondsSince(start),
                       Seconds(used.ru_utime) + Seconds(used.ru_stime),
                       static_cast<double>(used.ru_maxrss) / 1024};
  return write(STDOUT_FILENO, &usage, sizeof usage) == sizeof usage ? 0 : 1;
}

std::string ScratchFile(const std::string& name) {
  static const std::filesystem::path folder = [] {
    std::string path = std::filesystem::temp_directory_path() / "noughts-bench-XXXXXX";
    Require(mkdtemp(path.data()) != nullptr, "making " + path);
    return path;
  }();
  [[maybe_unused]] static const int registered =
      std::atexit([] { std::filesystem::remove_all(folder); });
  return folder / name;
}

std::vector<std::string> Noughts(const std::string& words) {
  std::vector<std::string> command = {NoughtsPath()};
  for (const absl::string_view word : absl::StrSplit(words, ' '))
    command.push_back(word[0] == '@' ? ScratchFile(std::string(word.substr(1)))
                                     : std::string(word));
  return command;
}

std::string NoughtsPath() {
  return std::filesystem::read_symlink(kSelf).replace_filename("noughts");
}

}  // namespace noughts::bench
