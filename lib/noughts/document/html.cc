#include "noughts/document/render.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace noughts::internal {

std::string HtmlText(absl::string_view text) {
  return absl::StrReplaceAll(text,
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

namespace {

// A spreadsheet takes 1/12 for a date. So a chance is a decimal, with its exact parts at the end.
Table WithoutFractions(Table table) {
  constexpr int kDecimals = 15;
  for (size_t column = 0, end = table.headings.size(); column < end; ++column) {
    const auto is_chance = [&](const List& row) { return row[column].get<Fraction>() != nullptr; };
    if (std::ranges::none_of(table.rows, is_chance)) continue;
    for (const char* part : {" numerator", " denominator"})
      table.headings.push_back(table.headings[column] + part);
    for (List& row : table.rows) {
      if (!is_chance(row)) {
        row.resize(row.size() + 2);
        continue;
      }
      const auto [above, below] = *row[column].get<Fraction>();
      row[column] = Real{static_cast<double>(above) / static_cast<double>(below), kDecimals};
      row.insert(row.end(), {above, below});
    }
  }
  return table;
}

}  // namespace

std::string CsvLink(const Table& table, const std::string& file_name, const std::string& label) {
  return absl::StrFormat(R"(<a class="csv" download="%s" href="data:text/csv;base64,%s">%s</a>)",
                         HtmlText(file_name),
                         absl::Base64Escape(RenderCsv(WithoutFractions(table))), HtmlText(label));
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
