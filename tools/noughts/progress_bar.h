#ifndef NOUGHTS_TOOLS_NOUGHTS_PROGRESS_BAR_H_
#define NOUGHTS_TOOLS_NOUGHTS_PROGRESS_BAR_H_

#include <chrono>
#include <string>
#include <string_view>

namespace noughts::cli {

// A line on standard error that redraws itself, with no escape codes. Only a terminal gets it, and
// only for a task that has run for half a second.
class ProgressBar {
 public:
  using Clock = std::chrono::steady_clock;

  explicit ProgressBar(bool enabled) : enabled_(enabled) {}

  // `done` is as for Resources::progress.
  void Update(std::string_view task, double done, Clock::time_point now);
  void Clear() { Draw(""); }

 private:
  void Draw(const std::string& line);

  bool enabled_;
  std::string task_;
  Clock::time_point start_;
  size_t drawn_ = 0;
};

}  // namespace noughts::cli

#endif  // NOUGHTS_TOOLS_NOUGHTS_PROGRESS_BAR_H_
