#include "noughts/foreign/runners/languages.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/status_macros.h"
#include "noughts/foreign/runners/embedded.h"
#include "noughts/foreign/runners/native_adapter.h"
#include "noughts/foreign/runners/program.h"
#include "noughts/foreign/runners/scratch.h"

namespace noughts::internal {
namespace {

// The command that starts the adapter, to which the task's arguments are added.
absl::StatusOr<Names> AdapterCommand(Language language, const std::string& scratch_path) {
  NOUGHTS_ASSIGN_OR_RETURN(const std::filesystem::path folder, AdapterFolder());
  if (language == Language::kPython) return Names{"python3", "-B", folder / "noughts_serving.py"};
  if (language == Language::kJavaScript) {
    return Names{"node", "--expose-internals", "--experimental-vm-modules", "--no-warnings",
                 folder / "serving.js"};
  }
  static const ToolOutput built = [&] {
    Names command = {
        "javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none", "-d", "classes"};
    for (const auto& [name, text] : AdapterFiles()) {
      if (name.ends_with(".java")) command.push_back(name);
    }
    return RunTool(command, folder);
  }();
  if (!built.ok) {
    return absl::UnavailableError("Java needs a JDK, of version 11 or later: " +
                                  built.log.substr(0, built.log.find('\n')));
  }
  Names command = absl::StrSplit(
      "java -XX:+UseSerialGC -XX:-UsePerfData -XX:-OmitStackTraceInFastThrow "
      "-Djava.awt.headless=true",
      ' ');
  command.insert(command.end(),
                 {"-Djava.io.tmpdir=" + scratch_path, "-cp", folder / "classes", "noughts.Server"});
  return command;
}

// A script may open its data by a path from the folder where the command was run.
std::vector<std::filesystem::path> EntriesNamedBy(const std::filesystem::path& file,
                                                  const std::filesystem::path& start) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  const std::string source = std::move(text).str();
  std::vector<std::filesystem::path> named;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(start, error)) {
    for (const char* before : {"'", "\"", "./"}) {
      if (absl::StrContains(source, before + entry.path().filename().string()))
        named.push_back(entry);
    }
  }
  return named;
}

}  // namespace

std::optional<Language> LanguageOf(const std::filesystem::path& file) {
  constexpr std::array<std::pair<Language, const char*>, 4> kEndings = {{
      {Language::kPython, ".py"},
      {Language::kJavaScript, ".js .mjs .cjs .jsx .ts .mts .tsx"},
      {Language::kJava, ".java"},
      {Language::kNative, ".c .cc .cpp .cxx"},
  }};
  for (const auto& [language, endings] : kEndings) {
    const Names list = absl::StrSplit(endings, ' ');
    if (std::ranges::count(list, absl::AsciiStrToLower(file.extension().string())) > 0)
      return language;
  }
  return std::nullopt;
}

bool IsToolFolder(const std::filesystem::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name == "node_modules" || name == "__pycache__" ||
         name == "__MACOSX" || name == "venv" || name == "CMakeFiles";
}

absl::StatusOr<std::unique_ptr<Adapter>> OpenAdapter(const Game& game, const std::string& file,
                                                     const TargetOptions& options) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error))
    return absl::NotFoundError(error ? "cannot open it: " + error.message() : "it is not a file");
  const std::optional<Language> language =
      file.ends_with(".h") || file.ends_with(".hpp") ? Language::kNative : LanguageOf(file);
  if (!language) {
    return absl::InvalidArgumentError(
        "it is not in Python, JavaScript, TypeScript, C, C++ or Java, by its name; run any other "
        "program as: noughts verify -- COMMAND");
  }
  const std::filesystem::path whole = std::filesystem::absolute(file);
  const std::filesystem::path folder = std::filesystem::canonical(whole.parent_path());
  const std::filesystem::path start = std::filesystem::current_path(error);
  AdapterTask task = {game, *language, folder / whole.filename(), options.timeout, options.keep};
  NOUGHTS_ASSIGN_OR_RETURN(
      task.launch, LaunchIn(folder, game, options.unconfined, EntriesNamedBy(whole, start)));
  task.launch.side_channel = true;
  task.launch.environment.push_back("NOUGHTS_ENCODING=" + options.encoding);
  if (language == Language::kJavaScript) {
    // Debian's packages are not on the path of other builds of Node.js.
    const char* given = std::getenv("NODE_PATH");
    task.launch.environment.push_back(
        absl::StrCat("NODE_PATH=", given != nullptr ? given : "/usr/share/nodejs"));
  }
  if (language == Language::kNative) return NativeAdapter::Open(std::move(task), options.encoding);

  NOUGHTS_ASSIGN_OR_RETURN(task.launch.arguments, AdapterCommand(*language, task.scratch().path()));
  task.launch.arguments.insert(
      task.launch.arguments.end(),
      {task.launch.folder / whole.filename(), task.scratch().path(), start,
       absl::StrCat(game.layers() * game.rows()), absl::StrCat(game.cols()), absl::StrCat(game.k()),
       absl::StrCat(task.patience())});
  return std::make_unique<Adapter>(std::move(task));
}

}  // namespace noughts::internal
