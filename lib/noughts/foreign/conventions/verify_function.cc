#include "noughts/foreign/conventions/choose.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/crosscheck/boards/supply.h"
#include "noughts/foreign/conventions/names.h"
#include "noughts/foreign/conventions/shapes.h"

namespace noughts::internal {
namespace {

// The colours that a symbol stands for: 'red' or 'R', or a value that the file names RED.
std::string ColoursOf(const std::string& symbol, const CheckerSource& source) {
  std::string names = symbol;
  for (const auto& [name, value] : source.facts.constants)
    names += value == symbol ? " " + name : "";
  Names colours = {"black", "white", "red", "yellow", "blue", "green"};
  const auto unnamed = [&](const std::string& colour) { return !NameHas(names, colour); };
  const bool by_initial = std::ranges::all_of(colours, unnamed);
  std::erase_if(colours, [&](const std::string& colour) {
    return by_initial ? absl::AsciiStrToLower(Unquoted(symbol)) != colour.substr(0, 1)
                      : unnamed(colour);
  });
  return absl::StrJoin(colours, ",");
}

class FunctionVerifier {
 public:
  FunctionVerifier(CallTarget& target, const CheckerSource& source, const CheckerOptions& options,
                   const Resources& resources)
      : target_(&target), source_(&source), options_(&options), resources_(&resources) {}

  absl::StatusOr<Verdict> Verify(const Choice& choice) {
    const Convention& convention = choice.chosen.convention;
    NOUGHTS_ASSIGN_OR_RETURN(Verdict verdict, Run(convention, false));
    if (verdict.error.empty()) {
      NOUGHTS_RETURN_IF_ERROR(WeighRivals(choice, verdict));
      verdict.keeps_state = KeepsState(convention);
    }
    if (verdict.kind == VerdictKind::kWrong && verdict.error.empty())
      NOUGHTS_RETURN_IF_ERROR(WeighRowOrder(convention, verdict));
    if (verdict.kind == VerdictKind::kWrong && verdict.error.empty()) {
      if (const std::string doubt = DoubtAbout(choice, verdict); !doubt.empty())
        verdict.Withdraw(doubt);
    }
    WeighGivenUp(*source_, convention, verdict);
    target_->Use(convention);
    return verdict;
  }

 private:
  absl::StatusOr<Verdict> Run(Convention convention, bool stop_at_first) {
    // Where the players have values of their own, the file's names may be for those.
    for (size_t i = 0; i < 2 && convention.players.empty(); ++i)
      convention.colours[i] = ColoursOf(convention.symbols[i], *source_);
    CheckerOptions options = *options_;
    options.stop_at_first = stop_at_first;
    target_->Use(convention);
    NOUGHTS_ASSIGN_OR_RETURN(Verdict verdict,
                             VerifyChecker(source_->game, *target_, options, *resources_));
    verdict.convention = convention.ToString();
    return verdict;
  }

  // A pass is held to the rivals that looked wrong, and a failure to those that looked right.
  absl::Status WeighRivals(const Choice& choice, Verdict& verdict) {
    constexpr int kMostRuns = 4;
    const bool passed = verdict.kind == VerdictKind::kPass;
    std::vector<Rival> rivals = choice.rivals;
    std::erase_if(rivals, [&](const Rival& rival) {
      return passed ? rival.perfect || !rival.plausible : !rival.perfect;
    });
    std::ranges::stable_partition(rivals, &Rival::plausible);
    rivals.resize(std::min<size_t>(rivals.size(), kMostRuns));
    for (const Rival& rival : rivals) {
      NOUGHTS_ASSIGN_OR_RETURN(const Verdict other, Run(rival.convention, !passed));
      if (other.kind != (passed ? VerdictKind::kWrong : VerdictKind::kPass)) continue;
      if (rival.plausible)
        verdict.alternatives.push_back({verdict.convention, verdict.kind, verdict.disagreements});
      verdict.alternatives.push_back({other.convention, other.kind, other.disagreements});
      if (rival.plausible) {
        const Verdict& right = passed ? verdict : other;
        const Verdict& wrong = passed ? other : verdict;
        verdict.Withdraw(absl::StrCat(
            "its source allows two conventions, and they disagree. It is right with ",
            right.convention, ", and wrong on ", Counted(wrong.disagreements, "board"), " with ",
            wrong.convention, ". Give the options of the one that it is meant for"));
      }
      break;
    }
    return absl::OkStatus();
  }

