#include "noughts/input/boards.h"

#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/input/detect/rows.h"
#include "noughts/input/reader.h"

namespace noughts {
namespace {

absl::StatusOr<Board> ReadOneBoard(const std::string& text, const PartialRules& hint) {
  // By itself, a board has no other columns around it.
  const internal::Spelling spelling = {.size = hint.size};
  if (internal::RawBoard cells;
      !absl::StrContains(text, '\n') && !internal::SplitBoard(text, spelling, cells)) {
    return absl::InvalidArgumentError(internal::ExplainCells(cells, spelling, std::nullopt));
  }
  NOUGHTS_ASSIGN_OR_RETURN(
      const auto reader,
      internal::Reader::Open(internal::Source::Of(text), {.game = hint, .has_options = false}));
  std::vector<Board> boards;
  std::string problem;
  NOUGHTS_RETURN_IF_ERROR(reader->Read([&](const internal::Entry& entry) {
    problem = boards.empty() ? entry.problem : "it holds more than one";
    boards.push_back(*entry.board);
    return problem.empty();
  }));
  if (boards.empty()) problem = "it is empty";
  if (!problem.empty()) return absl::InvalidArgumentError(problem);
  return boards.front();
}

}  // namespace

absl::StatusOr<Board> ParseBoardWith(std::string_view text, const PartialRules& hint) {
  const std::string whole = internal::WithoutNumpyTypes({text.data(), text.size()});
  absl::StatusOr<Board> board = ReadOneBoard(whole, hint);
  if (board.ok()) return board;
  // The reader's advice is about options that only files have.
  const std::string reason = absl::IsFailedPrecondition(board.status())
                                 ? "its numbers can be read in two ways; write it with X and O"
                                 : std::string(board.status().message());
  return absl::InvalidArgumentError(
      absl::StrCat("cannot read the board ", internal::Excerpt(whole), ": ", reason));
}

absl::StatusOr<Board> ParseBoard(std::string_view text) { return ParseBoardWith(text, {}); }

absl::StatusOr<Board> ParseBoardOf(const Game& game, std::string_view text) {
  return ParseBoardWith(text, PartialRules::Of(game));
}

absl::StatusOr<std::vector<Board>> ReadBoards(const std::string& path,
                                              const std::optional<Game>& game) {
  std::vector<Board> boards;
  std::string place = path;
  const auto read = [&]() -> absl::Status {
    NOUGHTS_ASSIGN_OR_RETURN(auto source, internal::Source::Open(path));
    const ReadOptions options = {.game = game ? PartialRules::Of(*game) : PartialRules()};
    NOUGHTS_ASSIGN_OR_RETURN(const auto reader, internal::Reader::Open(std::move(source), options));
    absl::Status bad_row;
    NOUGHTS_RETURN_IF_ERROR(reader->Read([&](const internal::Entry& entry) {
      if (entry.problem.empty()) {
        boards.push_back(*entry.board);
      } else {
        absl::StrAppend(&place, ":", entry.row->line);
        bad_row = absl::InvalidArgumentError(entry.problem);
      }
      return bad_row.ok();
    }));
    return bad_row;
  };
  const absl::Status status = read();
  if (status.ok()) return boards;
  return absl::Status(status.code(), absl::StrCat(place, ": ", status.message()));
}

}  // namespace noughts
