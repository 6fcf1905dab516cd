#include "tools/noughts/options.h"

#include <cmath>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"

namespace noughts::cli {
namespace {

constexpr int kMaxThreads = 4096;
// JSON repeats the seed, and its readers keep 53 bits.
constexpr uint64_t kMaxSeed = (uint64_t{1} << 53) - 1;

absl::StatusOr<uint64_t> ParseBytes(const std::string& text) {
  const std::string upper = absl::AsciiStrToUpper(text);
  const size_t digits = std::min(upper.find_first_not_of("0123456789. "), upper.size());
  std::string_view unit = std::string_view(upper).substr(digits);
  if (unit.ends_with('B')) unit.remove_suffix(unit.size() == 3 && unit[1] == 'I' ? 2 : 1);
  const size_t power = unit.empty() ? 0 : std::string_view(" KMGT").find(unit.front());
  double number = 0;
  if (unit.size() <= 1 && power != std::string_view::npos &&
      absl::SimpleAtod(upper.substr(0, digits), &number)) {
    const double bytes = std::ldexp(number, 10 * static_cast<int>(power));
    if (bytes >= 1 && bytes < 0x1p63) return static_cast<uint64_t>(bytes);
  }
  return Arguments::Refuse("--memory", text, "expected a size such as 512M or 1.5G");
}

}  // namespace

std::vector<Option> WithResourceOptions(std::vector<Option> options) {
  options.insert(options.end(), {{"--threads", "N", "The most threads to use (default: all cores)"},
                                 {"--memory", "SIZE",
                                  "The most memory to use, such as 2G (default: what is free)"}});
  return options;
}

std::vector<Option> WithCommonOptions(const std::vector<Option>& own,
                                      const std::vector<std::string>& formats) {
  std::vector<Option> options = WithGameOptions(own);
  const std::string others = absl::StrJoin(formats.begin() + 1, formats.end() - 1, ", ");
  options.push_back({"--format", "F",
                     absl::StrCat(formats.front(), " (default), ", others, " or ", formats.back()),
                     formats});
  return WithResourceOptions(options);
}

Option AnswersOption() {
  return {"--answers", "KIND",
          "What a number for each move means: probabilities, or scores whose top moves are played "
          "evenly",
          NamesOfAnswers()};
}

absl::StatusOr<Answers> ReadAnswers(const Arguments& arguments) {
  if (!arguments.Has("--answers")) return Answers::kUnsaid;
  NOUGHTS_ASSIGN_OR_RETURN(const int index, arguments.Choice<int>("--answers", NamesOfAnswers()));
  return static_cast<Answers>(index + 1);
}

Option FirstOption() {
  return {"--first", "WHO", "Who starts: x (default), o or either", {"x", "o", "either"}};
}

Option SeedOption() { return {"--seed", "S", "Seed for the random choices (default 1)"}; }

absl::StatusOr<internal::Format> ReadFormat(const Arguments& arguments) {
  return arguments.Choice<internal::Format>("--format", {"text", "json", "csv", "markdown"});
}

absl::StatusOr<Starter> ReadFirst(const Arguments& arguments) {
  return arguments.Choice<Starter>("--first", {"x", "o", "either"});
}

absl::StatusOr<uint64_t> ReadSeed(const Arguments& arguments) {
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<uint64_t> seed,
                           arguments.Number("--seed", 0, kMaxSeed));
  return seed.value_or(1);
}

absl::StatusOr<Resources> ReadResources(const Arguments& arguments, Console& console) {
  Resources resources;
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<int> threads,
                           arguments.SmallNumber("--threads", 1, kMaxThreads));
  resources.threads = threads.value_or(0);
  if (const std::optional<std::string> text = arguments.Text("--memory")) {
    NOUGHTS_ASSIGN_OR_RETURN(resources.memory_bytes, ParseBytes(*text));
  }
  resources.progress = [&console](std::string_view task, double done) {
    return console.Progress(task, done);
  };
  return resources;
}

void ShareMachine(int ranks, Resources& resources) {
  if (ranks == 1) return;
  if (resources.memory_bytes == 0) resources.memory_bytes = internal::UsableMemory() / ranks + 1;
  if (resources.threads == 0) {
    const auto cores = static_cast<int>(std::thread::hardware_concurrency());
    resources.threads = std::clamp(cores / ranks, 1, internal::UsableCores());
  }
}

}  // namespace noughts::cli
