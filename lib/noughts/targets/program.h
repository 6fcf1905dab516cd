#ifndef NOUGHTS_TARGETS_PROGRAM_H_
#define NOUGHTS_TARGETS_PROGRAM_H_

#include <string>
#include <vector>

#include "noughts/exam/subject.h"
#include "noughts/targets/channel.h"

namespace noughts::internal {

// Any program, by the line protocol.
class ProgramSubject final : public Subject {
 public:
  ProgramSubject(const Game& game, const std::vector<std::string>& command, double timeout);

  const Manner& manner() const override { return manner_; }
  const AnswerTable& table() const override { return channel_.table(); }
  Replies Ask(const Questions& questions) override;
  std::string Reproduce(const Questions& questions, size_t i) override;

 private:
  std::string command_;
  Manner manner_;
  Channel channel_;
};

// NOUGHTS_ROWS, NOUGHTS_COLS and NOUGHTS_K.
std::vector<std::string> EnvironmentFor(const Game& game);

// The words as a shell would need them.
std::string ShellWords(const std::vector<std::string>& words);

}  // namespace noughts::internal

#endif  // NOUGHTS_TARGETS_PROGRAM_H_
