// The files and boards that a command reads.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/advice.h"
#include "noughts/input/detect/column_mapping.h"
#include "noughts/notation/source.h"
#include "tools/noughts/arguments.h"
#include "tools/noughts/command.h"

namespace noughts::cli {

// --symbols, --first, --layout, --board and --pairs, and then `own`.
std::vector<Option> WithReadOptions(const std::vector<Option>& own);

absl::StatusOr<internal::ReadOptions> ReadReadOptions(const Arguments& arguments);

// For the commands in which only a game's moves have a --base.
absl::Status RequireGamesForBase(const internal::ReadOptions& options);

// A word of the command line: "-", a file, or else the text of a board or a game.
class Input {
 public:
  // An error if it is a folder, or is neither a file nor readable as it stands.
  static absl::StatusOr<Input> Find(const std::string& word, const internal::ReadOptions& options);

  const std::string& name() const { return name_; }
  bool is_file() const { return is_file_; }

  absl::StatusOr<std::unique_ptr<internal::Source>> Open() const;

  // The error, with the input's name before it.
  absl::Status Blame(const absl::Status& error) const { return internal::Blame(name_, error); }

 private:
  Input(const std::string& word, bool is_file, std::string encoding)
      : word_(word),
        name_(word == "-" ? "standard input" : word),
        is_file_(is_file),
        encoding_(std::move(encoding)) {}

  std::string word_;
  std::string name_;
  bool is_file_;
  std::string encoding_;
};

}  // namespace noughts::cli
