#include "noughts/verify/runners/program.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace noughts::internal {

ProgramChecker::ProgramChecker(const Game& game, const std::vector<std::string>& command,
                               double timeout)
    : command_(ShellWords(command)),
      // Each batch is a new process, so batches are large.
      traits_{.own_words = false, .batch_bytes = 1 << 23},
      channel_({command, EnvironmentFor(game)}, timeout) {
  if (game != Game())
    command_ = absl::StrCat(absl::StrJoin(EnvironmentFor(game), " "), " ", command_);
}

Replies ProgramChecker::Ask(const Questions& questions) {
  return channel_.Ask(questions.text(), questions.size(), 1, [&](size_t first, size_t count) {
    return questions.Slice(first, count).text();
  });
}

std::string ProgramChecker::Reproduce(const Questions& questions, size_t i) {
  return absl::StrCat("echo ", questions.cells(i), " | ", command_);
}

std::vector<std::string> EnvironmentFor(const Game& game) {
  return {absl::StrCat("NOUGHTS_ROWS=", game.rows()), absl::StrCat("NOUGHTS_COLS=", game.cols()),
          absl::StrCat("NOUGHTS_K=", game.k())};
}

std::string ShellWords(const std::vector<std::string>& words) {
  return absl::StrJoin(words, " ", [](std::string* text, const std::string& word) {
    const auto plain = [](char c) {
      return absl::ascii_isalnum(c) || absl::StrContains("_-./,:+@%", c);
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) {
      *text += word;
    } else if (absl::StrContains(word, '\'') &&
               word.find_first_of("\"$`\\!") == std::string::npos) {
      absl::StrAppend(text, "\"", word, "\"");
    } else {
      absl::StrAppend(text, "'", absl::StrReplaceAll(word, {{"'", R"('\'')"}}), "'");
    }
  });
}

}  // namespace noughts::internal
