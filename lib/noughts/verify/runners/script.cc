#include "noughts/verify/runners/script.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"
#include "noughts/verify/runners/embedded.h"
#include "noughts/verify/runners/program.h"

namespace noughts::internal {
namespace {

// The adapter's modules come as arguments, a name and then its text, so that no file is written.
constexpr const char* kPythonStart = R"(import sys, types
sys.path[:] = [path for path in sys.path if path]
for name, text in zip(sys.argv[1::2], sys.argv[2::2]):
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(text, name + ".py", "exec"), module.__dict__)
module.main())";

constexpr const char* kNodeStart = R"(const modules = {};
let last;
for (let i = 1; i < process.argv.length; i += 2) {
  const module = {};
  new Function('module', 'require', process.argv[i + 1])(module, (name) => modules[name] || require(name));
  last = modules['./' + process.argv[i]] = module.exports;
}
last.main();)";

std::string Dump(const nlohmann::json& json) {
  return json.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

Launch LaunchOf(const ScriptTask& task) {
  if (task.server) return {.arguments = {}, .server = task.server};
  const bool python = task.path.ends_with(".py");
  Launch launch = {{"node", "-e", kNodeStart}, EnvironmentFor(task.game), true};
  if (python) launch.arguments = {"python3", "-B", "-c", kPythonStart};
  for (const char* part :
       {"stand_ins", "tokens", "page", "loading", "boards", "survey", "serving"}) {
    const std::string name = absl::StrCat("noughts_", part);
    const std::string text(EmbeddedFile(name + (python ? ".py" : ".js")));
    if (!text.empty()) launch.arguments.insert(launch.arguments.end(), {name, text});
  }
  launch.environment.push_back("NOUGHTS_TASK=" + Dump({{"path", task.path},
                                                       {"name", task.name},
                                                       {"call", task.call},
                                                       {"referee", task.referee},
                                                       {"rows", task.game.rows()},
                                                       {"cols", task.game.cols()},
                                                       {"k", task.game.k()}}));
  return launch;
}

std::string Setting(const Convention& convention) {
  return absl::StrCat("=",
                      Dump({{"shape", convention.shape},
                            {"symbols", convention.symbols},
                            {"call", convention.call},
                            {"board_in", convention.board_in},
                            {"player_in", convention.player_in},
                            {"answer_in", convention.answer_in}}),
                      "\n");
}

// With one call, the player is whoever moved last, or for an agent whoever is to move.
void AppendCalls(const Questions& questions, size_t i, size_t calls, bool agent,
                 std::string& request) {
  const int last = std::max<int>(questions.truth(i).last_move, 0);
  const absl::string_view cells = questions.cells(i);
  for (size_t call = 0; call < calls; ++call) {
    const bool o = calls == 1 ? cells[last] == (agent ? 'X' : 'O') : call == 1;
    absl::StrAppend(&request, cells, o ? " O " : " X ", last, "\n");
  }
}

std::string RequestFor(const Convention& convention, size_t calls, bool agent,
                       const Questions& questions, size_t first, size_t count) {
  std::string request = Setting(convention);
  for (size_t i = first; i < first + count; ++i) AppendCalls(questions, i, calls, agent, request);
  return request;
}

void ReadFacts(const nlohmann::json& json, SourceFacts& facts) {
  facts = {};
  facts.error = json.value("error", "");
  if (!facts.error.empty()) return;
  for (const auto& parameter : json.at("params")) {
    facts.parameters.push_back({parameter.at("name"), parameter.at("optional")});
  }
  if (const nlohmann::json& own = json.at("own"); !own.is_null()) {
    facts.own_shape = own.at("shape");
    facts.own_empty = own.at("empty");
  }
  json.at("trouble").get_to(facts.trouble);
  json.at("callees").get_to(facts.callees);
  json.at("board_in").get_to(facts.board_in);
  json.at("player_in").get_to(facts.player_in);
  json.at("marks").get_to(facts.marks);
  json.at("compared").get_to(facts.compared);
  json.at("literals").get_to(facts.literals);
  for (const auto& [name, flag] :
       {std::pair("property", &facts.property), std::pair("numbered", &facts.numbered),
        std::pair("numpy", &facts.numpy), std::pair("keys", &facts.keys),
        std::pair("trivial", &facts.trivial), std::pair("in_page", &facts.in_page)}) {
    *flag = json.value(name, false);
  }
}

}  // namespace

