#include "noughts/foreign/runners/verify_file.h"

#include <algorithm>
#include <fstream>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "noughts/base/status_macros.h"
#include "noughts/foreign/conventions/choose.h"
#include "noughts/foreign/conventions/names.h"
#include "noughts/foreign/runners/languages.h"

namespace noughts::internal {
namespace {

// Whether the file has `while (name(...))`, whatever the function's name suggests.
bool LoopsWhileTrue(const std::filesystem::path& file, const std::string& name) {
  std::ifstream text(file);
  for (std::string line; std::getline(text, line);) {
    const Names words = IdentifiersIn(line);
    const auto loop = std::ranges::find(words, "while");
    const bool negated = line.find_first_of("!=<>") != std::string::npos ||
                         std::ranges::count(words, "not") + std::ranges::count(words, "is") > 0;
    if (!negated && std::find(loop, words.end(), name) != words.end()) return true;
  }
  return false;
}

class FileVerifier {
 public:
  FileVerifier(Adapter& adapter, const Target& target, const TargetOptions& options,
               const Resources& resources)
      : adapter_(&adapter),
        game_(adapter.task().game),
        target_(&target),
        options_(&options),
        resources_(&resources) {}

  absl::StatusOr<Verdict> Run() {
    std::vector<Unit> units;
    if (const auto failure = adapter_->ReadUnits(units)) return NotRun(game_, *options_, *failure);
    outline_ = Outline(std::move(units));
    NOUGHTS_ASSIGN_OR_RETURN(Verdict verdict, VerifyLoaded());
    verdict.loaded = true;
    return verdict;
  }

  // As Run, but it stops once it knows how to call the agent.
  absl::StatusOr<AgentCall> PrepareAgent() {
    agent_call_.emplace();
    NOUGHTS_ASSIGN_OR_RETURN(const Verdict verdict, Run());
    if (verdict.kind != VerdictKind::kPass) return absl::FailedPreconditionError(verdict.error);
    return *agent_call_;
  }

 private:
  absl::StatusOr<Verdict> VerifyLoaded() {
    if (!target_->name.empty() || options_->given.call)
      return Verify(outline_.TitleFor(absl::StrReplaceAll(target_->name, {{"::", "."}}),
                                      adapter_->task().file));
    const Names titles = Titles(options_->role == Role::kReferee ? "class" : "function");
    if (options_->role == Role::kChecker) return FindAndVerify(titles);
    if (options_->role == Role::kAgent && IsKaggleFile(outline_, adapter_->task())) {
      const auto last = std::ranges::find(outline_.units(), "last", &Unit::role);
      return Named(Verify(last->name), last->name);
    }
    Names likely = titles;
    if (titles.size() > 1)
      std::erase_if(likely, [&](const std::string& title) { return !MayBeTheTarget(title); });
    return likely.size() == 1 ? Named(Verify(likely[0]), likely[0])
                              : AskForAName(titles, likely.empty());
  }

  // A function that answers as a checker does.
  struct Candidate {
    std::string title;
    ConventionSearch search;
    Reach reach;
  };

  Names Titles(const std::string& role) const {
    Names titles;
    for (const Unit& unit : outline_.units()) {
      const bool own = unit.file == adapter_->task().file || unit.file.ends_with(".h") ||
                       unit.file.ends_with(".hpp");
      if (unit.role == role && own && !unit.title.empty() && !unit.name.starts_with("__") &&
          std::ranges::count(titles, unit.title) == 0)
        titles.push_back(unit.title);
    }
    return titles;
  }

  bool MayBeTheTarget(const std::string& title) const {
    if (options_->role == Role::kAgent) return SuggestsAgent(KeyOfPath(title));
    return std::ranges::count(outline_.units(), title + ".move", &Unit::title) > 0;
  }

