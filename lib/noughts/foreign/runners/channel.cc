#include "noughts/foreign/runners/channel.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "noughts/base/numbers.h"
#include "noughts/notation/tokens.h"

namespace noughts::internal {
namespace {

// One request, and its reply.
class Pump {
 public:
  Pump(Child& child, absl::string_view request, size_t lines, bool last, Channel::LineVisitor take)
      : child_(&child), request_(request), lines_(lines), last_(last), take_(take) {}

  std::optional<RunFailure> Run(double timeout) {
    // After its last answer, it has this long to show that it goes on writing.
    constexpr double kGrace = 0.2;
    const size_t longest_line = last_ ? 1 << 16 : 1 << 28;
    using Kind = RunFailure::Kind;
    while (true) {
      if (request_.empty() && last_) Child::Close(child_->input);
      const bool ended = child_->Ending().has_value();
      const bool busy = Step();
      if (got_ > lines_ || line_.size() > longest_line) {
        return Fail(
            Kind::kFlood,
            got_ > lines_
                ? absl::StrCat("writes more lines than it is given boards, starting with ",
                               Excerpt(first_), "; anything but answers belongs on standard error")
                : "writes endless output without a line end");
      }
      if (got_ == lines_ && (!last_ || child_->output < 0 || Now() - progress_ > kGrace))
        return std::nullopt;
      if (ended && !busy) break;
      if (got_ < lines_ && Now() - progress_ > timeout) {
        return Fail(Kind::kHang, absl::StrFormat("hangs (no progress for %g s)", timeout));
      }
    }
    if (got_ == lines_) return std::nullopt;
    const std::string ending = *child_->Ending();
    if (!ending.empty()) return Fail(Kind::kCrash, absl::StrCat("crashes (", ending, ")"));
    return Fail(Kind::kTooFew, absl::StrCat("gives too few answers (", Grouped(got_), " for ",
                                            Counted(lines_, "board"), ")"));
  }

 private:
  // Whether any answer came.
  bool Step() {
    std::array<pollfd, 3> pipes = {{{request_.empty() ? -1 : child_->input, POLLOUT, 0},
                                    {child_->output, POLLIN, 0},
                                    {child_->log, POLLIN, 0}}};
    poll(pipes.data(), pipes.size(), child_->output < 0 ? 1 : 20);
    if (pipes[0].revents != 0) {
      const ssize_t written = write(child_->input, request_.data(), request_.size());
      if (written > 0) progress_ = Now();
      if (written > 0 || errno == EPIPE)
        request_.remove_prefix(written > 0 ? written : request_.size());
    }
    if (pipes[2].revents != 0) {
      constexpr size_t kLogKept = 2000;
      absl::StrAppend(&log_, Read(child_->log));
      log_.erase(0, log_.size() - std::min(log_.size(), kLogKept));
    }
    if (pipes[1].revents == 0) return false;
    absl::string_view text = Read(child_->output);
    if (last_ && child_->output < 0 && !line_.empty()) text = "\n";
    Split(text);
    // An adapter writes each answer at once, and waking for each would slow it.
    constexpr size_t kFewBytes = 256;
    if (!last_ && text.size() < kFewBytes && got_ + kFewBytes < lines_) poll(nullptr, 0, 1);
    return true;
  }

  void Split(absl::string_view text) {
    const size_t before = got_;
    size_t start = 0;
    for (size_t at = 0; at < text.size(); ++at) {
      if (text[at] != '\n') continue;
      absl::string_view line = text.substr(start, at - start);
      if (!line_.empty()) line = line_.append(line.data(), line.size());
      if (got_ == 0) first_ = std::string(line);
      // Blank lines after the last answer do no harm.
      const bool spare = got_ == lines_ && ++spare_ < 3 && absl::StripAsciiWhitespace(line).empty();
      if (!spare && got_++ < lines_) take_(line);
      line_.clear();
      start = at + 1;
    }
    absl::StrAppend(&line_, text.substr(start));
    if (got_ > before || !last_) progress_ = Now();
  }

  absl::string_view Read(int& descriptor) {
    const ssize_t count = read(descriptor, buffer_.data(), buffer_.size());
    if (count == 0) Child::Close(descriptor);
    return {buffer_.data(), static_cast<size_t>(std::max<ssize_t>(count, 0))};
  }

  RunFailure Fail(RunFailure::Kind kind, std::string what) const {
    return {std::move(what), kind, std::string(absl::StripTrailingAsciiWhitespace(log_))};
  }

  Child* child_;
  absl::string_view request_;
  size_t lines_;
  bool last_;
  Channel::LineVisitor take_;
  std::vector<char> buffer_ = std::vector<char>(1 << 16);
  std::string line_;
  std::string first_;
  std::string log_;
  size_t got_ = 0;
  int spare_ = 0;
  double progress_ = Now();
};

}  // namespace

double Now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::optional<RunFailure> Channel::Exchange(absl::string_view request, size_t lines, double timeout,
                                            LineVisitor take) {
  if (launch_.server) {
    const std::optional<std::string> replies = launch_.server(request);
    if (!replies) return RunFailure{"it was interrupted"};
    for (const absl::string_view line : absl::StrSplit(*replies, '\n')) {
      if (lines-- > 0) take(line);
    }
    return std::nullopt;
  }
  if (child_ == nullptr) {
    absl::StatusOr<std::unique_ptr<Child>> started = Child::Start(launch_);
    if (!started.ok()) return RunFailure{std::string(started.status().message())};
    child_ = *std::move(started);
  }
  std::optional<RunFailure> failure =
      Pump(*child_, request, lines, !launch_.side_channel, take).Run(timeout);
  if (failure || !launch_.side_channel) child_.reset();
  if (!failure) return failure;
  failure->log = launch_.confinement->WithOwnersPaths(failure->log);
  if (const auto refusal = launch_.confinement->ExplainRefusedWrite(failure->log))
    return RunFailure{*refusal};
  return failure;
}

Replies Channel::Ask(absl::string_view request, size_t lines) {
  Replies replies;
  replies.answers.reserve(lines);
  replies.failure = Exchange(request, lines, timeout_, [&](absl::string_view line) {
    std::string error;
    if (IsException(line) && launch_.confinement != nullptr) {
      error = launch_.confinement->WithOwnersPaths(line);
      if (const auto refusal = launch_.confinement->ExplainRefusedWrite(error.substr(1)))
        error = kLacksPart + *refusal;
      line = error;
    }
    if (absl::StrContains(line, "np.") && !IsException(line))
      line = error = WithoutNumpyTypes(line);
    replies.answers.push_back(
        table_.Intern(line.size() == 1 && line[0] > ' ' ? line : absl::StripAsciiWhitespace(line)));
  });
  return replies;
}

}  // namespace noughts::internal
