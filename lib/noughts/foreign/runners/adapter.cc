#include "noughts/foreign/runners/adapter.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "nlohmann/json.hpp"
#include "noughts/foreign/conventions/shapes.h"

namespace noughts::internal {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Unit, role, name, title, file, line, parameters,
                                                uses, binds, mutates, compared, literals, flows,
                                                text, why, lacks_module)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Slot, name, kind, optional, value, members, field,
                                                form, dims, cell, cells, keys)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TargetFacts, callees, property, parameters,
                                                variables, boards, constants, given_up, numpy)

namespace {

template <typename Read>
std::optional<RunFailure> ReadReply(const std::string& reply, const Read& read) {
  std::string error;
  try {
    const nlohmann::json json = nlohmann::json::parse(reply);
    error = json.value("error", "");
    if (error.empty()) read(json);
  } catch (const nlohmann::json::exception& exception) {
    error = absl::StrCat("its description cannot be read: ", exception.what());
  }
  if (error.empty()) return std::nullopt;
  return RunFailure{error};
}

// These, parted by tabs: the call; where the answer is, or "scores" for a result that may be those;
// the players to ask about; 1 if the state is put back; the layout's form, width (after its height,
// for layers) and order; the marks of X and O; what stands for each as a player; the empty cells
// and the keys, each parted by \x1f; and then each assignment's two sides.
std::string SettingOf(const Convention& convention, size_t calls, bool scores, const Game& game) {
  const BoardLayout layout = LayoutOf(convention, game);
  const CellSymbols& symbols = convention.symbols;
  const Names players =
      convention.players.empty() ? Names{symbols[0], symbols[1]} : convention.players;
  Names empties;
  for (int cell = 0; cell < game.cells(); ++cell) empties.push_back(EmptyAt(symbols[2], cell));
  Names fields = {
      convention.call,
      scores ? "scores" : convention.answer_in,
      calls == 2 ? "XO" : "X",
      convention.restores ? "1" : "0",
      layout.form,
      absl::StrCat(layout.height > 0 ? absl::StrCat(layout.height, " ") : "", layout.width),
      absl::StrJoin(layout.order, " "),
      symbols[0],
      symbols[1],
      players[0],
      players[1],
      absl::StrJoin(empties, "\x1f"),
      absl::StrJoin(layout.keys, "\x1f")};
  for (const auto& [target, value] : convention.Assignments())
    fields.insert(fields.end(), {target, value});
  for (std::string& field : fields) absl::StrReplaceAll({{"\t", " "}, {"\n", " "}}, &field);
  return absl::StrCat("=", absl::StrJoin(fields, "\t"), "\n");
}

// Printed lines come parted by \x1f. A drawn board has no word in it.
std::string WordsPrinted(absl::string_view output) {
  Names lines;
  for (const absl::string_view raw : absl::StrSplit(output, '\x1f')) {
    std::string line;
    for (size_t at = 0; at < raw.size(); ++at) {
      // A terminal's escape sequence ends with a letter.
      const bool escape = raw[at] == '\x1b';
      while (escape && at < raw.size() && !absl::ascii_isalpha(raw[at])) ++at;
      if (!escape) line += raw[at] == '=' ? ' ' : raw[at];
    }
    absl::StripAsciiWhitespace(&line);
    const auto letters = std::ranges::count_if(
        line, [](char c) { return absl::ascii_isalpha(c) && !absl::StrContains("XOxo", c); });
    if (letters > 1 && std::ranges::count(lines, line) == 0) lines.push_back(line);
  }
  return absl::StrJoin(lines, "|");
}

// C and C++ have their loop in the harness.
std::string TimedCall(const Convention& convention, Language language) {
  const std::string& call = convention.call;
  // Python makes ready only what the call names, so there the idle call still names it all.
  if (language == Language::kPython)
    return absl::StrCat("[", convention.idle ? "0 and " : "", "(", call, ") for _ in '.' * ",
                        convention.repeats, "][0]");
  if (language == Language::kJavaScript)
    return absl::StrCat("Array(", convention.repeats, ").fill().map(() => (",
                        convention.idle ? "0" : call, "))[0]");
  if (language == Language::kJava)
    return absl::StrCat(convention.idle ? 0 : convention.repeats, " times ", call);
  return call;
}

}  // namespace

Adapter::Adapter(AdapterTask task)
    : task_(std::move(task)), channel_(std::in_place, task_.launch, task_.timeout) {}

void Adapter::Relaunch(const Names& arguments) {
  task_.launch.arguments = arguments;
  AnswerTable table = std::move(channel_->table());
  channel_.emplace(task_.launch, task_.timeout);
  channel_->table() = std::move(table);
}

