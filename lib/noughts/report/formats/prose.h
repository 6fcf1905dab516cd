// The two formats for people.
#ifndef NOUGHTS_REPORT_FORMATS_PROSE_H_
#define NOUGHTS_REPORT_FORMATS_PROSE_H_

#include <string>
#include <string_view>

#include "noughts/report/document.h"

namespace noughts::internal {

std::string RenderText(const Document& document, bool colour);
std::string RenderMarkdown(const Document& document);

// The text with its control characters spelled out, so that it cannot drive a terminal.
std::string Printable(std::string_view text);

// A line of text for each row of a board, with the marked cells in brackets.
std::vector<std::string> DrawBoard(const Board& board, std::span<const Cell> marked = {});

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_FORMATS_PROSE_H_