  // Under gravity, code that is right for a first row at the bottom may be wrong for one at the
  // top.
  absl::Status WeighRowOrder(Convention convention, Verdict& verdict) {
    if (!source_->game.rules().gravity || source_->given.bottom_up) return absl::OkStatus();
    convention.bottom_up = true;
    NOUGHTS_ASSIGN_OR_RETURN(const Verdict turned, Run(convention, true));
    if (turned.kind == VerdictKind::kPass) {
      verdict.Withdraw(absl::StrCat("it is right if its first row is the bottom one, and wrong on ",
                                    Counted(verdict.disagreements, "board"),
                                    Advice(" if that is the top one. Say which, with "
                                           "{row_order=bottom-up} or top-down")));
    }
    return absl::OkStatus();
  }

  // Whether its answers change when the loaded state is not put back between calls.
  bool KeepsState(const Convention& convention) {
    const Questions questions = PlainBoards(source_->game, true);
    Convention running = convention;
    running.restores = false;
    const Replies replies = target_->Try(std::vector{convention, convention, running}, questions);
    const size_t count = replies.answers.size() / 3;
    const auto run = [&](size_t number) {
      return std::span(replies.answers).subspan(number * count, count);
    };
    return !replies.failure && std::ranges::equal(run(0), run(1)) &&
           !std::ranges::equal(run(0), run(2));
  }

  // Why a failure may not be the checker's fault, or nothing.
  std::string DoubtAbout(const Choice& choice, const Verdict& verdict) {
    const Convention& convention = choice.chosen.convention;
    const bool often_wrong = verdict.disagreements > verdict.boards / 10;
    if (choice.doubtful || (choice.weak && often_wrong)) {
      return absl::StrCat("it is wrong with ", verdict.convention,
                          ", but that convention is a guess. If it is how the checker is called, "
                          "give those options");
    }
    if (const std::string missing = source_->MissingModule(); !missing.empty() && !choice.own)
      return missing +
             Advice("; without it, the shape of its board is a guess, which {board_as} settles");
    const bool numbers =
        !IsTextSymbol(convention.symbols[0]) && !source_->given.shape && !source_->given.symbols;
    if (numbers && CellsRead(convention) < source_->game.k()) {
      return "it reads too few of the cells to see any line, so its numbers may be no cells at "
             "all. If they are, say so with " +
             Advice("{board_as} and {symbols}");
    }
    if (const Slot* other = OtherGridInPlay(convention)) {
      return absl::StrCat("its answers may depend on ", other->name,
                          ", which the game fills as it goes on. Say what that holds, as in --set ",
                          other->name, "=board");
    }
    for (const Slot& grid : source_->facts.boards) {
      const bool larger = grid.dims.size() == 2 && grid.dims[0] >= 3 && grid.dims[1] >= 3 &&
                          ShapesOf(grid, Game()).empty() &&
                          (grid.cells.empty() || !EmptyCellOf(grid, Game()).empty());
      if (larger && source_->game == Game() && !source_->given.shape && SuggestsBoard(grid.name) &&
          choice.chosen.fit.share < kGoodFit) {
        return absl::StrCat(
            "the file's ", grid.name, " is ", grid.dims[0], "x", grid.dims[1],
            Advice(", and the game is 3x3; give {size} and {k}, or {board_as} to go on with 3x3"));
      }
    }
    for (const Slot& variable : source_->UnsetVariables(convention)) {
      if (!CouldExplain(variable, convention, verdict)) continue;
      return absl::StrCat(
          "its answers depend on ", variable.name,
          ", which the game changes as it goes on. Say what that holds: with --player-in ",
          variable.name, " and --players if it is the player, or else as in --set ", variable.name,
          "=ply");
    }
    return "";
  }

  // How many cells, up to k, change its answer on some plain board when they change.
  int CellsRead(const Convention& convention) {
    Questions plain = PlainBoards(source_->game, true);
    plain.Add(std::vector(source_->game.cells(), Mark::kEmpty), plain.truth(0));
    const std::vector conventions = {convention};
    const Replies before = target_->Try(conventions, plain);
    int count = 0;
    for (int cell = 0; cell < source_->game.cells() && count < source_->game.k(); ++cell) {
      Questions changed(source_->game);
      for (size_t i = 0; i < plain.size(); ++i) {
        std::string cells(plain.cells(i));
        cells[cell] = cells[cell] == '.' ? 'X' : '.';
        changed.Add(cells, plain.truth(i));
      }
      count += target_->Try(conventions, changed).answers != before.answers ? 1 : 0;
    }
    return count;
  }

