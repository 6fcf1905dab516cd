#include "noughts/document/render.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "nlohmann/json.hpp"

namespace noughts::internal {
namespace {

// XML can hold neither control characters nor broken UTF-8, even as references.
std::string EscapeXml(const std::string& text) {
  const std::string valid = nlohmann::json::parse(
      nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  std::vector<std::string> lines = absl::StrSplit(valid, '\n');
  for (std::string& line : lines) line = Printable(line);
  return absl::StrReplaceAll(absl::StrJoin(lines, "\n"), {{"&", "&amp;"},
                                                          {"<", "&lt;"},
                                                          {">", "&gt;"},
                                                          {"\"", "&quot;"},
                                                          {"\uFFFE", "\uFFFD"},
                                                          {"\uFFFF", "\uFFFD"}});
}

}  // namespace

std::string RenderJunit(const std::string& suite, std::span<const JunitCase> cases) {
  const std::string counts =
      absl::StrFormat(R"(tests="%d" failures="%d" errors="%d")", cases.size(),
                      std::ranges::count(cases, "failure", &JunitCase::problem),
                      std::ranges::count(cases, "error", &JunitCase::problem));
  std::string xml = absl::StrFormat(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n  <testsuite name=\"%s\" %s>\n",
      counts, EscapeXml(suite), counts);
  for (const JunitCase& each : cases) {
    absl::StrAppendFormat(&xml, "    <testcase classname=\"noughts.verify\" name=\"%s\">\n",
                          EscapeXml(each.name));
    if (each.problem.empty()) {
      absl::StrAppendFormat(&xml, "      <system-out>%s</system-out>\n", EscapeXml(each.details));
    } else {
      absl::StrAppendFormat(&xml, "      <%1$s message=\"%2$s\">%3$s</%1$s>\n", each.problem,
                            EscapeXml(each.message), EscapeXml(each.details));
    }
    xml += "    </testcase>\n";
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace noughts::internal