std::optional<RunFailure> Adapter::Request(const std::string& request, std::string& reply) {
  // Starting a runtime is not the file's doing.
  constexpr double kStartUp = 5;
  std::optional<RunFailure> failure =
      channel_->Exchange(request, 1, task_.timeout + kStartUp,
                         [&](absl::string_view line) { reply = std::string(line); });
  if (task_.launch.confinement != nullptr) reply = task_.launch.confinement->WithOwnersPaths(reply);
  if (failure && failure->kind != RunFailure::Kind::kCannotStart) {
    failure->what += " while it is being loaded";
    if (failure->kind != RunFailure::Kind::kHang) failure->kind = RunFailure::Kind::kCannotStart;
  }
  return failure;
}

std::optional<RunFailure> Adapter::ReadUnits(std::vector<Unit>& units) {
  std::string reply;
  if (auto failure = Request("*\n", reply)) return failure;
  return ReadReply(reply, [&](const nlohmann::json& json) { json.at("units").get_to(units); });
}

std::optional<RunFailure> Adapter::Bind(const std::string& title, const Names& names,
                                        TargetFacts& facts) {
  title_ = title;
  binding_ = absl::StrCat("?", absl::StrReplaceAll(title, {{"\t", " "}, {"\n", " "}}), "\t",
                          absl::StrJoin(names, " "), "\n");
  std::string reply;
  if (auto failure = Request(binding_, reply)) return failure;
  return ReadReply(reply, [&](const nlohmann::json& json) { json.get_to(facts); });
}

std::optional<RunFailure> Adapter::Prepare(std::vector<Convention>& /*conventions*/) {
  std::string reply;
  return channel_->running() ? std::nullopt : Request(binding_, reply);
}

CheckerTraits Adapter::TraitsOf(const Convention& convention) const {
  return agent_ ? CheckerTraits{.needs_moves = true} : convention.TraitsFor(title_);
}

// Whoever moved last, or for an agent whoever is to move.
Mark Adapter::PlayerAsked(const Questions& questions, size_t i) const {
  const char last = questions.cells(i)[std::max<int>(questions.truth(i).last_move, 0)];
  return last == (agent_ ? 'X' : 'O') ? Mark::kO : Mark::kX;
}

Replies Adapter::Try(std::span<const Convention> conventions, const Questions& questions) {
  std::vector<Convention> prepared(conventions.begin(), conventions.end());
  if (auto failure = Prepare(prepared)) return {{}, failure};
  std::string request;
  std::vector<size_t> ends = {0};
  for (size_t c = 0; c < conventions.size(); ++c) {
    const CheckerTraits traits = TraitsOf(conventions[c]);
    request += SettingOf(
        prepared[c], traits.calls(),
        agent_ && (task_.language == Language::kPython || task_.language == Language::kJavaScript),
        task_.game);
    const std::optional<Questions> turned =
        conventions[c].bottom_up ? std::optional(questions.UpsideDown()) : std::nullopt;
    const Questions& sent = turned ? *turned : questions;
    if (!traits.needs_moves) request += sent.text();
    for (size_t i = 0; traits.needs_moves && i < sent.size(); ++i) {
      absl::StrAppend(&request, sent.cells(i), PlayerAsked(sent, i) == Mark::kO ? " O " : " X ",
                      std::max<int>(sent.truth(i).last_move, 0), "\n");
    }
    ends.push_back(ends.back() + traits.calls() * questions.size());
  }
  Replies replies = channel_->Ask(request, ends.back());
  for (size_t c = 0; c < conventions.size(); ++c) {
    const size_t end =
        conventions[c].answer_in == "output" ? std::min(ends[c + 1], replies.answers.size()) : 0;
    for (size_t at = ends[c]; at < end; ++at) {
      const std::string& text = table()[replies.answers[at]];
      if (!IsException(text)) replies.answers[at] = channel_->table().Intern(WordsPrinted(text));
    }
  }
  return replies;
}

void Adapter::Use(const Convention& convention) {
  convention_ = convention;
  traits_ = TraitsOf(convention);
  if (task_.language == Language::kNative) traits_.batch_bytes *= 8;
}

// To pass a board takes far longer than most checkers do, so each board serves many calls.
int Adapter::StartTiming(bool idle) {
  constexpr int kRepeats = 64;
  convention_.idle = idle;
  return convention_.repeats = kRepeats;
}

Replies Adapter::Ask(const Questions& questions) {
  Convention convention = convention_;
  if (convention.repeats > 0) convention.call = TimedCall(convention, task_.language);
  Replies replies = Try({&convention, 1}, questions);
  for (size_t i = 0; convention.repeats > 0 && i < replies.answers.size(); ++i) {
    if (const std::string& text = table()[replies.answers[i]]; IsException(text))
      return {{},
              RunFailure{"it fails when it is called again on the same board: " + text.substr(1)}};
  }
  if (replies.failure && replies.failure->kind != RunFailure::Kind::kCannotStart)
    replies.failure->question =
        std::min(replies.answers.size() / traits_.calls(), questions.size() - 1);
  return replies;
}

std::string Adapter::Reproduce(const Questions& questions, size_t i) {
  return CallText(convention_, task_.language, questions, i, PlayerAsked(questions, i));
}

}  // namespace noughts::internal
