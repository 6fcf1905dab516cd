#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "noughts/base/version.h"
#include "tools/manual/manual.h"

namespace noughts::cli {
namespace {

std::string Roff(const std::string& text) {
  return absl::StrReplaceAll(text, {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}});
}

constexpr const char* kManOpening = R"(.SH NAME
noughts \- exhaustive analysis of tic-tac-toe and k in a row
.SH SYNOPSIS
.B noughts
.I COMMAND
.RI [ OPTION ...]
.SH DESCRIPTION
Counts, classifies and solves every position of k in a row on a rectangle, and proves win checkers
right or wrong.
.PP
A board is its rows joined by slashes, with a dot for an empty cell, as in
.BR XO./XO./X.. .
A move is a cell number, from 1, row by row.
Results go to standard output; notes, progress and errors go to standard error.
.SH COMMANDS
)";

constexpr const char* kManClosing = R"(.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.B NOUGHTS_ISA
Pins the vector code, such as AVX2 or SCALAR.
.SH EXIT STATUS
.TP
.B 0
Done, and nothing is wrong.
.TP
.B 1
Done, and something is wrong with what was examined.
.TP
.B 2
The job could not be done.
.SH SEE ALSO
The manual, which is installed in
.IR share/doc/noughts .
)";

}  // namespace

std::string ManPage(const std::vector<Command>& commands) {
  std::string page = absl::StrCat(R"(.TH NOUGHTS 1 "" "noughts )", std::string(kVersion),
                                  "\" \"User Commands\"\n", kManOpening);
  for (const Command& command : commands) {
    absl::StrAppend(&page, ".SS noughts ", command.name, "\n", Roff(command.summary), ".\n");
    for (const Option& option : command.options) {
      const bool named = option.name.starts_with('-');
      absl::StrAppend(&page, ".TP\n", named ? "\\fB" + Roff(option.name) + " " : "", "\\fI",
                      option.value, option.many ? "..." : "", "\\fR\n\\&", Roff(option.help), "\n");
    }
    absl::StrAppend(&page, ".PP\nExample:\n.B ", Roff(command.example), "\n");
  }
  return page + kManClosing;
}

}  // namespace noughts::cli
