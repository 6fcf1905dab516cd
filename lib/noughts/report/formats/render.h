#ifndef NOUGHTS_REPORT_FORMATS_RENDER_H_
#define NOUGHTS_REPORT_FORMATS_RENDER_H_

#include <cstdint>
#include <string>

#include "noughts/report/document.h"

namespace noughts::internal {

enum class Format : uint8_t { kText, kJson, kCsv, kMarkdown };

// `colour` allows a terminal's escape codes in text. In every format, users' text stays text.
std::string Render(const Document& document, Format format, bool colour = false);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_FORMATS_RENDER_H_