  Verdict AskForAName(const Names& titles, bool none) const {
    const char* what = options_->role == Role::kChecker ? "a win checker"
                       : options_->role == Role::kAgent ? "an agent"
                                                        : "a referee";
    Verdict verdict = NotRun(
        game_, *options_,
        {absl::StrCat(none ? "nothing in it is found to be " : "more than one thing in it may be ",
                      what, "; name what to verify, as FILE:NAME; it has ",
                      titles.empty() ? "nothing" : absl::StrJoin(titles, ", "))});
    verdict.target_missing = none;
    return verdict;
  }

  absl::StatusOr<Verdict> Named(absl::StatusOr<Verdict> verdict, const std::string& title) const {
    if (verdict.ok()) verdict->target = Target{target_->path, title}.ToString();
    return verdict;
  }

  std::optional<RunFailure> Bind(const std::string& title, CheckerSource& source) {
    const GivenConvention& given = options_->given;
    std::string code = absl::StrCat(
        given.board_in.value_or(""), " ", given.player_in.value_or(""), " ",
        Substitute(given.call.value_or(""),
                   {{"board", ""}, {"player", ""}, {"row", ""}, {"col", ""}, {"cell", ""}}));
    for (const auto& set : given.sets) absl::StrAppend(&code, " ", set.first);
    source = {game_,
              adapter_->task().language,
              title,
              &outline_,
              outline_.ReachOf(title, IdentifiersIn(code)),
              {},
              given,
              LoopsWhileTrue(adapter_->task().file, KeyOfPath(title))};
    NameSet parameters;
    for (const Unit& unit : outline_.units()) {
      if (unit.title == title) parameters.insert(unit.parameters.begin(), unit.parameters.end());
    }
    NameSet names = outline_.AliasesOf(parameters);
    const NameSet passed = names;
    names.insert(source.reach.names.begin(), source.reach.names.end());
    TargetFacts& facts = source.facts;
    if (auto failure = adapter_->Bind(title, {names.begin(), names.end()}, facts)) return failure;
    for (const Slot& slot : facts.variables) {
      if (passed.contains(KeyOfPath(slot.name))) facts.passed.push_back(slot);
      if (slot.kind == "grid" && !absl::StrContains(slot.name, "[]."))
        facts.boards.emplace_back(slot).name = KeyOfPath(slot.name);
    }
    std::erase_if(facts.variables, [&](const Slot& slot) {
      const bool cells_passed =
          absl::StrContains(slot.name, "[].") && passed.contains(KeyOfPath(slot.name));
      return !source.reach.names.contains(KeyOfPath(slot.name)) && !cells_passed &&
             !slot.name.starts_with("argument") && !absl::StrContains(slot.name, "document.");
    });
    return std::nullopt;
  }

  absl::StatusOr<Verdict> Verify(const std::string& title) {
    const bool referee = options_->role == Role::kReferee;
    Names methods = Titles("function");
    std::erase_if(methods, [&](const std::string& each) { return !each.starts_with(title + "."); });
    if (!referee && std::ranges::count(Titles("class"), title) > 0)
      return NotRun(
          game_, *options_,
          {absl::StrCat(title, " is a class; name one of ", absl::StrJoin(methods, ", "))});
    CheckerSource source;
    if (referee && adapter_->task().language != Language::kPython &&
        adapter_->task().language != Language::kJavaScript)
      return NotRun(game_, *options_, {"--referee takes Python, JavaScript and TypeScript"});
    if (std::optional<RunFailure> failure = Bind(title, source)) {
      const bool missing = std::ranges::none_of(outline_.units(), [&](const Unit& unit) {
        return unit.title == title || std::ranges::count(unit.binds, title) > 0;
      });
      const Names titles = Titles(referee ? "class" : "function");
      if (missing)
        absl::StrAppend(&failure->what, "; it has ",
                        titles.empty() ? "nothing" : absl::StrJoin(titles, ", "));
      Verdict verdict = NotRun(game_, *options_, *failure);
      verdict.target_missing = missing;
      return verdict;
    }
    if (agent_call_) {
      NOUGHTS_ASSIGN_OR_RETURN(
          agent_call_, UseAgentFunction(*adapter_, source, options_->sides, options_->answers));
      return Verdict(game_, {});
    }
    if (options_->role == Role::kAgent)
      return VerifyAgentFunction(*adapter_, source, options_->sides, options_->base, *resources_);
    if (!referee)
      return VerifyUnder(ChooseConvention(*adapter_, source, options_->checker.draws), *adapter_,
                         source, options_->checker, *resources_);
    NOUGHTS_ASSIGN_OR_RETURN(Verdict verdict,
                             VerifyReferee(*adapter_, options_->checker.boards, *resources_));
    WeighGivenUp(source, {}, verdict);
    return verdict;
  }

