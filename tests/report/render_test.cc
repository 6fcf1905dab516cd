#include "noughts/document/render.h"

#include "noughts/report/describe.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

using internal::Document;
using internal::Format;

Document WithText(const std::string& text) {
  const internal::Table table = {"", {"text", "count"}, {{text, 1234}}};
  return {.data = {{"text", text}}, .title = "", .sections = {table}, .main_table = table};
}

TEST(Render, AlignsTextAndGroupsDigits) {
  EXPECT_EQ(Render(WithText("misère"), Format::kText),
            "  text    count\n  ------  -----\n  misère  1,234\n");
  EXPECT_EQ(Render(WithText("a"), Format::kMarkdown),
            "| text | count |\n| ---- | ----: |\n| a    | 1,234 |\n");
  EXPECT_EQ(Render(WithText("a"), Format::kCsv), "text,count\na,1234\n");
}

TEST(Render, KeepsUsersTextAsText) {
  EXPECT_THAT(Render(WithText("=1+\"2\""), Format::kCsv), HasSubstr("\"'=1+\"\"2\"\"\",1234"));
  EXPECT_THAT(Render(WithText("-1"), Format::kCsv), HasSubstr("\n-1,"));
  EXPECT_THAT(Render(WithText("<b>|"), Format::kMarkdown), HasSubstr(R"(\<b\>\|)"));
  EXPECT_THAT(Render(WithText("\033[2J"), Format::kText), HasSubstr(R"(\x1b[2J)"));
  EXPECT_THAT(Render(WithText("\"\n\xff"), Format::kJson), HasSubstr(R"("\"\n\ufffd")"));
  EXPECT_THAT(Render(WithText("\x7f\u009b"), Format::kJson), HasSubstr(R"(\u007f\u009b)"));
}

TEST(Render, ColoursOnlyWhenAllowed) {
  const Document census = internal::Describe(Must(TakeCensus(Game())));
  EXPECT_THAT(Render(census, Format::kText, true), HasSubstr("\033["));
  EXPECT_THAT(Render(census, Format::kText, false), Not(HasSubstr("\033")));
}

}  // namespace
}  // namespace noughts::test
