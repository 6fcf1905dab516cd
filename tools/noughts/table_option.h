// --table, for the commands that need perfect play.
#ifndef NOUGHTS_TOOLS_NOUGHTS_TABLE_OPTION_H_
#define NOUGHTS_TOOLS_NOUGHTS_TABLE_OPTION_H_

#include <memory>

#include "absl/status/statusor.h"
#include "noughts/notation/notation.h"
#include "noughts/solve/oracle.h"
#include "tools/noughts/arguments.h"
#include "tools/noughts/command.h"

namespace noughts::cli {

Option TableOption();

struct TableAndGame {
  std::unique_ptr<internal::TableReader> table;  // Null without the option.

  // What the options say. The table's k and misère are the defaults.
  GameHint hint;

  // So is its size.
  absl::StatusOr<Game> ToGame() const;
};

absl::StatusOr<TableAndGame> ReadTable(const Arguments& arguments);

}  // namespace noughts::cli

#endif  // NOUGHTS_TOOLS_NOUGHTS_TABLE_OPTION_H_
