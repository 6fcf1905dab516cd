#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/engine/board.h"
#include "noughts/input/detect/column_mapping.h"
#include "noughts/input/detect/rows.h"
#include "noughts/notation/source.h"

namespace noughts::internal {

// One row of an input: a board, a game, or the reason why it is neither.
struct Entry {
  const FieldRow* row = nullptr;
  const std::vector<std::string>* names = nullptr;  // Of its fields.
  std::string problem;
  const Board* board = nullptr;   // For a game, the one from which it starts.
  std::optional<Position> start;  // The same, if it is a game.
  std::vector<WrittenMove> moves;
};

// Returns false to stop. The entry lasts only for the call.
using EntryVisitor = absl::FunctionRef<bool(const Entry&)>;

// The one reader of boards and games. It works out an input's form from its first megabyte, and
// then streams it. Its errors do not name the input.
class Reader {
 public:
  static absl::StatusOr<std::unique_ptr<Reader>> Open(std::unique_ptr<Source> source,
                                                      const ReadOptions& options);

  const ColumnMapping& mapping() const { return mapping_; }

  // With what the input has settled itself: that it holds games, or its layout.
  const ReadOptions& options() const { return options_; }

  // That of most boards.
  const Game& game() const { return game_; }

  // How it reads the input, for the user.
  std::string Description() const { return Describe(mapping_, options_); }

  // Visits the entries of the first megabyte. This can be repeated, until Read.
  void Preview(EntryVisitor visit);

  // Visits every entry, once.
  absl::Status Read(EntryVisitor visit);

  // The same, with each row's line and its position, or the reason why it has none. For a game,
  // that is its last position.
  absl::Status ReadPositions(
      absl::FunctionRef<bool(uint64_t, const absl::StatusOr<Position>&)> visit);

 private:
  Reader(std::unique_ptr<Source> source, const ReadOptions& options)
      : source_(std::move(source)), options_(options), games_(options.game) {}

  Head head() const { return {head_, source_->done()}; }
  void Visit(Cursor& cursor, EntryVisitor visit);
  absl::Status DecodeRecord(Board& board, Entry& entry);
  bool IsRepeatedHeader(const FieldRow& row) const;

  std::unique_ptr<Source> source_;
  ReadOptions options_;
  GameCache games_;
  std::string head_;
  ColumnMapping mapping_;
  Game game_;
};

}  // namespace noughts::internal
