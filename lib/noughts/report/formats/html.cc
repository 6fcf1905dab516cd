#include "noughts/report/formats/html.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "noughts/report/formats/csv.h"

namespace noughts::internal {

std::string HtmlText(absl::string_view text) {
  return absl::StrReplaceAll(text,
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string CsvLink(const Table& table, const std::string& file_name, const std::string& label) {
  return absl::StrFormat(R"(<a class="csv" download="%s" href="data:text/csv;base64,%s">%s</a>)",
                         HtmlText(file_name), absl::Base64Escape(RenderCsv(table)),
                         HtmlText(label));
}

std::string HtmlTable(const Table& table, const std::string& file_name) {
  const auto kind = [&](size_t column) {
    const auto is_number = [&](const List& row) { return row[column].IsNumber(); };
    return std::ranges::any_of(table.rows, is_number) ? "" : R"( class="words")";
  };
  std::string html =
      absl::StrFormat(R"(<div class="table"><header><h3>%1$s</h3>%2$s</header>)"
                      R"(<div class="scroll" tabindex="0"><table aria-label="%1$s"><thead><tr>)",
                      HtmlText(table.title), CsvLink(table, file_name, "Download CSV"));
  for (size_t i = 0; i < table.headings.size(); ++i)
    absl::StrAppend(&html, "<th", kind(i), ">", HtmlText(table.headings[i]), "</th>");
  html += "</tr></thead><tbody>\n";
  for (const List& row : table.rows) {
    html += table.ends_with_total && &row == &table.rows.back() ? R"(<tr class="total">)" : "<tr>";
    for (size_t i = 0; i < row.size(); ++i) {
      absl::StrAppend(&html, "<td", kind(i), R"( data-label=")", HtmlText(table.headings[i]), "\">",
                      HtmlText(row[i].Readable()));
      if (row[i].get<Fraction>() != nullptr)
        absl::StrAppend(&html, "<small>", row[i].Plain(), "</small>");
      html += "</td>";
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div></div>\n";
}

}  // namespace noughts::internal