  // A second grid that it reads, which starts blank and is then written to: O's stones, or sums.
  const Slot* OtherGridInPlay(const Convention& convention) const {
    NameSet set = {KeyOfPath(convention.board_in)};
    for (const auto& each : convention.sets) set.insert(KeyOfPath(each.first));
    set = source_->outline->AliasesOf(std::move(set));
    for (const Slot& slot : source_->facts.variables) {
      const std::string key = KeyOfPath(slot.name);
      const std::string blank = slot.kind == "grid" ? EmptyCellOf(slot, source_->game) : "";
      if (!convention.board_in.empty() && !blank.empty() && !IsNumbered(blank) &&
          !absl::StrContains(slot.name, "[].") && !set.contains(key) &&
          source_->outline->ChangesItems(key))
        return &slot;
    }
    return nullptr;
  }

  // For a number or a flag: whether another value changes its answer on a board of a finding.
  bool CouldExplain(const Slot& variable, const Convention& convention, const Verdict& verdict) {
    if (variable.kind != "int" && variable.kind != "bool") {
      const auto agreed = [&](Outcome status) {
        return verdict.agreement[static_cast<size_t>(status)].agreed > 0;
      };
      return agreed(Outcome::kXWins) != agreed(Outcome::kOWins) ||
             (variable.kind == "unset" &&
              std::ranges::count(verdict.findings, "an exception", &Fault::got) > 0);
    }
    Questions found(source_->game);
    for (const Fault& fault : verdict.findings) found.Add(fault.board.marks(), fault.truth);
    const Replies before = target_->Try({&convention, 1}, found);
    return std::ranges::any_of(std::array{0, 1, 2, 5, source_->game.cells()}, [&](int value) {
      Convention other = convention;
      other.sets.emplace_back(variable.name, absl::StrCat(value));
      return target_->Try({&other, 1}, found).answers != before.answers;
    });
  }

  CallTarget* target_;
  const CheckerSource* source_;
  const CheckerOptions* options_;
  const Resources* resources_;
};

}  // namespace

void WeighGivenUp(const CheckerSource& source, const Convention& convention, Verdict& verdict) {
  verdict.given_up = source.GivenUpUnder(convention);
  verdict.caveat = source.facts.caveat;
  if (verdict.kind == VerdictKind::kWrong && !verdict.caveat.empty())
    return verdict.Withdraw(absl::StrCat("its answers are wrong, but they cannot be relied on: ",
                                         std::exchange(verdict.caveat, "")));
  for (const GivenUp& statement : verdict.given_up) {
    if (statement.affects.empty()) continue;
    if (verdict.kind == VerdictKind::kLoadError && verdict.alternatives.empty()) {
      if (verdict.names_lack) return;
      return absl::StrAppend(&verdict.error, ". Also, ", statement.ToString());
    }
    // A flag or a name that the game's loop sets is no table of lines.
    const auto is_data = [&](const std::string& name) {
      const Slot* slot = source.Variable(name);
      return slot == nullptr || slot->kind == "grid" || slot->kind == "object" ||
             (slot->kind == "unset" && slot->value != "None");
    };
    if (verdict.kind == VerdictKind::kWrong && std::ranges::any_of(statement.affects, is_data)) {
      return verdict.Withdraw(absl::StrCat(
          "it is wrong as it was loaded, but ", statement.ToString(),
          ". Let that statement finish (--timeout gives it longer), or give the value with --set"));
    }
  }
}

absl::StatusOr<Verdict> VerifyUnder(const ConventionSearch& search, CallTarget& target,
                                    const CheckerSource& source, const CheckerOptions& options,
                                    const Resources& resources) {
  if (search.choice)
    return FunctionVerifier(target, source, options, resources).Verify(*search.choice);
  Verdict verdict(source.game, options.boards);
  if (const auto& stop = search.stop) {
    RunFailure failure = stop->failure;
    if (failure.kind != RunFailure::Kind::kCannotStart) failure.question = 0;
    target.Use(stop->convention);
    verdict.Fail(failure, &target, &stop->board);
  } else {
    const std::string missing = source.MissingModule();
    const bool named = missing.empty() || search.names_lack;
    verdict.Fail(
        {named ? search.refusal : absl::StrCat(missing, ". Without it, ", search.refusal)});
    verdict.names_lack = search.names_lack || !missing.empty();
  }
  WeighGivenUp(source, {}, verdict);
  return verdict;
}

}  // namespace noughts::internal
