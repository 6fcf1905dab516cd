// A source file, behind the adapter for its language. An adapter loads the file, reports what it
// finds, and makes the calls that it is told to make. It guesses nothing about conventions.
//
// Its arguments are the file, a temporary folder, the folder where the command was run, the game's
// rows, columns and k, and the seconds that a statement may take. It reads a request from each line
// of descriptor 3, and writes each reply at once, as a line of descriptor 4:
//
//   *                  the file's units, as JSON
//   ?TITLE<tab>NAMES   makes that function the target, and gives the JSON of its TargetFacts; NAMES
//                      are those that it may use
//   =FIELDS            a convention for the requests that follow (see SettingOf); no reply
//   XO.XO.X..          the answer for a board, for each player that the convention asks about
//   XO.XO.X.. X 6      the answer for a board, a player and the last move, from 0
//   !X,0,0 O,1,1       a new referee's board, status and turn before the last of these moves, and
//                      its result, board, status and turn after it, parted by tabs
//   +X,2,2             the same, going on with the last referee
//
// JSON has only `error` if the file cannot be run. Spaces before a reply show that loading goes on.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "noughts/foreign/conventions/convention.h"
#include "noughts/foreign/conventions/facts.h"
#include "noughts/foreign/runners/channel.h"
#include "noughts/foreign/runners/scratch.h"

namespace noughts::internal {

struct AdapterTask {
  Game game;
  Language language;
  std::filesystem::path file;
  double timeout;
  bool timed = false;
  Launch launch = {};

  const ScratchFolder& scratch() const { return launch.confinement->scratch(); }
  // The seconds that one statement may take.
  double patience() const { return timeout / 5; }
};

class Adapter : public CallTarget {
 public:
  explicit Adapter(AdapterTask task);

  const AdapterTask& task() const { return task_; }
  Channel& channel() { return *channel_; }

  virtual std::optional<RunFailure> ReadUnits(std::vector<Unit>& units);
  virtual std::optional<RunFailure> Bind(const std::string& title, const Names& names,
                                         TargetFacts& facts);

  // An agent is asked once, about the player who is to move.
  void AskAsAgent() { agent_ = true; }

  Replies Try(std::span<const Convention> conventions, const Questions& questions) override;
  void Use(const Convention& convention) override;
  const CheckerTraits& traits() const override { return traits_; }
  const AnswerTable& table() const override { return channel_->table(); }
  void ClearAnswers() override { channel_->table().ClearForAgent(); }
  Replies Ask(const Questions& questions) override;
  int StartTiming(bool idle) override;
  void Restart() override { channel_->Stop(); }
  std::string Reproduce(const Questions& questions, size_t i) override;

 protected:
  // Makes the adapter ready for the conventions, and gives them as it takes them.
  virtual std::optional<RunFailure> Prepare(std::vector<Convention>& conventions);

  // Ends the running adapter. The next request starts this one.
  void Relaunch(const Names& arguments);

  // For a request with one line as its reply.
  std::optional<RunFailure> Request(const std::string& request, std::string& reply);

  void set_title(const std::string& title) { title_ = title; }

 private:
  CheckerTraits TraitsOf(const Convention& convention) const;
  Mark PlayerAsked(const Questions& questions, size_t i) const;

  AdapterTask task_;
  std::optional<Channel> channel_;
  std::string title_;
  std::string binding_;  // The last `?` request, for an adapter that is started again.
  bool agent_ = false;
  Convention convention_;
  CheckerTraits traits_;
};

}  // namespace noughts::internal
