#pragma once

// Messages name the option that would help. Each front end spells options in its own way.

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace noughts::internal {

// By default options are keywords, as in `time_limit` and `layout="relative"`. The command calls
// this once, at its start, to get `--time-limit` and `--layout relative`.
void SpellOptionsForCommandLine();
bool OptionsAreKeywords();

// An option, with its value if that is not empty. The value of a flag is "True".
std::string OptionText(absl::string_view name, absl::string_view value = "");

// Puts OptionText in place of each "{name}" and "{name=value}". The text is never the user's.
std::string Advice(absl::string_view text);

// The error, with the same kind, and with the name of a file or an option before its message.
absl::Status Blame(absl::string_view name, const absl::Status& error);

// The words as a shell would need them.
std::string ShellWords(const std::vector<std::string>& words);

}  // namespace noughts::internal
