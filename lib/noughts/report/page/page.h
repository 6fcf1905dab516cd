#ifndef NOUGHTS_REPORT_PAGE_PAGE_H_
#define NOUGHTS_REPORT_PAGE_PAGE_H_

#include <map>
#include <string>
#include <string_view>

#include "noughts/report/page/report_data.h"

namespace noughts::internal {

// One self-contained HTML page. `command` is what made it.
std::string RenderPage(const ReportData& report, const std::string& command);

// The text of each file in report/page, by its name. The builds generate this.
std::map<std::string, std::string_view> PageFiles();

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_PAGE_PAGE_H_
