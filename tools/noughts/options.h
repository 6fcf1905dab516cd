#pragma once

// The options that several commands share.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/document/render.h"
#include "noughts/noughts.h"
#include "tools/noughts/arguments.h"
#include "tools/noughts/command.h"

namespace noughts::cli {

// The options that give the rules, and a position.

// Those of the rules, and then `own`.
std::vector<Option> WithGameOptions(const std::vector<Option>& own);

// "4x5", "4" or "3x4x5", as the value of that option.
absl::StatusOr<BoardSize> ParseSize(const std::string& option, const std::string& text);

absl::StatusOr<PartialRules> ReadPartialRules(const Arguments& arguments);
absl::StatusOr<Game> ReadGame(const Arguments& arguments);

Option MovesOption();
Option ToMoveOption();

// The side that --to-move gives, which makes a set-up of the board.
absl::StatusOr<std::optional<Mark>> ReadSetUpMover(const Arguments& arguments);

// From BOARD or --moves; with neither, the start of the game.
absl::StatusOr<Position> ReadPosition(const Arguments& arguments, const PartialRules& hint);

// The options that every analysis takes.

// WithGameOptions, and then --format, --threads and --memory.
std::vector<Option> WithCommonOptions(const std::vector<Option>& own,
                                      const std::vector<std::string>& formats = {
                                          "text", "json", "csv", "markdown"});

// `options`, and then --threads and --memory.
std::vector<Option> WithResourceOptions(std::vector<Option> options);

Option AnswersOption();
Option FirstOption();
Option SeedOption();

absl::StatusOr<internal::Format> ReadFormat(const Arguments& arguments);
absl::StatusOr<Answers> ReadAnswers(const Arguments& arguments);
absl::StatusOr<Starter> ReadFirst(const Arguments& arguments);
absl::StatusOr<uint64_t> ReadSeed(const Arguments& arguments);

// With progress going to the console.
absl::StatusOr<Resources> ReadResources(const Arguments& arguments, Console& console);

// By default, the ranks on one machine share it equally.
void ShareMachine(int ranks, Resources& resources);

// The files and boards that a command reads.

// --symbols, --first, --layout, --board and --pairs, and then `own`.
std::vector<Option> WithReadOptions(const std::vector<Option>& own);

absl::StatusOr<ReadOptions> ReadReadOptions(const Arguments& arguments);

// For the commands in which only a game's moves have a --base.
absl::Status RequireGamesForBase(const ReadOptions& options);

// --table, --proof and --time-limit, for the commands that need perfect play.

Option TableOption();
Option ProofOption();
Option TimeLimitOption(const std::string& usual);

// The error that follows a result in which that many positions or moves have no value.
absl::Status NotSettled(uint64_t count, const std::string& noun);

// The options' rules, with a table's or a proof's as the defaults.
class TableAndRules {
 public:
  static absl::StatusOr<TableAndRules> Read(const Arguments& arguments, const Resources& resources);

  const std::optional<double>& seconds() const { return seconds_; }

  // It leaves the size to the boards, unless an option gives it.
  const PartialRules& hint() const { return hint_; }

  // The same, but with a table's size for boards that may not show their own.
  PartialRules HintFor(bool has_layout_or_games) const {
    return has_layout_or_games ? Sized() : hint_;
  }

  absl::StatusOr<Game> ToGame() const { return Sized().ToGame(); }

  // As ReadPosition.
  absl::StatusOr<Position> ToPosition(const Arguments& arguments) const;

  // InvalidArgument if the table is for another game.
  absl::StatusOr<Solver> SolverFor(const Game& game) const;

  // The same, as from Solver::WithTimeLimit.
  absl::StatusOr<Solver> TimedSolverFor(const Game& game) const;

 private:
  PartialRules Sized() const;

  PartialRules hint_;
  Resources resources_;
  std::optional<double> seconds_;
  std::string owner_;  // Of its game, for errors.
  std::optional<Solver> table_;
};

}  // namespace noughts::cli