  // Those of the functions that tell wins from other boards. It ends with one that hangs.
  std::vector<Candidate> FindCheckers(const Names& titles) {
    std::vector<Candidate> found;
    for (const std::string& title : titles) {
      CheckerSource source;
      if (Bind(title, source)) continue;
      ConventionSearch search = ChooseConvention(*adapter_, source, options_->checker.draws);
      if (search.stop) return {{title, std::move(search), {}}};
      if (search.choice && search.choice->chosen.fit.sees_wins)
        found.push_back({title, std::move(search), source.reach});
    }
    return found;
  }

  // A helper sees only some lines, and a move or a turn uses a checker without being one.
  void KeepWholeCheckers(std::vector<Candidate>& found) const {
    const auto calls = [](const Candidate& caller, const Candidate& callee) {
      return &caller != &callee &&
             std::ranges::count(caller.reach.units, callee.title, &Unit::title) > 0;
    };
    const auto wins = [](const Candidate& each) {
      return each.search.choice->chosen.fit.wins_seen;
    };
    std::vector<Candidate> whole;
    for (const Candidate& each : found) {
      const bool helper = std::ranges::any_of(found, [&](const Candidate& other) {
        return calls(other, each) && wins(other) > wins(each);
      });
      const bool user = std::ranges::any_of(found, [&](const Candidate& other) {
        return calls(each, other) && wins(other) >= wins(each) &&
               each.search.choice->chosen.fit.claims <= other.search.choice->chosen.fit.claims;
      });
      if (!helper && !user) whole.push_back(each);
    }
    if (!whole.empty()) found = std::move(whole);
  }

  absl::StatusOr<Verdict> FindAndVerify(const Names& titles) {
    Names likely;
    Names others;
    for (const std::string& title : titles) {
      const std::string name = KeyOfPath(title);
      if (SuggestsChecker(name) || !SuggestsPlay(name))
        (SuggestsChecker(name) ? likely : others).push_back(title);
    }
    if (likely.size() + others.size() == 1) {
      const std::string& only = (likely.empty() ? others : likely)[0];
      NOUGHTS_ASSIGN_OR_RETURN(Verdict verdict, Named(Verify(only), only));
      verdict.target_missing =
          likely.empty() && verdict.kind == VerdictKind::kLoadError && !verdict.withdrawn;
      return verdict;
    }
    std::vector<Candidate> found = FindCheckers(likely);
    // A function with any other name may hang because it is no checker.
    if (found.empty() || (found[0].search.choice && std::ranges::none_of(found, [](auto& each) {
                            return each.search.choice->chosen.fit.perfect();
                          }))) {
      std::vector<Candidate> more = FindCheckers(others);
      if (!more.empty() && more[0].search.choice)
        std::ranges::move(more, std::back_inserter(found));
    }
    if (found.empty())
      return likely.size() == 1 ? Named(Verify(likely[0]), likely[0])
                                : AskForAName(titles, likely.empty());
    if (found.size() > 1) KeepWholeCheckers(found);
    Names names;
    for (const Candidate& each : found) names.push_back(each.title);
    // Two that have no code in common are two checkers.
    const auto related = [&](const Candidate& each) {
      return std::ranges::any_of(
          each.reach.units, [&](const Unit* unit) { return found[0].reach.units.contains(unit); });
    };
    if (!std::all_of(found.begin() + 1, found.end(), related) ||
        (options_->keep && found.size() > 1))
      return AskForAName(names, false);
    std::vector<Verdict> verdicts;
    for (const Candidate& each : found) {
      CheckerSource source;
      if (const auto failure = Bind(each.title, source)) return NotRun(game_, *options_, *failure);
      NOUGHTS_ASSIGN_OR_RETURN(
          verdicts.emplace_back(),
          Named(VerifyUnder(each.search, *adapter_, source, options_->checker, *resources_),
                each.title));
    }
    return CommonVerdict(std::move(verdicts));
  }

