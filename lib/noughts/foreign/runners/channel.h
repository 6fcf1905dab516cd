#pragma once

#include <cstddef>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "noughts/crosscheck/diagnose/checker_under_test.h"
#include "noughts/foreign/runners/child.h"

namespace noughts::internal {

// Seconds, on a steady clock.
double Now();

// Lines to a child, and lines back. It writes and reads at once, so the child may buffer as it
// likes. The caller must ignore SIGPIPE.
class Channel {
 public:
  // A child with a side channel serves until it breaks down. Any other is started for each
  // exchange and gets the end of its input, since only then need it flush.
  Channel(Launch launch, double timeout) : launch_(std::move(launch)), timeout_(timeout) {}

  using LineVisitor = absl::FunctionRef<void(absl::string_view)>;

  // Calls `take` for each of the `lines` lines that it expects.
  std::optional<RunFailure> Exchange(absl::string_view request, size_t lines, double timeout,
                                     LineVisitor take);

  // The same, with each line as an answer.
  Replies Ask(absl::string_view request, size_t lines);

  // The next exchange starts a new process.
  void Stop() { child_.reset(); }

  // False until the first exchange, and after a failure.
  bool running() const { return child_ != nullptr || launch_.server; }
  const Launch& launch() const { return launch_; }
  double timeout() const { return timeout_; }

  const AnswerTable& table() const { return table_; }
  AnswerTable& table() { return table_; }

 private:
  Launch launch_;
  double timeout_;
  std::unique_ptr<Child> child_;
  AnswerTable table_;
};

}  // namespace noughts::internal
