#include "noughts/input/files.h"

#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/input/reader.h"

namespace noughts {

absl::StatusOr<Input> Input::Find(const std::string& word, const ReadOptions& options) {
  std::error_code error;
  const std::filesystem::file_status file = std::filesystem::status(word, error);
  const bool folder = std::filesystem::is_directory(file);
  if (word == "-" || (std::filesystem::exists(file) && !folder)) return File(word);

  // "../.." is both a folder and a board.
  std::string reason;
  const std::string plain = internal::WithoutNumpyTypes(word);
  internal::RawBoard cells;
  if (options.games || absl::StrContains(word, '\n')) {
    const absl::Status read = internal::Reader::Open(internal::Source::Of(word), options).status();
    if (absl::IsNotFound(read)) reason = std::string(read.message());
  } else if (!internal::SplitBoard(plain, internal::SpellingOf(options), cells) &&
             !word.starts_with('{') && !word.starts_with("[{")) {
    reason = internal::ExplainCells(cells, internal::SpellingOf(options), std::nullopt);
  }
  if (reason.empty()) return Text(word);
  if (folder) {
    return absl::InvalidArgumentError(absl::StrCat(word, ": it is a folder; name the files in it"));
  }
  const bool board_like = cells.unknown() * 3 <= cells.cells.size();
  return absl::NotFoundError(absl::StrCat("'", word, "' is not a file (", error.message(),
                                          ") and not a ", options.games ? "game" : "board",
                                          board_like ? absl::StrCat(" (", reason, ")") : ""));
}

absl::StatusOr<std::unique_ptr<internal::Source>> Input::Open(const ReadOptions& options) const {
  return is_file_ ? internal::Source::Open(word_, options.encoding) : internal::Source::Of(word_);
}

absl::Status Input::ReadPositions(
    const ReadOptions& options,
    const std::function<void(const Game&, const std::string& reading)>& start,
    const std::function<bool(uint64_t line, const absl::StatusOr<Position>&)>& visit) const {
  NOUGHTS_ASSIGN_OR_RETURN(auto source, Open(options));
  NOUGHTS_ASSIGN_OR_RETURN(const auto reader, internal::Reader::Open(std::move(source), options));
  start(reader->game(), reader->Description());
  return reader->ReadPositions(visit);
}

}  // namespace noughts
