#include "tools/noughts/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/numbers.h"

namespace noughts::cli {

void ProgressBar::Update(std::string_view task, double done, Clock::time_point now) {
  if (task != task_) {
    task_ = task;
    start_ = now;
  }
  const double seconds = std::chrono::duration<double>(now - start_).count();
  if (!enabled_ || seconds < 0.5) return;
  if (done <= 0) {
    Draw(absl::StrCat(task_, ": ", internal::TimeSpan(std::ceil(seconds)), " so far"));
    return;
  }
  constexpr int kWidth = 24;
  const auto filled = static_cast<size_t>(done * kWidth);
  Draw(absl::StrFormat("%s [%-*s] %3d%%  %s left", task_, kWidth, std::string(filled, '#'),
                       static_cast<int>(done * 100),
                       internal::TimeSpan(std::ceil(seconds * (1 - done) / done))));
}

void ProgressBar::Draw(const std::string& line) {
  if (line.empty() && drawn_ == 0) return;
  // A line that wrapped could not be redrawn.
  winsize window{};
  const bool sized = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
  const std::string shown = line.substr(0, sized ? window.ws_col - 1 : line.size());
  absl::FPrintF(stderr, "\r%-*s\r", static_cast<int>(drawn_), shown);
  drawn_ = shown.size();
}

}  // namespace noughts::cli