bool IsScript(const std::string& path) {
  return std::ranges::any_of(std::array{".py", ".js", ".mjs", ".cjs", ".jsx"},
                             [&](const char* end) { return path.ends_with(end); });
}

Script::Script(ScriptTask task)
    : task_(std::move(task)), channel_(LaunchOf(task_), task_.timeout) {}

std::optional<RunFailure> Script::Describe(SourceFacts& facts) {
  std::string reply;
  std::optional<RunFailure> failure =
      channel_.Exchange("?\n", 1, [&](absl::string_view line) { reply = std::string(line); });
  if (!failure) {
    try {
      ReadFacts(nlohmann::json::parse(reply), facts);
    } catch (const nlohmann::json::exception&) {
      facts.error =
          "it has too many names and values to describe; move the checker to a file of its own";
    }
    if (!facts.error.empty()) failure = RunFailure{RunFailure::Kind::kCannotStart, facts.error};
  } else if (failure->kind != RunFailure::Kind::kCannotStart) {
    failure->what += " while it is being loaded";
    if (failure->kind != RunFailure::Kind::kHang) failure->kind = RunFailure::Kind::kCannotStart;
  }
  return failure;
}

Replies Script::Try(std::span<const Convention> conventions, const Questions& questions) {
  std::vector<size_t> ends;
  std::string request;
  for (const Convention& convention : conventions) {
    const size_t calls = TraitsOf(convention).calls();
    request += RequestFor(convention, calls, task_.agent, questions, 0, questions.size());
    ends.push_back((ends.empty() ? 0 : ends.back()) + calls * questions.size());
  }
  Replies replies;
  replies.failure = channel_.Exchange(request, ends.back(), [&](absl::string_view line) {
    replies.answers.push_back(channel_.table().Intern(absl::StripAsciiWhitespace(line)));
  });
  if (replies.failure)
    replies.failure->question =
        std::ranges::upper_bound(ends, replies.answers.size()) - ends.begin();
  return replies;
}

CheckerTraits Script::TraitsOf(const Convention& convention) const {
  return task_.agent ? CheckerTraits() : convention.TraitsFor(task_.name);
}

void Script::Use(const Convention& convention) {
  convention_ = convention;
  traits_ = TraitsOf(convention);
}

Replies Script::Ask(const Questions& questions) {
  const auto request = [&](size_t first, size_t count) {
    return RequestFor(convention_, traits_.calls(), task_.agent, questions, first, count);
  };
  return channel_.Ask(request(0, questions.size()), questions.size(), traits_.calls(), request);
}

std::string Script::Reproduce(const Questions& questions, size_t i) {
  // Of two calls, the one about the winner tells more.
  Questions one = questions.Slice(i, 1);
  std::string request = Setting(convention_) + "$";
  AppendCalls(one, 0, 1, task_.agent, request);
  nlohmann::json shown;
  channel_.Exchange(request, 1, [&](absl::string_view line) {
    shown = nlohmann::json::parse(line.begin(), line.end(), nullptr, false);
  });
  constexpr std::array<const char*, 5> kVariables = {"board", "player", "row", "col", "cell"};
  if (!shown.is_array() || shown.size() != kVariables.size()) return convention_.call;
  std::vector<std::pair<std::string, std::string>> values = {
      {"rows", absl::StrCat(task_.game.rows())},
      {"cols", absl::StrCat(task_.game.cols())},
      {"k", absl::StrCat(task_.game.k())}};
  for (size_t at = 0; at < kVariables.size(); ++at)
    values.emplace_back(kVariables[at],
                        shown[at].is_string() ? shown[at].get<std::string>() : "undefined");
  std::string text;
  if (!convention_.board_in.empty())
    absl::StrAppend(&text, convention_.board_in, " = ", Substitute("board", values), "; ");
  if (!convention_.player_in.empty())
    absl::StrAppend(&text, convention_.player_in, " = ", Substitute("player", values), "; ");
  return text + Substitute(convention_.call, values);
}

}  // namespace noughts::internal
