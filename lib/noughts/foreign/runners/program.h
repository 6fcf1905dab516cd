#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "noughts/crosscheck/diagnose/checker_under_test.h"
#include "noughts/foreign/runners/channel.h"

namespace noughts::internal {

// Any program, by the line protocol.
class ProgramChecker final : public CheckerUnderTest {
 public:
  // If it `locates`, it runs the program again after a failure, to find the board.
  ProgramChecker(const Game& game, Launch launch, double timeout, bool locates = true);

  const CheckerTraits& traits() const override { return traits_; }
  const AnswerTable& table() const override { return channel_.table(); }
  void ClearAnswers() override { channel_.table().ClearForAgent(); }
  Replies Ask(const Questions& questions) override;
  int StartTiming(bool idle) override {
    idle_ = idle;
    return 1;
  }
  std::string Reproduce(const Questions& questions, size_t i) override;

 private:
  std::optional<size_t> Locate(RunFailure& failure, const Questions& questions, size_t first);

  bool locates_;
  std::string command_;
  CheckerTraits traits_;
  Channel idle_channel_;
  Channel channel_;
  bool idle_ = false;
};

// In place of that program, one that only copies its input.
Launch IdleLaunch(Launch launch);

// How users' code is started in `folder`: confined, and with the rules in its environment. `extras`
// are as for Confinement.
absl::StatusOr<Launch> LaunchIn(const std::filesystem::path& folder, const Game& game,
                                bool unconfined,
                                const std::vector<std::filesystem::path>& extras = {});

// The same for a program, in the current folder.
absl::StatusOr<Launch> LaunchOf(const std::vector<std::string>& command, const Game& game,
                                bool unconfined);

}  // namespace noughts::internal
