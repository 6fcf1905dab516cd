#include "tools/noughts/proof_options.h"

#include <array>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/base/version.h"
#include "noughts/engine/game_rules.h"
#include "noughts/notation/formats/source.h"
#include "noughts/proof/check_proof.h"
#include "noughts/report/results/describe_value.h"
#include "noughts/search/proof_number.h"
#include "noughts/search/search.h"
#include "tools/noughts/game_options.h"
#include "tools/noughts/output_file.h"
#include "tools/noughts/position_inputs.h"

namespace noughts::cli {
namespace {

struct CheckedProof {
  Position position;
  Outcome value;
  uint64_t steps;
};

// DataLoss if it does not hold.
absl::StatusOr<CheckedProof> ReadAndCheck(
    absl::FunctionRef<absl::StatusOr<bool>(std::string&)> read_more, const Resources& resources) {
  NOUGHTS_ASSIGN_OR_RETURN(const internal::ProofFile file,
                           internal::ReadProofFile(read_more, internal::MemoryLimit(resources)));
  NOUGHTS_RETURN_IF_ERROR(internal::CheckProof(file, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, Game::FromRules(file.rules));
  Position position(game);
  for (const int cell : file.moves) {
    NOUGHTS_ASSIGN_OR_RETURN(position, position.Play(internal::SpecOf(game).CellAt(cell)));
  }
  constexpr std::array kValues = {Outcome::kXWins, Outcome::kOWins, Outcome::kDraw};
  return CheckedProof{position, kValues[static_cast<size_t>(file.claim)], file.steps.size()};
}

// Rules or a position that are given beside a proof must be its own.
absl::Status RequireGiven(const Position& proved, const Arguments& arguments) {
  NOUGHTS_ASSIGN_OR_RETURN(internal::RulesHint hint, ReadRulesHint(arguments));
  hint.AddDefaults(proved.game().rules());
  if (!hint.size) hint.size = internal::BoardSize::Of(proved.game());
  NOUGHTS_ASSIGN_OR_RETURN(const Position given, ReadPosition(arguments, hint));
  NOUGHTS_RETURN_IF_ERROR(internal::RequireSameGame("the proof", proved.game(), given.game()));
  if (given == proved || (!arguments.Has("BOARD") && !arguments.Has("--moves")))
    return absl::OkStatus();
  return absl::InvalidArgumentError("the proof is for another position: " +
                                    proved.ToBoard().ToString());
}

}  // namespace

absl::StatusOr<SavedProof> SaveProof(const Position& position, const std::string& path,
                                     std::optional<double> seconds, const Resources& resources) {
  NOUGHTS_ASSIGN_OR_RETURN(OutputFile file, OutputFile::Open(path, "the proof"));
  internal::Progress progress(resources, "search", 0);
  internal::Watch watch(progress, seconds);
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<std::string> proof,
                           FindProof(position, internal::ThreadLimit(resources),
                                     internal::SearchBytes(resources), watch));
  NOUGHTS_RETURN_IF_ERROR(watch.status());
  if (!proof) return SavedProof();

  std::string_view rest = *proof;
  const absl::StatusOr<CheckedProof> checked = ReadAndCheck(
      [&](std::string& text) {
        const std::string_view piece = rest.substr(0, 1 << 20);
        text += piece;
        rest.remove_prefix(piece.size());
        return !rest.empty();
      },
      resources);
  if (absl::IsDataLoss(checked.status())) {
    return absl::InternalError(
        absl::StrCat("the search made a proof that does not hold, which is a fault in Noughts: ",
                     checked.status().message()));
  }
  NOUGHTS_RETURN_IF_ERROR(checked.status());
  NOUGHTS_RETURN_IF_ERROR(file.Write(*proof));
  return SavedProof{checked->value, checked->steps,
                    absl::StrCat("A proof of ", internal::Counted(checked->steps, "step"),
                                 " is checked, and saved as ", path, ".")};
}

absl::StatusOr<Exit> CheckProofFile(const Arguments& arguments, const Resources& resources,
                                    Console& console) {
  const std::string path = *arguments.Text("--check");
  const auto blame = [&](const absl::Status& error) {
    return absl::Status(error.code(), absl::StrCat(path, ": ", error.message()));
  };
  const auto source = internal::Source::Open(path);
  if (!source.ok()) return blame(source.status());
  const absl::StatusOr<CheckedProof> checked = ReadAndCheck(
      [&](std::string& text) -> absl::StatusOr<bool> {
        NOUGHTS_RETURN_IF_ERROR((*source)->ReadMore(text));
        return !(*source)->done();
      },
      resources);
  if (!checked.ok() && !absl::IsDataLoss(checked.status())) return blame(checked.status());

  internal::Document document;
  if (checked.ok()) {
    if (const absl::Status same = RequireGiven(checked->position, arguments); !same.ok())
      return blame(same);
    document = internal::DescribeValue(
        checked->position, {checked->value, {}}, false,
        absl::StrCat("The proof holds, in ", internal::Counted(checked->steps, "step"), "."));
    document.data.insert(document.data.end(), {{"holds", true}, {"steps", checked->steps}});
  } else {
    const std::string problem(checked.status().message());
    document.data = {{"version", kVersion}, {"value", {}}, {"holds", false}, {"problem", problem}};
    document.main_table = internal::TableOfKeys({document.data}, {"holds", "problem"});
    document.sections = {
        internal::Paragraph{absl::StrCat("The proof does not hold: ", problem, ".")}};
  }
  NOUGHTS_RETURN_IF_ERROR(ShowResult(document, arguments, console));
  return checked.ok() ? Exit::kFine : Exit::kFoundFault;
}

}  // namespace noughts::cli
