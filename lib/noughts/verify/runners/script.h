// A Python or JavaScript file, behind its adapter. The adapter gets its task as JSON in
// NOUGHTS_TASK, and then a request on each line:
//
//   ?                  what the source says, as the JSON that SourceFacts holds
//   ={...}             a Convention for the requests that follow; no reply
//   XO.XO.X.. X 6      the answer for a board, a player and the last move, from 0
//   $XO.XO.X.. X 6     the values of board, player, row, col and cell, as source text in JSON
//   !X,0,0 O,1,1       a new referee's board, status and turn before the last of these moves, and
//                      its result, board, status and turn after it, parted by tabs
//   +X,2,2             the same, going on with the last referee
#ifndef NOUGHTS_VERIFY_RUNNERS_SCRIPT_H_
#define NOUGHTS_VERIFY_RUNNERS_SCRIPT_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/verify/diagnose/checker_under_test.h"
#include "noughts/verify/runners/channel.h"
#include "noughts/verify/runners/convention.h"

namespace noughts::internal {

struct SourceFacts {
  struct Parameter {
    std::string name;
    bool optional;
  };

  std::string error;    // Why it does not load; if this is set, the rest is not.
  std::string trouble;  // A part of it that did not load.

  std::vector<std::string> callees;  // "check", "self.check" or "Game(board).check".
  std::vector<Parameter> parameters;
  bool property = false;
  std::vector<std::string> board_in;  // Variables that may hold the board, the likeliest first.
  std::vector<std::string> player_in;

  std::string own_shape;  // Of the file's own empty board, if it has one.
  std::string own_empty;
  std::vector<std::vector<std::string>> marks;  // X, O and perhaps empty, by the file's names.
  std::vector<std::string> literals;
  std::vector<std::string> compared;  // Those that it compares something with.
  bool numbered = false;              // It tells numbers from letters.
  bool numpy = false;
  bool keys = false;     // It has a dict of cells.
  bool trivial = false;  // It reads nothing at all.
  bool in_page = false;  // Some call has read from the page, or from a widget.
};

struct ScriptTask {
  Game game;
  std::string path;
  std::string name;
  std::string call;
  bool referee = false;
  bool agent = false;
  double timeout = 0;
  Server server = nullptr;  // For a Python callable, in place of the file.
};

// Whether the name ends as a Python or JavaScript file's does.
bool IsScript(const std::string& path);

class Script final : public CheckerUnderTest {
 public:
  explicit Script(ScriptTask task);

  const ScriptTask& task() const { return task_; }
  bool is_python() const { return task_.server || task_.path.ends_with(".py"); }
  Channel& channel() { return channel_; }

  std::optional<RunFailure> Describe(SourceFacts& facts);

  // Asks every question under each convention in turn. A failure ends it, and then gives the
  // number of the convention at fault.
  Replies Try(std::span<const Convention> conventions, const Questions& questions);

  void Use(const Convention& convention);

  const CheckerTraits& traits() const override { return traits_; }
  const AnswerTable& table() const override { return channel_.table(); }
  Replies Ask(const Questions& questions) override;
  std::string Reproduce(const Questions& questions, size_t i) override;

 private:
  CheckerTraits TraitsOf(const Convention& convention) const;

  ScriptTask task_;
  Channel channel_;
  Convention convention_;
  CheckerTraits traits_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_SCRIPT_H_
