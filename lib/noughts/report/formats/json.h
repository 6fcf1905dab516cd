#ifndef NOUGHTS_REPORT_FORMATS_JSON_H_
#define NOUGHTS_REPORT_FORMATS_JSON_H_

#include <string>

#include "noughts/report/value.h"

namespace noughts::internal {

// On one line.
void AppendJson(const Value& value, std::string& out);

// A line for each field, and for each record of a list.
std::string RenderJson(const Record& data);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_FORMATS_JSON_H_
