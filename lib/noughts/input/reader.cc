#include "noughts/input/reader.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/input/detect/choose.h"
#include "noughts/input/detect/rows.h"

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
  own.games |= RecordFormat(reader->head(), false).has_value();
  if (own.games && own.layout)
    return absl::InvalidArgumentError(Advice("{layout} is for boards, and does not go with games"));
  NOUGHTS_ASSIGN_OR_RETURN(reader->mapping_,
                           own.games ? ChooseGameMapping(reader->head(), own, reader->games_)
                                     : ChooseBoardMapping(reader->head(), own, reader->games_));
  const ColumnMapping& mapping = reader->mapping_;
  if (mapping.preamble > kMostTitleLines) {
    return absl::FailedPreconditionError(
        absl::StrCat("its first ", Grouped(mapping.preamble), " rows do not fit the best reading (",
                     reader->Description(),
                     Advice("), and are too many for a title; take them out, or give {symbols}")));
  }
  NOUGHTS_ASSIGN_OR_RETURN(reader->game_, reader->games_.Of(mapping.size, mapping.exact));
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

absl::Status Reader::ReadPositions(
    absl::FunctionRef<bool(uint64_t, const absl::StatusOr<Position>&)> visit) {
  const auto position_of = [&](const Entry& entry) -> absl::StatusOr<Position> {
    if (!entry.problem.empty()) return absl::InvalidArgumentError(entry.problem);
    if (!entry.start) return Position::FromBoard(*entry.board);
    Position position = *entry.start;
    const std::optional<IllegalMove> illegal = PlayMoves(entry.moves, mapping_, position);
    if (illegal) return absl::InvalidArgumentError("illegal " + illegal->ToString());
    return position;
  };
  return Read([&](const Entry& entry) { return visit(entry.row->line, position_of(entry)); });
}

void Reader::Visit(Cursor& cursor, EntryVisitor visit) {
  const Spelling spelling = options_.games ? Spelling() : SpellingOf(options_);
  const bool table = mapping_.format.kind == FileFormat::Kind::kTable;
  FileFormat format = mapping_.format;
  size_t preamble = mapping_.preamble;
  RawBoard cells;
  std::vector<Mark> marks;
  Board board(game_);
  Entry entry;
  entry.board = &board;
  entry.names = format.kind == FileFormat::Kind::kJson ? &format.names : &mapping_.names;
  const auto decode = [&](const FieldRow& row) -> std::string {
    if (options_.games) {
      entry.start = Position(game_);
      std::string problem = DecodeMoves(row, mapping_, entry.moves);
      if (!problem.empty() || !format.is_record()) return problem;
      return std::string(DecodeRecord(board, entry).message());
    }
    BoardSize size{};
    std::string problem = DecodeBoard(row, mapping_, spelling, cells, marks, size);
    if (!problem.empty()) return problem;
    if (size != BoardSize::Of(board.game())) {
      const absl::StatusOr<Game>& game = games_.Of(size);
      if (!game.ok()) return std::string(game.status().message());
      board = Board(*game);
    }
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
    return (!entry.problem.empty() && (blank || IsRepeatedHeader(row))) || visit(entry);
  });
}

absl::Status Reader::DecodeRecord(Board& board, Entry& entry) {
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, GameOfRecord(*entry.row, games_));
  board = Board(game);
  NOUGHTS_ASSIGN_OR_RETURN(entry.start, SetUpRecord(*entry.row, entry.moves, board));
  return absl::OkStatus();
}

// As where files have been joined.
bool Reader::IsRepeatedHeader(const FieldRow& row) const {
  return mapping_.format.kind == FileFormat::Kind::kTable &&
         std::ranges::equal(row.fields, mapping_.names, [](absl::string_view field, auto& name) {
           return absl::StripAsciiWhitespace(field) == name;
         });
}

}  // namespace noughts::internal
