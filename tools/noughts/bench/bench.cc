#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/notation/source.h"
#include "noughts/report/describe.h"
#include "tools/noughts/bench/rates.h"
#include "tools/noughts/bench/runs.h"
#include "tools/noughts/options.h"
#include "tools/noughts/users_code.h"

namespace noughts::cli {
namespace {

using Benchmarks = std::vector<internal::Benchmark>;

absl::StatusOr<Rates> ReadBaseline(const std::string& path, const Arguments& arguments,
                                   const Game& game) {
  constexpr size_t kMostBytes = 16 << 20;
  NOUGHTS_ASSIGN_OR_RETURN(const auto source,
                           internal::Source::Open(path, arguments.Text("--encoding").value_or("")));
  std::string text;
  while (!source->done()) {
    NOUGHTS_RETURN_IF_ERROR(source->ReadMore(text));
    if (text.size() > kMostBytes) return absl::OutOfRangeError("it has more than 16M");
  }
  NOUGHTS_ASSIGN_OR_RETURN(Rates rates, Rates::Parse(text));
  if (!rates.game.empty() && rates.game != game.ToString())
    return absl::InvalidArgumentError(
        absl::StrCat("it is for another game: ", rates.game, ", and not ", game.ToString()));
  return rates;
}

absl::StatusOr<std::optional<double>> ReadMostSlowdown(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.Text("--max-slowdown");
  if (!text) return std::nullopt;
  if (!arguments.Has("--baseline"))
    return absl::InvalidArgumentError("--max-slowdown goes with --baseline");
  if (double ratio = 0; absl::SimpleAtod(*text, &ratio) && ratio >= 1) return ratio;
  return Arguments::Refuse("--max-slowdown", *text, "expected a ratio of 1 or more, such as 1.2");
}

// The user's benchmarks. If the code is wrong there are none, and `fault` says why.
absl::StatusOr<Benchmarks> UsersBenchmarks(const Arguments& arguments, const Game& game,
                                           const Resources& resources, Console& console,
                                           std::optional<internal::Document>& fault) {
  if (arguments.Has("--engine")) {
    NOUGHTS_ASSIGN_OR_RETURN(const VerifiedEngine verified,
                             VerifyUsersEngine(arguments, game, {}, resources, console));
    if (!verified.verdict.finding) return BenchmarksOf(game, verified.engine);
    fault = Describe(verified.verdict, 1);
    return Benchmarks();
  }
  if (!arguments.Has("TARGET") && !arguments.Has(kRest)) {
    std::vector<Option> of_targets = CheckerCallingOptions();
    std::erase_if(of_targets, [](const Option& option) { return option.name == "--unconfined"; });
    NOUGHTS_RETURN_IF_ERROR(
        RefuseAny(arguments, of_targets, "is for your own code; give it, as FILE:NAME"));
    return Benchmarks();
  }
  NOUGHTS_ASSIGN_OR_RETURN(const TargetVerdicts result,
                           VerifyUsersCode(arguments, game, {}, resources, console, true));
  if (!result.single)
    return absl::InvalidArgumentError("give one checker to time, as FILE:NAME or after --");
  const internal::Verdict& verdict = result.verdicts.front();
  if (verdict.kind == internal::VerdictKind::kLoadError)
    return absl::FailedPreconditionError(absl::StrCat(verdict.target, ": ", verdict.error));
  if (verdict.kind != internal::VerdictKind::kPass) {
    fault = Describe(verdict);
    return Benchmarks();
  }
  console.Note(absl::StrCat(verdict.target, ": ", HeadlineOf(verdict)));
  return BenchmarksOf(game, verdict.checker);
}

absl::StatusOr<Exit> RunBench(const Arguments& arguments, Console& console) {
  constexpr double kUsualSeconds = 0.2;
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, ReadGame(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<double> seconds, arguments.Seconds("--min-time"));
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<double> most, ReadMostSlowdown(arguments));
  std::optional<Rates> baseline;
  if (const std::optional<std::string> path = arguments.Text("--baseline")) {
    const absl::StatusOr<Rates> read = ReadBaseline(*path, arguments, game);
    if (!read.ok()) return internal::Blame(*path, read.status());
    baseline = *read;
  }

  std::optional<internal::Document> fault;
  NOUGHTS_ASSIGN_OR_RETURN(Benchmarks benchmarks,
                           UsersBenchmarks(arguments, game, resources, console, fault));
  if (fault) {
    console.Show(*fault, format);
    console.Note("it is wrong, so it is not timed");
    return Exit::kFoundFault;
  }
  const RunOptions options = {game.ToString(), arguments.Text("--filter").value_or("."),
                              seconds.value_or(kUsualSeconds), benchmarks.empty()};
  benchmarks.insert(benchmarks.end(),
                    {internal::PerftBenchmark(game), internal::PlayoutsBenchmark(game)});
  std::ranges::move(internal::CheckerBenchmarks(game), std::back_inserter(benchmarks));
  NOUGHTS_ASSIGN_OR_RETURN(const std::string json, RunBenchmarks(benchmarks, options, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const Rates run, Rates::Parse(json));
  if (format == internal::Format::kJson) {
    console.Write(json);
  } else {
    console.Show(Describe(run, baseline ? &*baseline : nullptr), format);
  }
  if (!baseline) return Exit::kFine;

  if (std::ranges::none_of(
          run.rates, [&](const Rates::Rate& rate) { return baseline->Find(rate.name) != nullptr; }))
    return absl::InvalidArgumentError("the baseline has none of these benchmarks");
  if (!baseline->machine.empty() && baseline->machine != run.machine)
    console.Note("the baseline is from " + baseline->machine);
  const std::vector<std::string> slow = Slowdowns(run, *baseline, most.value_or(HUGE_VAL));
  for (const std::string& sentence : slow) console.Note(sentence);
  return slow.empty() ? Exit::kFine : Exit::kFoundFault;
}

}  // namespace

Command BenchCommand() {
  std::vector<Option> options = {
      {"TARGET", "TARGET", "Your own checker, as for verify. It is verified first"},
      {kRest, "COMMAND", "A program that is a checker, or with --engine an engine"},
      EngineOption(),
      {"--filter", "REGEX", "Only the benchmarks whose names match"},
      {"--min-time", "SECONDS", "For each of a benchmark's five repetitions (default 0.2)"},
      {"--baseline", "FILE", "The JSON of an earlier run, to compare with"},
      {"--max-slowdown", "RATIO",
       "With --baseline: exit 1 if a benchmark takes more than this many times as long"}};
  std::ranges::move(CheckerCallingOptions(), std::back_inserter(options));
  return {.name = "bench",
          .summary = "Time moves and win checks, and your own checker or engine beside ours",
          .example = "noughts bench --game connect4",
          .options = WithCommonOptions(options),
          .run = RunBench};
}

}  // namespace noughts::cli
