#pragma once

#include <cerrno>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "noughts/document/document.h"
#include "noughts/document/render.h"
#include "noughts/sweep/cluster.h"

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

// Results go to standard output; errors, notes and progress go to standard error.
class Console {
 public:
  // Only the first rank of a cluster writes anything. Output is `relayed` if another program,
  // such as mpirun, passes it on. That hides both a terminal and a failed write.
  explicit Console(internal::Cluster& cluster, bool relayed = false);

  internal::Cluster& cluster() const { return cluster_; }

  // Buffered. False once a write has failed or the reader has gone; Finish says which.
  bool Write(std::string_view text);
  bool Flush();
  void Show(const internal::Document& document, internal::Format format);

  internal::Sink sink() {
    return {[this](std::string_view text) { return Write(text); },
            [this](const std::string& text) { Note(text); }};
  }

  // Shows the question and reads a line; nothing at the end of the input. Where the input is not a
  // terminal, it echoes the line, so that the output reads like a session at one.
  std::optional<std::string> Ask(std::string_view question);

  bool colour() const { return colour_; }
  bool relayed() const { return relayed_; }

  // Whether the input is a terminal.
  bool interactive() const { return from_terminal_; }

  // "noughts: TEXT", on one line.
  void Note(std::string_view text);

  // Notes the time since the start, and the instruction set.
  void NoteTime();

  // For Resources::progress. It also passes on buffered output, and ends a job whose reader has
  // gone, so that `| head` works however slowly the rows come.
  bool Progress(std::string_view task, double done);

  // Output to a terminal ends the progress bar. This starts a new one, after a whole line.
  void RestartProgress();

  // Writes what is left. An error if any write failed, unless that was because the reader had
  // closed the pipe.
  absl::Status Finish();

  // Whether the output is closed, for either reason.
  bool stopped() const { return write_error_ != 0; }

  // Whether that is for another reason than the reader's having gone.
  bool failed() const { return stopped() && write_error_ != EPIPE; }

 private:
  internal::Cluster& cluster_;
  const bool relayed_;
  const bool from_terminal_;
  const bool to_terminal_;
  const bool colour_;
  const ProgressBar::Clock::time_point start_ = ProgressBar::Clock::now();
  ProgressBar::Clock::time_point last_tick_ = start_;
  ProgressBar bar_;
  std::string buffer_;
  int write_error_ = 0;  // An errno.
};

}  // namespace noughts::cli