  Adapter* adapter_;
  Game game_;
  const Target* target_;
  const TargetOptions* options_;
  const Resources* resources_;
  Outline outline_;
  std::optional<AgentCall> agent_call_;
};

absl::StatusOr<std::unique_ptr<Adapter>> AdapterFor(const Game& game, const Target& target,
                                                    const TargetOptions& options) {
  if (target.server) {
    return std::make_unique<Adapter>(AdapterTask{game,
                                                 Language::kPython,
                                                 "",
                                                 options.timeout,
                                                 options.keep,
                                                 {.arguments = {}, .server = target.server}});
  }
  NOUGHTS_ASSIGN_OR_RETURN(std::unique_ptr<Adapter> adapter,
                           OpenAdapter(game, target.path, options));
  const Language language = adapter->task().language;
  if (options.given.shape.value_or("").ends_with("layers") && language != Language::kPython &&
      language != Language::kJavaScript)
    return absl::InvalidArgumentError("--board-as layers takes Python, JavaScript and TypeScript");
  return adapter;
}

}  // namespace

Verdict NotRun(const Game& game, const TargetOptions& options, const RunFailure& why) {
  Verdict verdict(game, options.checker.boards);
  verdict.Fail(why);
  return verdict;
}

Verdict CommonVerdict(std::vector<Verdict> verdicts) {
  Verdict most = *std::ranges::max_element(verdicts, {}, [](const Verdict& each) {
    return std::pair(each.checked == "status", each.checked == "winner");
  });
  if (std::ranges::count(verdicts, most.kind, &Verdict::kind) == std::ssize(verdicts)) return most;
  most.Withdraw(
      "more than one thing in it may be the checker, and they fare differently; name one of " +
      absl::StrJoin(verdicts, ", ", [](std::string* list, const Verdict& each) {
        absl::StrAppend(list, each.target, " (", ToString(each.kind), ")");
      }));
  return most;
}

absl::StatusOr<Verdict> VerifyFile(const Game& game, const Target& target,
                                   const TargetOptions& options, const Resources& resources) {
  absl::StatusOr<std::unique_ptr<Adapter>> adapter = AdapterFor(game, target, options);
  if (!adapter.ok()) return NotRun(game, options, {std::string(adapter.status().message())});
  NOUGHTS_ASSIGN_OR_RETURN(Verdict verdict,
                           FileVerifier(**adapter, target, options, resources).Run());
  if (options.keep) verdict.checker = *std::move(adapter);
  return verdict;
}

absl::StatusOr<PreparedAgent> PrepareAgentFile(const Game& game, const Target& target,
                                               const TargetOptions& options) {
  PreparedAgent prepared;
  const Resources resources;
  NOUGHTS_ASSIGN_OR_RETURN(prepared.adapter, AdapterFor(game, target, options));
  NOUGHTS_ASSIGN_OR_RETURN(
      prepared.call, FileVerifier(*prepared.adapter, target, options, resources).PrepareAgent());
  return prepared;
}

}  // namespace noughts::internal
