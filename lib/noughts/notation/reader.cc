#include "noughts/notation/reader.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/notation/detect/board_row.h"
#include "noughts/notation/detect/choose.h"
#include "noughts/notation/detect/fit.h"

namespace noughts::internal {

absl::StatusOr<std::unique_ptr<Reader>> Reader::Open(std::unique_ptr<Source> source,
                                                     const ReadOptions& options) {
  std::unique_ptr<Reader> reader(new Reader(std::move(source), options));
  // More than the longest line, so that a longer one is refused at once.
  while (!reader->source_->done() && reader->head_.size() <= kMaxLineBytes) {
    NOUGHTS_RETURN_IF_ERROR(reader->source_->ReadMore(reader->head_));
  }
  NOUGHTS_RETURN_IF_ERROR(RequireKnownFormat(reader->head()));
  ReadOptions& own = reader->options_;
  own.games |= RecordFormat(reader->head()).has_value();
  if (own.games && own.layout)
    return absl::InvalidArgumentError("--layout is for boards, and does not go with games");
  NOUGHTS_ASSIGN_OR_RETURN(reader->mapping_,
                           own.games ? ChooseGameMapping(reader->head(), own, reader->games_)
                                     : ChooseBoardMapping(reader->head(), own, reader->games_));
  NOUGHTS_ASSIGN_OR_RETURN(reader->game_, reader->games_.Of(reader->mapping_.size));
  return reader;
}

void Reader::Preview(EntryVisitor visit) {
  Cursor cursor(head());
  Visit(cursor, visit);
}

absl::Status Reader::Read(EntryVisitor visit) {
  Cursor cursor(head(), source_.get());
  Visit(cursor, visit);
  return cursor.status();
}

void Reader::Visit(Cursor& cursor, EntryVisitor visit) {
  const Spelling spelling = options_.games ? Spelling() : options_.spelling();
  const bool table = mapping_.format.kind == FileFormat::Kind::kTable;
  FileFormat format = mapping_.format;
  size_t preamble = mapping_.preamble;
  RawBoard cells;
  std::vector<Mark> marks;
  std::vector<WrittenMove> moves;
  Board board(game_);
  Entry entry;
  entry.board = &board;
  entry.names = format.kind == FileFormat::Kind::kJson ? &format.names : &mapping_.names;
  const auto decode = [&](const FieldRow& row) -> std::string {
    std::string problem = format.is_record() ? ResizeForRecord(row, board) : "";
    if (options_.games) return problem.empty() ? DecodeMoves(row, mapping_, moves) : problem;
    BoardSize size{};
    problem = DecodeBoard(row, mapping_, spelling, cells, marks, size);
    if (problem.empty()) problem = Resize(size, board);
    if (!problem.empty()) return problem;
    Access::MarksOf(board).swap(marks);
    if (IsForMover(spelling.layout)) TakeEitherViewOfEnd(board, options_.first);
    return "";
  };
  ParseRows(format, spelling, cursor, [&](const FieldRow& row) {
    if (preamble > 0) {
      --preamble;
      return true;
    }
    const bool blank = table && row.blank();
    if (blank && !mapping_.blank_rows) return true;
    entry.row = &row;
    entry.problem = decode(row);
    entry.moves = moves;
    return (!entry.problem.empty() && (blank || IsRepeatedHeader(row))) || visit(entry);
  });
}

std::string Reader::Resize(BoardSize size, Board& board) {
  if (size == BoardSize::Of(board.game())) return "";
  const absl::StatusOr<Game>& game = games_.Of(size);
  if (game.ok()) board = Board(*game);
  return std::string(game.status().message());
}

std::string Reader::ResizeForRecord(const FieldRow& row, Board& board) {
  if (!row.problem.empty()) return row.problem;
  const std::optional<BoardSize> size = SizeOfRecord(row);
  if (!size) return "its size is not a number";
  if (size == options_.game.size.value_or(*size)) return Resize(*size, board);
  return absl::StrCat("it is ", SizeText(size->spec()), ", not ", SizeText(game_));
}

// As where files have been joined.
bool Reader::IsRepeatedHeader(const FieldRow& row) const {
  return mapping_.format.kind == FileFormat::Kind::kTable &&
         std::ranges::equal(row.fields, mapping_.names, [](absl::string_view field, auto& name) {
           return absl::StripAsciiWhitespace(field) == name;
         });
}

}  // namespace noughts::internal
