#include "noughts/foreign/runners/piskvork.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"
#include "noughts/foreign/runners/channel.h"
#include "noughts/foreign/runners/program.h"
#include "noughts/notation/tokens.h"

namespace noughts::internal {
namespace {

// An engine's process, and its lines. A failure is DeadlineExceeded, or Aborted for a crash.
class EngineProcess {
 public:
  explicit EngineProcess(std::unique_ptr<Child> child) : child_(std::move(child)) {}
  EngineProcess(const EngineProcess&) = delete;
  EngineProcess& operator=(const EngineProcess&) = delete;

  // The protocol allows it a moment to end by itself.
  ~EngineProcess() {
    if (failed_) return;
    Send({"END"});
    for (const double end = Now() + 1; !child_->Ending() && Now() < end; pending_.clear()) Wait();
  }

  // By the shell's codes for a command that it cannot find or run.
  bool was_not_found() const {
    return child_->Ending() == "exit code 127" || child_->Ending() == "exit code 126";
  }

  // They go out during the next wait for an answer.
  void Send(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) unsent_ += line + "\r\n";
  }

  // The next line that is neither empty nor a message for the user.
  absl::StatusOr<std::string> Answer(double deadline) {
    constexpr size_t kLongestLine = 1 << 12;
    for (bool ended = false, busy = true;; ended = child_->Ending().has_value(), busy = Wait()) {
      for (size_t end = 0; (end = pending_.find_first_of("\r\n")) != std::string::npos;) {
        std::string line(absl::StripAsciiWhitespace(pending_.substr(0, end)));
        pending_.erase(0, end + 1);
        if (!line.empty() && !absl::StartsWithIgnoreCase(line, "MESSAGE") &&
            !absl::StartsWithIgnoreCase(line, "DEBUG"))
          return line;
      }
      pending_.resize(std::min(pending_.size(), kLongestLine));
      failed_ = (ended && !busy) || Now() > deadline;
      if (!failed_) continue;
      if (!ended) return absl::DeadlineExceededError("");
      const std::string ending = child_->Ending().value_or("");
      const absl::string_view said = absl::StripAsciiWhitespace(log_);
      return absl::AbortedError(
          absl::StrCat(ending.empty() ? "it ends" : "it crashes (" + ending + ")",
                       said.empty() ? "" : ": ", said.substr(said.rfind('\n') + 1)));
    }
  }

 private:
  // Whether it has written anything.
  bool Wait() {
    constexpr size_t kLogKept = 300;
    std::array<pollfd, 3> pipes = {{{child_->output, POLLIN, 0},
                                    {child_->log, POLLIN, 0},
                                    {unsent_.empty() ? -1 : child_->input, POLLOUT, 0}}};
    poll(pipes.data(), pipes.size(), child_->output < 0 ? 1 : 20);
    if (pipes[2].revents != 0) {
      const ssize_t written = write(child_->input, unsent_.data(), unsent_.size());
      unsent_.erase(0, written >= 0 ? written : unsent_.size());
    }
    if (pipes[1].revents != 0) Read(child_->log, log_);
    log_.erase(0, log_.size() - std::min(log_.size(), kLogKept));
    if (pipes[0].revents != 0) Read(child_->output, pending_);
    return pipes[0].revents != 0;
  }

  static void Read(int& descriptor, std::string& text) {
    std::array<char, 1 << 12> buffer;
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count == 0) Child::Close(descriptor);
    if (count > 0) text.append(buffer.data(), count);
  }

  std::unique_ptr<Child> child_;
  std::string unsent_;
  std::string pending_;
  std::string log_;
  bool failed_ = false;
};

std::string PointText(Cell cell) { return absl::StrCat(cell.col, ",", cell.row); }

std::optional<Cell> PointOf(absl::string_view text) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits(',', 1));
  Cell cell{};
  if (!absl::SimpleAtoi(parts.first, &cell.col) || !absl::SimpleAtoi(parts.second, &cell.row))
    return std::nullopt;
  return cell;
}

class PiskvorkEngine final : public Player {
 public:
  PiskvorkEngine(std::string name, Launch launch, double seconds)
      : Player(std::move(name)), launch_(std::move(launch)), seconds_(seconds) {}

  bool plays_one_game_at_a_time() const override { return true; }

 private:
  absl::StatusOr<std::vector<Reply>> Answer(std::span<const Turn> turns) override {
    std::vector<Reply> replies;
    for (const Turn& turn : turns) {
      const absl::StatusOr<Reply> reply = Move(turn.position);
      if (absl::IsDeadlineExceeded(reply.status())) {
        replies.push_back(
            {{}, Forfeit::kTimeout, absl::StrFormat("it has no answer in its %g s", seconds_)});
      } else if (absl::IsAborted(reply.status())) {
        replies.push_back({{}, Forfeit::kCrash, std::string(reply.status().message())});
      } else {
        NOUGHTS_ASSIGN_OR_RETURN(replies.emplace_back(), reply);
      }
    }
    return replies;
  }

