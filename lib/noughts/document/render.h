#pragma once

// Documents as text, in each format.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/string_view.h"
#include "noughts/document/document.h"
#include "noughts/document/value.h"

namespace noughts::internal {

enum class Format : uint8_t { kText, kJson, kCsv, kMarkdown };

// `colour` allows a terminal's escape codes in text. In every format, users' text stays text.
std::string Render(const Document& document, Format format, bool colour = false);

// The two formats for people.

std::string RenderText(const Document& document, bool colour);
std::string RenderMarkdown(const Document& document);

// The text with its control characters spelled out, so that it cannot drive a terminal.
std::string Printable(std::string_view text);

// A line of text for each row of a board, with the marked cells in brackets.
std::vector<std::string> DrawBoard(const Board& board, std::span<const Cell> marked = {});

// On one line.
void AppendJson(const Value& value, std::string& out);

// A line for each field, and for each record of a list.
std::string RenderJson(const Record& data);

// Text that a spreadsheet would run as a formula gets an apostrophe in front.
void AppendCsvRow(const List& row, std::string& out);

std::string RenderCsv(const Table& table);

// For an element's content, or for an attribute in double quotes.
std::string HtmlText(absl::string_view text);

// The table under its title, with a link that saves it as `file_name`, in CSV.
std::string HtmlTable(const Table& table, const std::string& file_name);

// A link that saves `table` as CSV. The data is in the link, so it needs no script and no network.
std::string CsvLink(const Table& table, const std::string& file_name, const std::string& label);

struct JunitCase {
  std::string name;
  std::string problem;  // "failure", "error", or nothing if it passed.
  std::string message;
  std::string details;
};

std::string RenderJunit(const std::string& suite, std::span<const JunitCase> cases);

// Where output that streams goes, and the notes beside it. `write` returns false to stop.
struct Sink {
  std::function<bool(std::string_view)> write;
  std::function<void(const std::string&)> note = [](const std::string&) {};
};

}  // namespace noughts::internal
