#ifndef NOUGHTS_REPORT_FORMATS_HTML_H_
#define NOUGHTS_REPORT_FORMATS_HTML_H_

#include <string>

#include "absl/strings/string_view.h"
#include "noughts/report/document.h"

namespace noughts::internal {

// For an element's content, or for an attribute in double quotes.
std::string HtmlText(absl::string_view text);

// The table under its title, with a link that saves it as `file_name`, in CSV.
std::string HtmlTable(const Table& table, const std::string& file_name);

// A link that saves `table` as CSV. The data is in the link, so it needs no script and no network.
std::string CsvLink(const Table& table, const std::string& file_name, const std::string& label);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_FORMATS_HTML_H_
