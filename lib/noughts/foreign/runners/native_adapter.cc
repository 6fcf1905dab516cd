#include "noughts/foreign/runners/native_adapter.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "noughts/base/status_macros.h"
#include "noughts/foreign/conventions/names.h"
#include "noughts/foreign/runners/embedded.h"

namespace noughts::internal {
namespace {

// The words of an environment variable, as make would use it.
Names WordsOfSetting(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return absl::StrSplit(value != nullptr && *value != '\0' ? value : otherwise, ' ',
                        absl::SkipEmpty());
}

// The first error, with plain file names.
std::string FirstErrorIn(const std::string& log, const std::filesystem::path& folder) {
  const Names lines = absl::StrSplit(log, '\n');
  const auto error = std::ranges::find_if(
      lines, [](const std::string& line) { return absl::StrContains(line, "error"); });
  return absl::StrReplaceAll(error != lines.end() ? *error : lines[0],
                             {{folder.string() + "/", ""}, {"noughts_main", "main"}});
}

absl::StatusOr<std::string> BuildDriver() {
  NOUGHTS_ASSIGN_OR_RETURN(const std::filesystem::path folder, AdapterFolder());
  Names command = WordsOfSetting("CXX", "c++");
  command.insert(command.end(), {"-std=c++17", "-O2", "-w", "-U_FORTIFY_SOURCE", "-rdynamic",
                                 "driver.cc", "-o", "driver", "-ldl"});
  const ToolOutput built = RunTool(command, folder);
  if (built.ok) return folder / "driver";
  return absl::UnavailableError("C and C++ need a compiler for C++17, as c++ or in CXX: " +
                                FirstErrorIn(built.log, folder));
}

}  // namespace

NativeAdapter::NativeAdapter(AdapterTask task)
    : Adapter(std::move(task)), is_c_(this->task().file.extension() == ".c") {}

absl::StatusOr<std::unique_ptr<Adapter>> NativeAdapter::Open(AdapterTask task,
                                                             const std::string& encoding) {
  auto adapter = std::make_unique<NativeAdapter>(std::move(task));
  adapter->encoding_ = encoding;
  NOUGHTS_RETURN_IF_ERROR(adapter->Inspect());
  return adapter;
}

ToolOutput NativeAdapter::Compile(const std::string& file, const Names& options) const {
  const std::filesystem::path folder = task().file.parent_path();
  Names command = is_c_ ? WordsOfSetting("CC", "cc") : WordsOfSetting("CXX", "c++");
  command.insert(
      command.end(),
      {"-Dmain=noughts_main", "-fPIC", "-fvisibility=hidden", "-ffunction-sections", "-idirafter",
       ".", "-iquote", folder, "-idirafter", folder / "include", "-iquote", folder / "../include"});
  if (!encoding_.empty()) command.push_back("-finput-charset=" + encoding_);
  if (!is_c_) command.insert(command.end(), {"-fno-access-control", "-fpermissive"});
  for (const Names& more : {dialect_, WordsOfSetting(is_c_ ? "CFLAGS" : "CXXFLAGS", ""),
                            Names{"-x", is_c_ ? "c" : "c++", file, "-x", "none"}, options})
    command.insert(command.end(), more.begin(), more.end());
  return RunTool(command, task().scratch().path());
}

absl::Status NativeAdapter::Inspect() {
  const ScratchFolder& scratch = task().scratch();
  for (const char* name : {"conio.h", "windows.h", "Windows.h"})
    NOUGHTS_RETURN_IF_ERROR(scratch.Write(name, AdapterFiles()["console_stand_in.h"]));
  const std::vector<Names> dialects =
      is_c_ ? std::vector<Names>{{},
                                 {"-std=gnu99", "-Wno-error=implicit-function-declaration",
                                  "-Wno-error=implicit-int"}}
            : std::vector<Names>{{"-std=gnu++17"}, {"-std=gnu++20"}, {"-std=gnu++14"}};
  std::string error;
  for (const Names& dialect : dialects) {
    dialect_ = dialect;
    source_ = {};
    ToolOutput run = Compile(task().file, {"-E", "-dD"});
    source_.Read(run.out);
    const bool clang = absl::StrContains(run.out, "#define __clang__");
    Names options = {"-c",
                     "-o",
                     "types.o",
                     "-O0",
                     "-gdwarf-4",
                     "-Wreturn-type",
                     "-fno-eliminate-unused-debug-types",
                     clang ? "-fstandalone-debug" : "-femit-class-debug-always"};
    if (is_c_ || source_.identifiers.contains("inline") ||
        source_.identifiers.contains("constexpr") || clang)
      options.emplace_back(clang ? "-femit-all-decls" : "-fkeep-inline-functions");
    if (run.ok) run = Compile(task().file, options);
    if (!run.started)
      return absl::InvalidArgumentError(run.log + "; install a compiler, or name it in CC or CXX");
    if (!run.ok) {
      if (error.empty()) error = FirstErrorIn(run.log, task().file.parent_path());
      continue;
    }
    NoteMissingReturns(run.log);
    const ToolOutput dump = RunTool({"readelf", "--debug-dump=info", "types.o"}, scratch.path());
    if (!dump.ok)
      return absl::UnavailableError("C and C++ need readelf, from GNU binutils: " +
                                    FirstErrorIn(dump.log, scratch.path()));
    program_.Read(dump.out, source_.identifiers, is_c_);
    AddCompanions();
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError("it does not compile: " + error);
}

void NativeAdapter::NoteMissingReturns(const std::string& log) {
  for (const absl::string_view warning : absl::StrSplit(log, '\n')) {
    const Names parts = absl::StrSplit(warning, ':');
    int line = 0;
    if (!absl::StrContains(warning, "-Wreturn-type") || parts.size() < 2 ||
        !absl::SimpleAtoi(parts[1], &line))
      continue;
    const Unit* holder = nullptr;
    for (const Unit& unit : source_.units) {
      if (unit.file == parts[0] && unit.role != "statement" && unit.line <= line &&
          (holder == nullptr || unit.line >= holder->line))
        holder = &unit;
    }
    if (holder != nullptr) valueless_.insert(holder->name);
  }
}

// For each header of the user's, the source file of the same name.
void NativeAdapter::AddCompanions() {
  NameSet done;
  for (size_t before = 0; before != source_.files.size();) {
    before = source_.files.size();
    for (const std::filesystem::path header : NameSet(source_.files)) {
      for (const std::filesystem::path& folder :
           {header.parent_path(), task().file.parent_path()}) {
        for (const std::string& ending : is_c_ ? Names{".c"} : Names{".cpp", ".cc", ".cxx"}) {
          const std::string file = (folder / header.stem()).string() + ending;
          const std::string object = absl::StrCat("companion", companions_.size(), ".o");
          std::error_code error;
          if (source_.files.contains(file) || !done.insert(file).second ||
              !std::filesystem::exists(file, error))
            continue;
          if (!Compile(file, {"-c", "-w", task().timed ? "-O2" : "-O0", "-o", object}).ok) continue;
          companions_.push_back(object);
          source_.Read(Compile(file, {"-E", "-dD"}).out);
        }
      }
    }
  }
}

std::optional<RunFailure> NativeAdapter::ReadUnits(std::vector<Unit>& units) {
  // A function of a namespace is defined as `game::won`, as a method is.
  for (Unit& unit : source_.units) {
    if (program_.Find(unit.title, 0) == nullptr && program_.Find(unit.name, 0) != nullptr &&
        !unit.title.empty())
      unit.title = unit.name;
  }
  units = source_.units;
  for (const NativeFunction& function : program_.functions) {
    if (function.owner != nullptr)
      units.push_back({.role = "class", .title = function.owner->name, .file = task().file});
  }
  return std::nullopt;
}

std::optional<RunFailure> NativeAdapter::Bind(const std::string& title, const Names& names,
                                              TargetFacts& facts) {
  const auto unit = std::ranges::find(source_.units, title, &Unit::title);
  const NativeFunction* function =
      program_.Find(title, unit != source_.units.end() ? unit->parameters.size() : 0);
  if (function == nullptr && !title.empty()) {
    return RunFailure{unit == source_.units.end()
                          ? "it has no " + title
                          : absl::StrCat("the compiler tells no types for ", title,
                                         "; if it is a template, verify a function that calls it")};
  }
  set_title(title);
  facts = harness_
              .emplace(task().game, source_, program_, function,
                       NameSet(names.begin(), names.end()), is_c_)
              .facts();
  facts_ = &facts;
  may_not_return_ = false;
  for (const std::string& name : valueless_) {
    if (name == "main" || (name != KeyOfPath(title) && std::ranges::count(names, name) == 0))
      continue;
    may_not_return_ = true;
    facts.caveat =
        absl::StrCat("the compiler warns that ", name, " can end without returning a value");
  }
  bodies_.clear();
  return std::nullopt;
}

absl::Status NativeAdapter::BuildHarness() {
  constexpr int kMostCellsUnoptimised = 12;
  // What a function gives when it ends without a value depends on the optimiser.
  const bool optimise =
      (task().timed || task().game.cells() > kMostCellsUnoptimised) && !may_not_return_;
  Names options = {optimise ? "-O2" : "-O0",
                   "-w",
                   "-fno-strict-aliasing",
                   "-fwrapv",
                   "-U_FORTIFY_SOURCE",
                   "-shared",
                   "-o",
                   "harness.so",
                   "-include",
                   "harness.h",
                   "-include",
                   task().file,
                   "-Wl,--gc-sections,-z,norelro,--allow-multiple-definition"};
  for (const char* name :
       {"malloc", "calloc", "realloc", "free", "exit", "system", "sleep", "usleep", "nanosleep"})
    options.push_back(absl::StrCat("-Wl,--wrap=", name));
  for (const Names& more : {companions_, WordsOfSetting("LDLIBS", "-lm")})
    options.insert(options.end(), more.begin(), more.end());
  NOUGHTS_RETURN_IF_ERROR(task().scratch().Write("harness.h", AdapterFiles()["harness.h"]));
  while (true) {
    Names bodies = bodies_;
    for (std::string& body : bodies) body = errors_.contains(body) ? "" : body;
    NOUGHTS_RETURN_IF_ERROR(task().scratch().Write("harness.txt", harness_->Source(bodies)));
    const ToolOutput built = Compile("harness.txt", options);
    if (built.ok) return absl::OkStatus();
    const size_t known = errors_.size();
    for (size_t i = 0; i < bodies_.size(); ++i) {
      const size_t at = built.log.find(absl::StrCat("noughts_call_", i, ":"));
      if (at == std::string::npos) continue;
      const std::string error = FirstErrorIn(built.log.substr(at), task().file.parent_path());
      errors_.emplace(bodies_[i],
                      absl::StrReplaceAll(error.substr(std::min(error.find("error"), error.size())),
                                          {{"error: #error", "error:"}}));
    }
    if (errors_.size() == known)
      return absl::InvalidArgumentError("a call of it does not compile: " +
                                        FirstErrorIn(built.log, task().file.parent_path()));
  }
}

std::optional<RunFailure> NativeAdapter::Start() {
  static const absl::StatusOr<std::string> driver = BuildDriver();
  if (!driver.ok()) return RunFailure{std::string(driver.status().message())};
  Relaunch({*driver, task().scratch().path() / "harness.so", absl::StrCat(task().game.cols()),
            absl::StrCat(task().patience())});
  std::string reply;
  if (auto failure = Request("?\n", reply)) return failure;
  if (!reply.starts_with("ok")) return RunFailure{reply};
  if (reply == "ok" || !facts_->given_up.empty()) return std::nullopt;
  for (Unit unit : source_.units) {
    if (unit.role != "constructor") continue;
    unit.text = "the constructor of " + unit.name;
    unit.why = reply.substr(2);
    facts_->given_up.push_back(std::move(unit));
  }
  if (facts_->given_up.empty())
    facts_->caveat = "the initialiser of a global was given up, since " + reply.substr(2);
  return std::nullopt;
}

std::string NativeAdapter::NumberOf(const std::string& symbol) const {
  if (!symbol.starts_with('@')) return symbol;
  const std::string name = KeyOfPath(symbol.substr(1));
  for (const bool qualified : {true, false}) {
    for (const NativeType* type : program_.enums) {
      for (const auto& [each, value] : type->enumerators) {
        if (qualified ? each == symbol.substr(1) : KeyOfPath(each) == name)
          return absl::StrCat(value);
      }
    }
  }
  const auto constant = std::ranges::find(source_.constants, name, &NamePairs::value_type::first);
  return constant != source_.constants.end() ? constant->second
         : name == "true"                    ? "1"
         : name == "false"                   ? "0"
                                             : "";
}

std::optional<RunFailure> NativeAdapter::Prepare(std::vector<Convention>& conventions) {
  const size_t built = bodies_.size();
  std::map<std::pair<std::string, NamePairs>, size_t> numbers;
  for (const Convention& convention : conventions) {
    const auto [entry, added] = numbers.try_emplace({convention.call, convention.Assignments()});
    if (!added) continue;
    const std::string body = harness_->BodyFor(convention);
    entry->second = std::ranges::find(bodies_, body) - bodies_.begin();
    if (entry->second == bodies_.size()) bodies_.push_back(body);
  }
  if (const absl::Status status = bodies_.size() > built ? BuildHarness() : absl::OkStatus();
      !status.ok())
    return RunFailure{std::string(status.message())};
  for (Convention& convention : conventions) {
    const size_t number = numbers.at({convention.call, convention.Assignments()});
    const auto error = errors_.find(bodies_[number]);
    convention.call = error != errors_.end() ? "-1 " + error->second : absl::StrCat(number);
    if (convention.shape == "flags") convention.shape = "bits";
    for (const std::span<std::string> symbols :
         {std::span<std::string>(convention.symbols), std::span<std::string>(convention.players)}) {
      for (std::string& symbol : symbols) {
        if (NumberOf(symbol).empty())
          convention.call = absl::StrCat("-1 error: ", symbol, " is no constant of the file");
        symbol = NumberOf(symbol).empty() ? "0" : NumberOf(symbol);
      }
    }
  }
  return bodies_.size() > built || !channel().running() ? Start() : std::nullopt;
}

}  // namespace noughts::internal
