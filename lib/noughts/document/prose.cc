#include "noughts/document/render.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "noughts/engine/game_rules.h"

namespace noughts::internal {
namespace {

// Characters, not bytes.
size_t Width(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

std::string EscapeMarkdown(std::string_view text) {
  std::string escaped;
  for (const char c : Printable(text)) {
    if (std::string_view("\\`*_[]<>|&~$").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

// A table's cells, headings first, padded to their columns. Numbers go to the right.
struct Aligned {
  Aligned(const Table& table, std::string (*escape)(std::string_view), size_t least_width)
      : widths(table.headings.size(), least_width), numeric(table.headings.size()) {
    rows.push_back(table.headings);
    for (const List& values : table.rows) {
      rows.emplace_back();
      for (size_t i = 0; i < values.size(); ++i) {
        rows.back().push_back(escape(values[i].Readable()));
        if (values[i].IsNumber()) numeric[i] = true;
      }
    }
    for (const std::vector<std::string>& row : rows) {
      for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], Width(row[i]));
    }
    for (std::vector<std::string>& row : rows) {
      for (size_t i = 0; i < row.size(); ++i) {
        row[i].insert(numeric[i] ? 0 : row[i].size(), widths[i] - Width(row[i]), ' ');
      }
    }
  }

  std::vector<std::vector<std::string>> rows;
  std::vector<size_t> widths;
  std::vector<bool> numeric;
};

class TextWriter {
 public:
  explicit TextWriter(bool colour) : colour_(colour) {}

  std::string Heading(const std::string& title) const {
    if (title.empty()) return "";
    return absl::StrCat(colour_ ? "\033[1m" : "", Printable(title), colour_ ? "\033[0m" : "", "\n");
  }

  std::string operator()(const Paragraph& paragraph) const {
    return Printable(paragraph.text) + "\n";
  }

  std::string operator()(const Table& table) const {
    const Aligned aligned(table, Printable, 1);
    std::vector<std::string> rule;
    rule.reserve(aligned.widths.size());
    for (const size_t width : aligned.widths) rule.emplace_back(width, '-');
    std::string out = Heading(table.title);
    for (size_t i = 0; i < aligned.rows.size(); ++i) {
      if (i == 1 || (table.ends_with_total && i + 1 == aligned.rows.size())) out += Row(rule);
      out += Row(aligned.rows[i]);
    }
    return out;
  }

  // The notes stand to the right of the board.
  std::string operator()(const Drawing& drawing) const {
    const std::vector<std::string> board = DrawBoard(drawing.board, drawing.marked);
    std::string out = Heading(drawing.title);
    for (size_t i = 0; i < std::max(board.size(), drawing.notes.size()); ++i) {
      out += Row({i < board.size() ? board[i] : std::string(board[0].size(), ' '),
                  i < drawing.notes.size() ? Printable(drawing.notes[i]) : ""});
    }
    return out;
  }

  std::string operator()(const Listing& listing) const {
    std::string out = Heading(listing.title);
    for (const std::string& line : listing.lines) out += Row({Printable(line)});
    return out;
  }

 private:
  static std::string Row(const std::vector<std::string>& cells) {
    std::string line = "  " + absl::StrJoin(cells, "  ");
    absl::StripTrailingAsciiWhitespace(&line);
    return line + "\n";
  }

  bool colour_;
};

class MarkdownWriter {
 public:
  std::string operator()(const Paragraph& paragraph) const {
    return EscapeMarkdown(paragraph.text) + "\n";
  }

  std::string operator()(const Table& table) const {
    const Aligned aligned(table, EscapeMarkdown, 3);
    std::vector<std::string> rule;
    rule.reserve(aligned.widths.size());
    for (size_t i = 0; i < aligned.widths.size(); ++i) {
      rule.push_back(std::string(aligned.widths[i] - 1, '-') + (aligned.numeric[i] ? ":" : "-"));
    }
    std::string out = Heading(table.title) + Row(aligned.rows[0]) + Row(rule);
    for (size_t i = 1; i < aligned.rows.size(); ++i) out += Row(aligned.rows[i]);
    return out;
  }

  std::string operator()(const Drawing& drawing) const {
    std::string out =
        absl::StrCat(Heading(drawing.title), "```\n",
                     absl::StrJoin(DrawBoard(drawing.board, drawing.marked), "\n"), "\n```\n");
    if (!drawing.notes.empty()) out += "\n";
    for (const std::string& note : drawing.notes)
      absl::StrAppend(&out, "- ", EscapeMarkdown(note), "\n");
    return out;
  }

  // No text can close an indented block.
  std::string operator()(const Listing& listing) const {
    std::string out = Heading(listing.title);
    for (const std::string& line : listing.lines)
      absl::StrAppend(&out, "    ", Printable(line), "\n");
    return out;
  }

 private:
  static std::string Heading(const std::string& title) {
    return title.empty() ? "" : absl::StrCat("## ", EscapeMarkdown(title), "\n\n");
  }

  static std::string Row(const std::vector<std::string>& cells) {
    return absl::StrCat("| ", absl::StrJoin(cells, " | "), " |\n");
  }
};

template <typename Writer>
std::string WriteSections(std::string out, const Document& document, const Writer& writer) {
  for (const Section& section : document.sections) {
    absl::StrAppend(&out, out.empty() ? "" : "\n", std::visit(writer, section));
  }
  return out;
}

}  // namespace

std::string RenderText(const Document& document, bool colour) {
  const TextWriter writer(colour);
  return WriteSections(writer.Heading(document.title), document, writer);
}

std::string RenderMarkdown(const Document& document) {
  const std::string title =
      document.title.empty() ? "" : absl::StrCat("# ", EscapeMarkdown(document.title), "\n");
  return WriteSections(title, document, MarkdownWriter());
}

std::string Printable(std::string_view text) {
  std::string printable;
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  for (size_t end = 0; end < text.size();) {
    const size_t start = end;
    UChar32 code = 0;
    U8_NEXT(bytes, end, text.size(), code);  // NOLINT(bugprone-inc-dec-in-conditions)
    if (code < 0) {
      end = start + 1;
      absl::StrAppendFormat(&printable, "\\x%02x", bytes[start]);
    } else if (code < ' ' || (code >= 0x7F && code < 0xA0)) {
      absl::StrAppendFormat(&printable, "\\x%02x", code);
    } else {
      printable += text.substr(start, end - start);
    }
  }
  return printable;
}

std::vector<std::string> DrawBoard(const Board& board, std::span<const Cell> marked) {
  return DrawCells(board.game(), [&](int cell) -> std::string {
    const bool mark = std::ranges::count(marked, SpecOf(board.game()).CellAt(cell)) > 0;
    return {mark ? '[' : ' ', ToString(board.marks()[cell]).front(), mark ? ']' : ' '};
  });
}

}  // namespace noughts::internal
