#include "tools/noughts/options.h"

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"

namespace noughts::cli {

Option TableOption() {
  return {"--table", "FILE", "Values from 'noughts solve --save'; its game is then the default"};
}

Option ProofOption() {
  return {"--proof", "FILE", "Answers from 'noughts prove --save'; its game is then the default"};
}

Option TimeLimitOption(const std::string& usual) {
  return {"--time-limit", "SECONDS", absl::StrCat("For each position (default: ", usual, ")")};
}

absl::Status NotSettled(uint64_t count, const std::string& noun) {
  return absl::DeadlineExceededError(
      absl::StrCat(internal::Counted(count, noun), count == 1 ? " is" : " are",
                   " not settled in time; --time-limit allows more"));
}

absl::StatusOr<TableAndRules> TableAndRules::Read(const Arguments& arguments,
                                                  const Resources& resources) {
  TableAndRules result;
  result.resources_ = resources;
  NOUGHTS_ASSIGN_OR_RETURN(result.hint_, ReadPartialRules(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(result.seconds_, arguments.Seconds("--time-limit"));
  if (const std::optional<std::string> path = arguments.Text("--table")) {
    NOUGHTS_ASSIGN_OR_RETURN(result.table_, Solver::Open(*path, resources));
    result.owner_ = *path + ": the table";
  }
  if (const std::optional<std::string> path = arguments.Text("--proof")) {
    const auto proof = Proof::Open(*path, resources);
    if (!proof.ok()) return internal::Blame(*path, proof.status());
    const absl::StatusOr<Solver> with_proof =
        result.table_.value_or(Solver((*proof)->checked().position.game(), resources))
            .WithProof(*proof);
    if (!with_proof.ok()) return internal::Blame(*path, with_proof.status());
    result.table_ = *with_proof;
    result.owner_ = *path + ": the proof";
  }
  if (result.table_) {
    Rules usual = result.table_->game().rules();
    // One who gives a size or says what wins describes a game, and would have named the flags
    // that change its board.
    const Rules& given = result.hint_.rules;
    for (const RuleFlag& flag : kRuleFlags) {
      if (!flag.endings && (result.hint_.size || given.k || given.shape || given.lines))
        usual.*flag.member = false;
    }
    result.hint_.AddDefaults(usual);
  }
  return result;
}

PartialRules TableAndRules::Sized() const {
  PartialRules hint = hint_;
  if (table_ && !hint.size) hint.size = BoardSize::Of(table_->game());
  return hint;
}

absl::StatusOr<Position> TableAndRules::ToPosition(const Arguments& arguments) const {
  absl::StatusOr<Position> position = ReadPosition(arguments, Sized());
  if (position.ok() || !table_ || !arguments.Has("BOARD")) return position;

  // A board of another game is read as such, so that the table is refused for it.
  NOUGHTS_ASSIGN_OR_RETURN(const PartialRules plain, ReadPartialRules(arguments));
  absl::StatusOr<Position> other = ReadPosition(arguments, plain);
  return other.ok() && other->game().cells() != table_->game().cells() ? other : position;
}

absl::StatusOr<Solver> TableAndRules::SolverFor(const Game& game) const {
  if (!table_) return Solver(game, resources_);
  NOUGHTS_RETURN_IF_ERROR(internal::RequireSameGame(owner_, table_->game(), game));
  return *table_;
}

absl::StatusOr<Solver> TableAndRules::TimedSolverFor(const Game& game) const {
  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, SolverFor(game));
  return solver.WithTimeLimit(seconds_);
}

}  // namespace noughts::cli
