#include "noughts/document/render.h"

namespace noughts::internal {

std::string Render(const Document& document, Format format, bool colour) {
  switch (format) {
    case Format::kJson:
      return RenderJson(document.data);
    case Format::kCsv:
      return RenderCsv(document.main_table);
    case Format::kMarkdown:
      return RenderMarkdown(document);
    case Format::kText:
      break;
  }
  return RenderText(document, colour);
}

}  // namespace noughts::internal
