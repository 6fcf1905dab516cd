#include "tools/noughts/console.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/clock.h"
#include "noughts/base/instruction_set.h"
#include "noughts/base/numbers.h"
#include "noughts/document/render.h"

namespace noughts::cli {
namespace {

std::string_view Environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool IsTerminal(int descriptor) { return isatty(descriptor) == 1 && Environment("TERM") != "dumb"; }

// Waits up to `milliseconds` for standard output to take more. False if its reader has gone.
bool AwaitOutput(int milliseconds) {
  pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT, .revents = 0};
  poll(&output, 1, milliseconds);
  return (output.revents & POLLERR) == 0;
}

}  // namespace

Console::Console(internal::Cluster& cluster, bool relayed)
    : cluster_(cluster),
      relayed_(relayed),
      from_terminal_(isatty(STDIN_FILENO) == 1),
      to_terminal_(IsTerminal(STDOUT_FILENO)),
      colour_(!relayed && to_terminal_ && Environment("NO_COLOR").empty()),
      bar_(cluster.rank() == 0 && IsTerminal(STDERR_FILENO)) {
  // The next file to be opened would take the place of a closed stream. This one fails as that
  // does.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  // A closed pipe and a file at its size limit then come back from write() as errors.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool Console::Write(std::string_view text) {
  constexpr size_t kBufferBytes = 1 << 16;
  if (cluster_.rank() == 0) buffer_ += text;
  return buffer_.size() < kBufferBytes ? !stopped() : Flush();
}

bool Console::Flush() {
  if (!buffer_.empty()) {
    // Rows and a bar would overwrite each other, also where the rows go through a pipe.
    bar_.Clear();
    if (lseek(STDOUT_FILENO, 0, SEEK_CUR) < 0 || to_terminal_) bar_ = ProgressBar(false);
  }
  for (std::string_view rest = buffer_; !rest.empty() && !stopped();) {
    if (const ssize_t written = write(STDOUT_FILENO, rest.data(), rest.size()); written >= 0) {
      rest.remove_prefix(written);
    } else if (errno == EAGAIN) {
      AwaitOutput(-1);
    } else if (errno != EINTR) {
      write_error_ = errno;
    }
  }
  buffer_.clear();
  return !stopped();
}

void Console::Show(const internal::Document& document, internal::Format format) {
  Write(internal::Render(document, format, colour_));
  Flush();
}

std::optional<std::string> Console::Ask(std::string_view question) {
  constexpr size_t kLongestAnswer = 1000;  // The rest of a longer line is dropped.
  Write(question);
  if (!Flush()) return std::nullopt;
  std::string answer;
  int letter = 0;
  while ((letter = std::getchar()) != EOF && letter != '\n') {
    if (answer.size() < kLongestAnswer) answer.push_back(static_cast<char>(letter));
  }
  if (answer.ends_with('\r')) answer.pop_back();
  if (answer.starts_with("\xEF\xBB\xBF")) answer.erase(0, 3);
  if (!from_terminal_) Write(internal::Printable(answer));
  if (!from_terminal_ || letter == EOF) Write("\n");
  if (letter == EOF && answer.empty()) return std::nullopt;
  return answer;
}

void Console::Note(std::string_view text) {
  if (cluster_.rank() != 0) return;
  bar_.Clear();
  absl::FPrintF(stderr, "noughts: %s\n", internal::Printable(text));
}

void Console::NoteTime() {
  if (stopped()) return;
  Note(absl::StrCat("took ", internal::TimeSpan(internal::SecondsSince(start_)), " with ",
                    internal::CurrentInstructionSet()));
}

bool Console::Progress(std::string_view task, double done) {
  const ProgressBar::Clock::time_point now = ProgressBar::Clock::now();
  if (now - last_tick_ < std::chrono::milliseconds(100)) return !stopped();
  last_tick_ = now;
  if (Flush() && !AwaitOutput(0)) write_error_ = EPIPE;
  bar_.Update(task, done, now);
  return !stopped();
}

void Console::RestartProgress() {
  if (!to_terminal_) return;
  Flush();
  bar_.Clear();
  bar_ = ProgressBar(IsTerminal(STDERR_FILENO));
}

absl::Status Console::Finish() {
  Flush();
  bar_.Clear();
  // A network file system may report a full disk only on closing.
  if (!stopped() && close(dup(STDOUT_FILENO)) != 0) write_error_ = errno;
  if (!failed()) return absl::OkStatus();
  return absl::DataLossError(
      absl::StrCat("cannot write to standard output: ", std::strerror(write_error_),
                   "; the output is incomplete"));
}

}  // namespace noughts::cli
