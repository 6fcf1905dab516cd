#ifndef NOUGHTS_VERIFY_RUNNERS_PROGRAM_H_
#define NOUGHTS_VERIFY_RUNNERS_PROGRAM_H_

#include <string>
#include <vector>

#include "noughts/verify/diagnose/checker_under_test.h"
#include "noughts/verify/runners/channel.h"

namespace noughts::internal {

// Any program, by the line protocol.
class ProgramChecker final : public CheckerUnderTest {
 public:
  // If it `locates`, it runs the program again after a failure, to find the board.
  ProgramChecker(const Game& game, const std::vector<std::string>& command, double timeout,
                 bool locates = true);

  const CheckerTraits& traits() const override { return traits_; }
  const AnswerTable& table() const override { return channel_.table(); }
  Replies Ask(const Questions& questions) override;
  std::string Reproduce(const Questions& questions, size_t i) override;

 private:
  std::optional<size_t> Locate(RunFailure& failure, const Questions& questions, size_t first);

  bool locates_;
  std::string command_;
  CheckerTraits traits_;
  Channel channel_;
};

// NOUGHTS_ROWS, NOUGHTS_COLS and NOUGHTS_K.
std::vector<std::string> EnvironmentFor(const Game& game);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_PROGRAM_H_
