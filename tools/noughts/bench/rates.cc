#include "tools/noughts/bench/rates.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "nlohmann/json.hpp"

namespace noughts::cli {
namespace {

std::string RateText(double per_second, const std::string& items) {
  const auto [scale, prefix] = per_second >= 1e9   ? std::pair(1e9, " billion")
                               : per_second >= 1e6 ? std::pair(1e6, " million")
                               : per_second >= 1e3 ? std::pair(1e3, " thousand")
                                                   : std::pair(1., "");
  const double number = per_second / scale;
  return absl::StrFormat("%.*f%s %s",
                         number < 10    ? 2
                         : number < 100 ? 1
                                        : 0,
                         number, prefix, items);
}

// Two runs differ by more than the repetitions of one, so a few percent always count as noise.
const char* ChangeOf(const Rates::Rate& now, const Rates::Rate& before) {
  constexpr double kLeastNoise = 0.05;
  const double noise = kLeastNoise + now.spread() + before.spread();
  const double ratio = now.median() / before.median();
  return ratio > 1 + noise ? "faster" : 1 / ratio > 1 + noise ? "slower" : "within the noise";
}

// What is left of the user's time once the calling is taken off.
std::string OwnTimeOf(const Rates& run, const std::string& prefix, const std::string& macro) {
  const Rates::Rate* yours = run.Find(prefix + "yours");
  const Rates::Rate* calling = run.Find(prefix + "calling");
  if (yours == nullptr || calling == nullptr) return "";
  const double whole = 1e9 / yours->median();
  const double call = 1e9 / calling->median();
  const std::string item = yours->items.substr(0, yours->items.size() - 1);
  const std::string text = absl::StrFormat(
      "Yours takes %.1f ns for each %s, and the calling alone takes %.1f ns. ", whole, item, call);
  if (whole - call <= whole * (0.05 + yours->spread()) + call * calling->spread())
    return absl::StrCat(text, "Its own time is lost in that. In C++, ", macro,
                        " times it with no calling.");
  return absl::StrFormat("%sThat leaves %.1f ns of its own, or %s a second.", text, whole - call,
                         RateText(1e9 / (whole - call), yours->items));
}

}  // namespace

absl::StatusOr<Rates> Rates::Parse(const std::string& text) try {
  // Google Benchmark writes NaN for some of its statistics, which is no JSON.
  const auto json =
      nlohmann::json::parse(absl::StrReplaceAll(text, {{": NaN", ": null"}, {": -NaN", ": null"}}));
  const auto context = json.value("context", nlohmann::json::object());
  Rates run = {context.value("game", ""), "", {}};
  if (context.contains("cpu"))
    run.machine =
        absl::StrCat(context.value("cpu", ""), " with ", context.value("instruction_set", ""));
  for (const nlohmann::json& entry : json.at("benchmarks")) {
    if (entry.value("run_type", "") == "aggregate") continue;
    const auto name = entry.at("name").get<std::string>();
    const auto rate = entry.at("items_per_second").get<double>();
    if (rate <= 0) return absl::InvalidArgumentError(name + " has no speed");
    auto found = std::ranges::find(run.rates, name, &Rate::name);
    if (found == run.rates.end())
      found = run.rates.insert(found, {name, entry.value("label", "items"), {}});
    found->per_second.insert(std::ranges::upper_bound(found->per_second, rate), rate);
  }
  std::ranges::sort(run.rates, {}, [](const Rate& each) {
    return std::tuple(each.name.starts_with("checker/"), each.name);
  });
  return run;
} catch (const nlohmann::json::exception& error) {
  return absl::InvalidArgumentError(
      absl::StrCat("it is not the JSON of 'noughts bench': ", error.what()));
}

const Rates::Rate* Rates::Find(const std::string& name) const {
  const auto found = std::ranges::find(rates, name, &Rate::name);
  return found == rates.end() ? nullptr : &*found;
}

internal::Document Describe(const Rates& run, const Rates* baseline) {
  internal::Document document;
  document.title = absl::StrCat(run.game, ", on one thread of ", run.machine);
  internal::Table shown = {"", {"benchmark", "a second", "spread"}, {}};
  internal::Table& exact =
      document.main_table = {"", {"benchmark", "items", "items_per_second", "spread"}, {}};
  if (baseline != nullptr) {
    shown.headings.insert(shown.headings.end(), {"before", "its spread", "ratio", "change"});
    exact.headings.insert(exact.headings.end(), {"baseline", "baseline_spread", "ratio", "change"});
  }
  const auto spread = [](const Rates::Rate& rate) {
    return absl::StrFormat("%.1f%%", 100 * rate.spread());
  };
  for (const Rates::Rate& rate : run.rates) {
    internal::List& brief = shown.rows.emplace_back(
        internal::List{rate.name, RateText(rate.median(), rate.items), spread(rate)});
    internal::List& row = exact.rows.emplace_back(internal::List{
        rate.name, rate.items, internal::Real{rate.median()}, internal::Real{rate.spread(), 4}});
    if (baseline == nullptr) continue;
    const Rates::Rate* before = baseline->Find(rate.name);
    if (before == nullptr) {
      for (internal::List* each : {&brief, &row})
        each->insert(each->end(), {{}, {}, {}, "not in the baseline"});
      continue;
    }
    const internal::Real ratio = {rate.median() / before->median()};
    brief.insert(brief.end(), {RateText(before->median(), rate.items), spread(*before), ratio,
                               ChangeOf(rate, *before)});
    row.insert(row.end(), {internal::Real{before->median()}, internal::Real{before->spread(), 4},
                           ratio, ChangeOf(rate, *before)});
  }
  document.sections = {shown};
  for (const std::string& text : {OwnTimeOf(run, "checker/", "NOUGHTS_BENCHMARK_CHECKER"),
                                  OwnTimeOf(run, "playouts/", "NOUGHTS_BENCHMARK_ENGINE")}) {
    if (!text.empty()) document.sections.emplace_back(internal::Paragraph{text});
  }
  return document;
}

std::vector<std::string> Slowdowns(const Rates& run, const Rates& baseline, double most) {
  std::vector<std::string> slow;
  for (const Rates::Rate& rate : run.rates) {
    const Rates::Rate* before = baseline.Find(rate.name);
    if (before != nullptr && before->median() / rate.median() > most)
      slow.push_back(absl::StrFormat("%s takes %.2f times as long as it did", rate.name,
                                     before->median() / rate.median()));
  }
  return slow;
}

}  // namespace noughts::cli
