#include "noughts/notation/reader.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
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
  const auto choose = options.games ? ChooseGameMapping : ChooseBoardMapping;
  NOUGHTS_ASSIGN_OR_RETURN(reader->mapping_, choose(reader->head(), options, reader->games_));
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
  const auto decode = [&](const FieldRow& row) -> std::string {
    if (options_.games) return DecodeMoves(row, mapping_, moves);
    BoardSize size{};
    std::string problem = DecodeBoard(row, mapping_, spelling, cells, marks, size);
    if (!problem.empty()) return problem;
    if (size != BoardSize::Of(board.game())) {
      const absl::StatusOr<Game>& game = games_.Of(size);
      if (!game.ok()) return std::string(game.status().message());
      board = Board(*game);
    }
    Access::MarksOf(board).swap(marks);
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

// As where files have been joined.
bool Reader::IsRepeatedHeader(const FieldRow& row) const {
  return mapping_.format.kind == FileFormat::Kind::kTable &&
         std::ranges::equal(row.fields, mapping_.names, [](absl::string_view field, auto& name) {
           return absl::StripAsciiWhitespace(field) == name;
         });
}

}  // namespace noughts::internal
