// For the commands that take one position, or a file of them.
#pragma once

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/document/document.h"
#include "noughts/report/rows_writer.h"
#include "tools/noughts/command.h"
#include "tools/noughts/options.h"

namespace noughts::cli {

// The position, `own`, the options for reading a file, and the common ones.
std::vector<Option> WithPositionOptions(const std::vector<Option>& own);

// Whether the input is a file, or else one position.
bool HasFileOfPositions(const Arguments& arguments);

absl::StatusOr<internal::RowsFormat> ReadRowsFormat(const Arguments& arguments);

// In the format of --format, where JSON Lines is JSON on one line.
absl::Status ShowResult(const internal::Document& document, const Arguments& arguments,
                        Console& console);

struct Answered {
  internal::Document document;
  bool settled;
  bool lost = false;  // As IsLost.
};

using AnswerPosition = absl::FunctionRef<absl::StatusOr<Answered>(const Solver&, const Position&)>;

// Writes the answer for the position, or for each row of the file. `keys` are the fields of an
// answer that the tables of a file show.
absl::StatusOr<Exit> AnswerPositions(const Arguments& arguments, const TableAndRules& given,
                                     const std::vector<std::string>& keys, AnswerPosition answer,
                                     Console& console);

}  // namespace noughts::cli
