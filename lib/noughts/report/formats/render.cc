#include "noughts/report/formats/render.h"

#include "noughts/report/formats/csv.h"
#include "noughts/report/formats/json.h"
#include "noughts/report/formats/prose.h"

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
