#include "noughts/foreign/runners/child.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace noughts::internal {
namespace {

// More than there can be threads.
std::array<std::atomic<pid_t>, 8192> running_groups;
std::atomic<bool> ending_all = false;

// Once a signal handler is ending the process, a thread must neither start its child again nor take
// the child's death for a crash.
void WaitIfEndingAll() {
  while (ending_all) pause();
}

void ReplaceGroup(pid_t old_value, pid_t new_value) {
  for (std::atomic<pid_t>& slot : running_groups) {
    if (pid_t expected = old_value; slot.compare_exchange_strong(expected, new_value)) return;
  }
}

struct Pipe {
  Pipe() {
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
    // Out of the way of the descriptors that the child is given.
    for (int& end : ends) {
      const int high = fcntl(end, F_DUPFD_CLOEXEC, 10);
      close(end);
      end = high;
    }
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (int& end : ends) Child::Close(end);
  }

  bool open() const { return ends[0] >= 0 && ends[1] >= 0; }

  int TakeEnd(int end) {
    fcntl(ends[end], F_SETFL, O_NONBLOCK);
    return std::exchange(ends[end], -1);
  }

  std::array<int, 2> ends = {-1, -1};
};

std::vector<char*> PointersTo(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Child>> Child::Start(const Launch& launch) {
  const auto refuse = [&](int error) {
    return absl::NotFoundError(
        absl::StrCat("cannot start ", launch.arguments[0], ": ", std::strerror(error)));
  };
  const Confinement* confinement = launch.confinement.get();
  std::vector<std::string> arguments = confinement != nullptr ? confinement->wrapper() : Names();
  arguments.insert(arguments.end(), launch.arguments.begin(), launch.arguments.end());
  std::vector<std::string> environment = launch.environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const absl::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    const auto same = [&](const std::string& ours) { return absl::StartsWith(ours, name); };
    if (std::ranges::none_of(launch.environment, same)) environment.emplace_back(*entry);
  }
  const std::vector<char*> argv = PointersTo(arguments);
  const std::vector<char*> envp = PointersTo(environment);
  Pipe input;
  Pipe output;
  Pipe log;
  Pipe failure;
  if (!input.open() || !output.open() || !log.open() || !failure.open()) return refuse(errno);

  // fork() would make us fault on every page of our buffers after each start, and posix_spawn()
  // cannot ask for a signal on our death. The child makes only system calls.
  // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork)
  const pid_t pid = vfork();  // NOLINT(bugprone-unsafe-functions)
  if (pid < 0) return refuse(errno);
  if (pid == 0) {
    // First, as the descriptors below may take the number of Landlock's.
    const bool entered = confinement == nullptr || confinement->Enter();
    setpgid(0, 0);
    // It shares our memory, and lists itself: by the time that we run again, it may have children
    // of its own and we a signal. Either KillAllChildren() sees the entry, or this sees its flag.
    ReplaceGroup(0, getpid());
    if (ending_all) _exit(1);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPIPE, SIG_DFL);
    // Looking for the board at fault crashes it many times.
    const rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    dup2(launch.side_channel ? open("/dev/null", O_RDONLY | O_CLOEXEC) : input.ends[0],
         STDIN_FILENO);
    dup2(launch.side_channel ? log.ends[1] : output.ends[1], STDOUT_FILENO);
    dup2(log.ends[1], STDERR_FILENO);
    if (launch.side_channel) {
      dup2(input.ends[0], 3);
      dup2(output.ends[1], 4);
    }
    if (entered && (launch.folder.empty() || chdir(launch.folder.c_str()) == 0))
      execvpe(argv[0], argv.data(), envp.data());
    const int error = errno;
    _exit(write(failure.ends[1], &error, sizeof error) > 0 ? 127 : 126);
  }

  // NOLINTEND(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork)

  std::unique_ptr<Child> child(new Child);
  child->pid_ = pid;
  WaitIfEndingAll();
  Close(failure.ends[1]);
  if (int error = 0; read(failure.ends[0], &error, sizeof error) > 0) return refuse(error);
  fcntl(input.ends[1], F_SETPIPE_SZ, 1 << 18);
  child->input = input.TakeEnd(1);
  child->output = output.TakeEnd(0);
  child->log = log.TakeEnd(0);
  return child;
}

Child::~Child() {
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  ReplaceGroup(pid_, 0);
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
  for (int* descriptor : {&input, &output, &log}) Close(*descriptor);
}

void Child::Close(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

std::optional<std::string> Child::Ending() const {
  // It is left unreaped, so that its group's number cannot be reused before the kill.
  siginfo_t info{};
  if (waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
    return std::nullopt;
  WaitIfEndingAll();
  if (info.si_code != CLD_EXITED) return strsignal(info.si_status);
  return info.si_status == 0 ? "" : absl::StrCat("exit code ", info.si_status);
}

ToolOutput RunTool(const std::vector<std::string>& arguments, const std::string& folder) {
  constexpr auto kLongest = std::chrono::minutes(3);
  const auto started =
      Child::Start({.arguments = arguments, .environment = {"LC_ALL=C"}, .folder = folder});
  if (!started.ok()) return {false, "", std::string(started.status().message()), false};
  Child& child = **started;
  Child::Close(child.input);
  ToolOutput output = {false, "", ""};
  std::vector<char> buffer(1 << 16);
  const auto deadline = std::chrono::steady_clock::now() + kLongest;
  while (child.output >= 0 || child.log >= 0 || !child.Ending()) {
    if (std::chrono::steady_clock::now() > deadline)
      return {false, "", arguments[0] + " does not finish"};
    std::array<pollfd, 2> pipes = {{{child.output, POLLIN, 0}, {child.log, POLLIN, 0}}};
    poll(pipes.data(), pipes.size(), child.output < 0 ? 1 : 100);
    for (size_t i = 0; i < pipes.size(); ++i) {
      const ssize_t count =
          pipes[i].revents != 0 ? read(pipes[i].fd, buffer.data(), buffer.size()) : -1;
      if (count == 0) Child::Close(i == 0 ? child.output : child.log);
      if (count > 0) (i == 0 ? output.out : output.log).append(buffer.data(), count);
    }
  }
  output.ok = child.Ending() == "";
  return output;
}

void KillAllChildren() {
  ending_all = true;
  for (const std::atomic<pid_t>& slot : running_groups) {
    if (const pid_t group = slot.load(); group != 0) kill(-group, SIGKILL);
  }
}

}  // namespace noughts::internal
