// Every form of file is first cut into rows of text fields. Which fields hold the board, and what
// their cells mean, is then the same question for all of them.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "noughts/base/advice.h"
#include "noughts/notation/source.h"
#include "noughts/notation/tokens.h"

namespace noughts::internal {

// A row with more columns is reported.
inline constexpr size_t kMaxColumns = 1000;

// The limit on lists and objects inside each other.
inline constexpr int kMaxNesting = 64;

struct FileFormat {
  enum class Kind : uint8_t {
    kTable,   // A row for each line.
    kGrids,   // A row for each block of lines, with the block as its one field.
    kColumn,  // One row, with all the lines in one field, joined by ";".
    kJson,    // A row for each value under `key`; the fields are that value and its neighbours.
    kPsq,     // This and the rest are records of games.
    kRec,
    kSgf,
    kPgn,
  };

  // Besides characters: a run of spaces, a run of two or more, and none.
  static constexpr char kSpaces = ' ';
  static constexpr char kWideSpaces = '\1';
  static constexpr char kWholeLine = '\n';

  // What JSON gives to a row.
  enum class Take : uint8_t { kValue, kItemsOfValue, kKeyItself, kValueOfAnyKey };

  Kind kind = Kind::kTable;
  char delimiter = ',';
  std::string key = {};  // Empty for values that are under no key.
  Take take = Take::kValue;
  bool json_lines = false;  // After a syntax error, it goes on with the next line.
  bool games = false;
  bool key_recurs = false;  // It names a field of many records, and is no one record's id.

  // The names of the fields, where the form itself has them. Cutting adds those that it meets.
  std::vector<std::string> names = {};

  bool is_record() const { return kind >= Kind::kPsq; }
};

// The fields of a record's row. The size is "COLUMNS:ROWS", or one number for both. A set-up stone
// is B, W or E for none, and a point. The mover is B or W.
struct RecordField {
  enum Index : uint8_t { kResult, kSize, kRule, kSetUp, kMover, kMoves };
};

// The problem of a row such as [[[0, 1], [0, 0], [1, 0]], ...].
inline std::string PlanesProblem() {
  return Advice("it holds planes of 0 and 1; {layout=pettingzoo} or {layout=openspiel} reads them");
}

struct FieldRow {
  uint64_t line = 0;
  int lines = 1;  // How many it covers.
  std::vector<absl::string_view> fields;
  std::string problem;  // Why it could not be cut.

  absl::string_view field(size_t i) const { return i < fields.size() ? fields[i] : ""; }

  // Whether it has nothing but spaces and delimiters.
  bool blank() const;
};

// Returns false to stop. The row lasts only for the call.
using RowVisitor = absl::FunctionRef<bool(const FieldRow&)>;

// Cuts the text into rows. Errors are left in the cursor.
void ParseRows(FileFormat& format, const Spelling& spelling, Cursor& cursor, RowVisitor visit);

// Its parts, one for each kind of form.
void ParseTable(const FileFormat& format, const Spelling& spelling, Cursor& cursor,
                RowVisitor visit);
void ParseGrids(const Spelling& spelling, Cursor& cursor, RowVisitor visit);
void ParseJson(FileFormat& format, const Spelling& spelling, Cursor& cursor, RowVisitor visit);
void ParsePsq(bool rec, Cursor& cursor, RowVisitor visit);
void ParsePgn(Cursor& cursor, RowVisitor visit);
void ParseSgf(Cursor& cursor, RowVisitor visit);

// Whether a line is a comment: it starts with '#', '%', "//" or a Markdown fence, and that is no
// cell.
bool IsComment(absl::string_view line, const Spelling& spelling);

// The first rows of a text, as one form cuts them.
class Sample {
 public:
  Sample(FileFormat format, const Spelling& spelling, Head head, size_t most_rows);

  Sample(const Sample&) = delete;
  Sample& operator=(const Sample&) = delete;

  const FileFormat& format() const { return format_; }
  const std::vector<FieldRow>& rows() const { return rows_; }
  const absl::Status& status() const { return status_; }

  // The most common number of fields.
  size_t width() const { return width_; }

 private:
  FileFormat format_;
  std::deque<std::string> texts_;
  std::vector<FieldRow> rows_;
  absl::Status status_;
  size_t width_ = 0;
};

// The forms that a text may have, the likeliest first. `key` is the user's choice of a JSON key.
std::vector<FileFormat> JsonFormats(Head head, const Spelling& spelling, const std::string& key,
                                    bool games);
std::vector<FileFormat> TableFormats(Head head);
// The form of a text that says by its start that it is a record of games.
std::optional<FileFormat> RecordFormat(Head head, bool games);

// "comma-separated", "JSON Lines" and so on.
std::string NameOf(const FileFormat& format);

}  // namespace noughts::internal