  absl::Status Start(const Game& game) {
    constexpr double kSecondsToLoad = 5;
    process_.reset();
    NOUGHTS_ASSIGN_OR_RETURN(std::unique_ptr<Child> child, Child::Start(launch_));
    process_ = std::make_unique<EngineProcess>(std::move(child));
    const std::string start = game.rows() == game.cols()
                                  ? absl::StrCat("START ", game.cols())
                                  : absl::StrCat("RECTSTART ", game.cols(), ",", game.rows());
    process_->Send({start});
    const absl::StatusOr<std::string> answer = process_->Answer(Now() + seconds_ + kSecondsToLoad);
    if (!answer.ok() && process_->was_not_found())
      return absl::NotFoundError(
          absl::StrCat(name(), ": cannot start it: ", answer.status().message()));
    NOUGHTS_RETURN_IF_ERROR(answer.status());
    if (!absl::StartsWithIgnoreCase(*answer, "OK")) {
      return absl::FailedPreconditionError(absl::StrCat(name(), ": it answers ", start, " with ",
                                                        Excerpt(*answer), ", and not with OK"));
    }
    process_->Send({absl::StrCat("INFO timeout_turn ", std::llround(1000 * seconds_)),
                    "INFO timeout_match 0", "INFO game_type 1",
                    absl::StrCat("INFO rule ", game.rules().exact ? 1 : 0)});
    return absl::OkStatus();
  }

  // The opponent's move, if the position goes on from the engine's own last move.
  std::optional<Cell> MoveTo(const Position& position) const {
    if (!last_) return std::nullopt;
    for (const Cell cell : last_->LegalMoves()) {
      if (*last_->Play(cell) == position) return cell;
    }
    return std::nullopt;
  }

  static std::vector<std::string> Opening(const Position& position) {
    if (position.ply() == 0) return {"BEGIN"};
    std::vector<std::string> lines = {"BOARD"};
    for (int left = position.ply(); const Cell cell : position.Moves())
      lines.push_back(PointText(cell) + (left-- % 2 == 0 ? ",1" : ",2"));
    lines.emplace_back("DONE");
    return lines;
  }

  // A complaint may be about an INFO, and a move may still follow. If none does, it is the answer.
  absl::StatusOr<std::string> AnswerAfterComplaints(double deadline) {
    std::string complaint;
    while (true) {
      absl::StatusOr<std::string> line = process_->Answer(deadline);
      if (absl::IsDeadlineExceeded(line.status()) && !complaint.empty()) return complaint;
      if (!line.ok() || !(absl::StartsWithIgnoreCase(*line, "ERROR") ||
                          absl::StartsWithIgnoreCase(*line, "UNKNOWN")))
        return line;
      complaint = *line;
    }
  }

  absl::StatusOr<Reply> Move(const Position& position) {
    // Piskvork too allows a second over the limit.
    constexpr double kTolerance = 1;
    const std::optional<Cell> turn = MoveTo(position);
    last_.reset();
    if (!turn) NOUGHTS_RETURN_IF_ERROR(Start(position.game()));
    // Rapfi drops the first word of a command that comes straight after its move.
    if (turn) std::this_thread::sleep_until(moved_ + std::chrono::milliseconds(20));
    process_->Send({"INFO time_left 2147483647"});
    process_->Send(turn ? std::vector{"TURN " + PointText(*turn)} : Opening(position));
    const double deadline = Now() + seconds_ + kTolerance;
    NOUGHTS_ASSIGN_OR_RETURN(std::string answer, AnswerAfterComplaints(deadline));
    if (constexpr absl::string_view kSuggest = "SUGGEST";
        absl::StartsWithIgnoreCase(answer, kSuggest)) {
      process_->Send(
          {absl::StrCat("PLAY ", absl::StripAsciiWhitespace(answer.substr(kSuggest.size())))});
      NOUGHTS_ASSIGN_OR_RETURN(answer, AnswerAfterComplaints(deadline));
    }
    moved_ = std::chrono::steady_clock::now();
    Reply reply = {{}, Forfeit::kIllegalMove, "it answers " + Excerpt(answer), answer};
    const std::optional<Cell> cell = PointOf(answer);
    if (!cell) {
      reply.detail += ": that is not a move";
      return reply;
    }
    reply.moves = {*cell};
    if (const absl::StatusOr<Position> next = position.Play(*cell); next.ok()) last_ = *next;
    return reply;
  }

  const Launch launch_;
  const double seconds_;
  std::unique_ptr<EngineProcess> process_;
  std::chrono::steady_clock::time_point moved_;
  std::optional<Position> last_;  // After its last move, if that was legal.
};

}  // namespace

absl::StatusOr<std::unique_ptr<Player>> OpenPiskvorkEngine(const std::string& name,
                                                           const std::string& command,
                                                           const Game& game, double seconds,
                                                           bool unconfined) {
  const auto five = Game::FromRules(
      {.rows = game.rows(), .cols = game.cols(), .k = 5, .exact = game.rules().exact});
  if (!five.ok() || *five != game) {
    return absl::InvalidArgumentError(
        absl::StrCat("the Gomocup protocol has only five in a row on a flat board, with or without "
                     "--exact, and not ",
                     game.ToString(), "; give --game gomoku"));
  }
  if (absl::StripAsciiWhitespace(command).empty())
    return absl::InvalidArgumentError("give the engine's command after the colon");
  std::error_code error;
  const bool is_file = std::filesystem::is_regular_file(command, error);
  NOUGHTS_ASSIGN_OR_RETURN(Launch launch,
                           LaunchOf(is_file ? Names{(std::filesystem::path(".") / command).string()}
                                            : Names{"/bin/sh", "-c", command},
                                    game, unconfined));
  return std::make_unique<PiskvorkEngine>(name, std::move(launch), seconds);
}

}  // namespace noughts::internal
