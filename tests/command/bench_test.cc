#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/shell.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

constexpr const char* kBriefBench = "noughts bench --min-time 0.001 ";

TEST(BenchCommand, TimesEverythingUnderAnyRules) {
  for (const std::string rules :
       {"", "--size 3x4 -k 3 --gravity", "--size 3 --misere", "--size 2x5 -k 3 --exact",
        "--size 3 --wrap --maker-breaker", "--size 2x2x2 -k 2"}) {
    const Ran ran = Shell(absl::StrCat(kBriefBench, "--format json ", rules));
    ASSERT_EQ(ran.exit, 0) << rules << ran.err;
    const nlohmann::json json = ran.Json();
    std::set<std::string> names;
    for (const nlohmann::json& each : json["benchmarks"]) {
      names.insert(each["run_name"].get<std::string>());
      EXPECT_TRUE(each["items_per_second"].is_number()) << each;
    }
    EXPECT_THAT(names, ElementsAre("checker/all-lines", "checker/batch", "checker/bitboard",
                                   "checker/incremental", "checker/scalar", "perft/noughts",
                                   "playouts/noughts"));
    EXPECT_THAT(json["context"]["instruction_set"].get<std::string>(), testing::Not(IsEmpty()));
  }
}

// The baselines are so far off that no machine's noise matters.
TEST(BenchCommand, ComparesWithABaseline) {
  const Folder folder;
  const auto compare = [&](const std::string& rates, const std::string& options) {
    folder.Write("b.json", absl::StrCat(R"({"benchmarks": [)", rates, "]}"));
    return Shell(absl::StrCat(kBriefBench, "--filter scalar --baseline b.json ", options), folder);
  };
  const auto rate = [](const std::string& number) {
    return absl::StrCat(R"({"name": "checker/scalar", "items_per_second": )", number, "}");
  };
  EXPECT_THAT(compare(rate("1"), "").out, HasSubstr("faster"));
  EXPECT_EQ(compare(rate("1"), "--max-slowdown 1").exit, 0);
  EXPECT_THAT(compare(rate("1e15"), "").out, HasSubstr("slower"));
  EXPECT_EQ(compare(rate("1e15"), "").exit, 0);
  EXPECT_EQ(compare(rate("1e15"), "--max-slowdown 2").exit, 1);
  EXPECT_THAT(compare(absl::StrCat(rate("1e-9"), ",", rate("1"), ",", rate("1e15")), "").out,
              HasSubstr("within the noise"));
  EXPECT_THAT(compare("", "").err, HasSubstr("the baseline has none of these"));
}

TEST(BenchCommand, RefusesWhatItCannotUse) {
  const Folder folder;
  ASSERT_EQ(Shell(absl::StrCat(kBriefBench, "--filter batch --format json > b.json"), folder).exit,
            0);
  ExpectRefused("noughts bench --size 4 --baseline b.json", "it is for another game", folder);
  ExpectRefused("echo no > c.json; noughts bench --baseline c.json", "c.json", folder);
  ExpectRefused("noughts bench --max-slowdown 2", "goes with --baseline");
  ExpectRefused("noughts bench --filter '('", "--filter");
  ExpectRefused("noughts bench --filter nothing", "--filter");
}

}  // namespace
}  // namespace noughts::test
