#include "tools/noughts/explore/site.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <mutex>
#include <random>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/report/describe.h"
#include "noughts/report/page/page.h"
#include "noughts/rules/named_rules.h"
#include "tools/noughts/explore/shared_solvers.h"
#include "tools/noughts/options.h"

namespace noughts::cli {
namespace {

using internal::List;
using internal::Record;
using internal::Value;
using Names = std::vector<std::string>;

// A request's parameters, as the command's options of the same names. None of them names a file.
struct Asked {
  Arguments arguments;
  Line line;
};

Job AtOnce(const Record& record) {
  return [text = internal::RenderJson(record)](const StillWanted&) { return text; };
}

class Explorer {
 public:
  explicit Explorer(Home home) : home_(std::move(home)), solvers_(home_.solver, home_.seconds) {}

  absl::StatusOr<Job> Start(const Query& query) {
    NOUGHTS_RETURN_IF_ERROR(Read(query).status());
    List flags;
    for (const RuleFlag& flag : kRuleFlags)
      flags.emplace_back(Record{{"name", flag.word()}, {"label", flag.label}, {"help", flag.help}});
    const Names names = internal::GameNames();
    const Proof* proof = home_.solver.proof();
    const Value proved =
        proof == nullptr
            ? Value()
            : Record{{"value", ToString(proof->checked().value)},
                     {"steps", proof->checked().steps},
                     {"parameters", ParametersOf({proof->checked().position}, game())}};
    return AtOnce({{"names", List(names.begin(), names.end())},
                   {"flags", flags},
                   {"most_bytes", Server::kMostBodyBytes},
                   {"seconds", internal::Real{home_.seconds.value_or(kReviewSeconds), 3}},
                   {"proof", proved},
                   {"file", home_.games}});
  }

  absl::StatusOr<Job> Show(const Query& query) {
    NOUGHTS_ASSIGN_OR_RETURN(const Asked asked, Read(query, {"prover"}));
    std::optional<Mark> prover;
    if (asked.arguments.Has("--prover")) {
      NOUGHTS_ASSIGN_OR_RETURN(const bool is_o,
                               asked.arguments.Choice<bool>("--prover", {"x", "o"}));
      prover = is_o ? Mark::kO : Mark::kX;
    }
    const Proof* proof = home_.solver.proof();
    Record view = ViewOfLine(asked.line, home_.lines_file);
    view.insert(
        view.end(),
        {{"parameters", ParametersOf(asked.line, game())},
         {"proof", proof == nullptr ? Value() : ViewOfProof(*proof, asked.line.End(), prover)}});
    return AtOnce(view);
  }

  absl::StatusOr<Job> Values(const Query& query) {
    NOUGHTS_ASSIGN_OR_RETURN(const Asked asked, Read(query));
    return [this,
            position = asked.line.End()](const StillWanted& wanted) -> absl::StatusOr<std::string> {
      NOUGHTS_ASSIGN_OR_RETURN(const auto partial, solvers_.Continue(position, wanted));
      Record record = internal::Describe(position, partial.analysis, {}).data;
      record.push_back({"done", partial.done});
      return internal::RenderJson(record);
    };
  }

  absl::StatusOr<Job> Analyze(const Query& query) {
    NOUGHTS_ASSIGN_OR_RETURN(const Asked asked, Read(query));
    return [this,
            position = asked.line.End()](const StillWanted& wanted) -> absl::StatusOr<std::string> {
      SharedSolvers::Partial partial;
      while (!partial.done) {
        NOUGHTS_ASSIGN_OR_RETURN(partial, solvers_.Continue(position, wanted));
      }
      absl::StatusOr<std::vector<Cell>> line;
      NOUGHTS_RETURN_IF_ERROR(solvers_.Use(position.game(), wanted, [&](const Solver& solver) {
        return (line = solver.BestLine(position, partial.analysis)).status();
      }));
      return internal::RenderJson(internal::Describe(position, partial.analysis, *line).data);
    };
  }

  // As much of the best line as is found in a moment.
  absl::StatusOr<Job> BestLine(const Query& query) {
    NOUGHTS_ASSIGN_OR_RETURN(const Asked asked, Read(query));
    return [this,
            position = asked.line.End()](const StillWanted& wanted) -> absl::StatusOr<std::string> {
      constexpr double kLimitForLine = 2;
      NOUGHTS_ASSIGN_OR_RETURN(const auto partial, solvers_.Continue(position, wanted));
      absl::StatusOr<std::vector<Cell>> line;
      NOUGHTS_RETURN_IF_ERROR(solvers_.Use(position.game(), wanted, [&](const Solver& solver) {
        return (line = solver.WithTimeLimit(kLimitForLine).BestLine(position, partial.analysis))
            .status();
      }));
      const Line whole = {position, *line};
      return internal::RenderJson({{"best_line", internal::NumbersOf(position.game(), *line)},
                                   {"ends", whole.End().outcome() != Outcome::kInProgress}});
    };
  }

  absl::StatusOr<Job> ValueAlone(const Query& query) {
    constexpr double kMostSeconds = 0.5;
    NOUGHTS_ASSIGN_OR_RETURN(const Asked asked, Read(query, {"time-limit"}));
    NOUGHTS_ASSIGN_OR_RETURN(const std::optional<double> limit,
                             asked.arguments.Seconds("--time-limit"));
    const double seconds = std::min(kMostSeconds, limit.value_or(kMostSeconds));
    return [this, seconds,
            position = asked.line.End()](const StillWanted& wanted) -> absl::StatusOr<std::string> {
      absl::StatusOr<Outcome> value;
      NOUGHTS_RETURN_IF_ERROR(solvers_.Use(position.game(), wanted, [&](const Solver& solver) {
        return (value = solver.WithTimeLimit(seconds).Value(position)).status();
      }));
      return internal::RenderJson({{"value", internal::ValueOrNull(*value)}});
    };
  }

  absl::StatusOr<Job> Move(const Query& query) {
    NOUGHTS_ASSIGN_OR_RETURN(const Asked asked, Read(query, {"player"}));
    const std::string name = asked.arguments.Text("--player").value_or("perfect");
    if (name != "random" && name != "perfect" && !name.starts_with("perfect:"))
      return Arguments::Refuse("player", name, "expected random, perfect or perfect:0.8");
    NOUGHTS_RETURN_IF_ERROR(Player::Named(name, home_.solver).status());
    if (asked.line.End().outcome() != Outcome::kInProgress)
      return absl::InvalidArgumentError("the game is over");
    return [this, name,
            position = asked.line.End()](const StillWanted& wanted) -> absl::StatusOr<std::string> {
      Random random{std::random_device()()};
      const Turn turn = {position, &random};
      absl::StatusOr<std::vector<Reply>> replies;
      NOUGHTS_RETURN_IF_ERROR(solvers_.Use(position.game(), wanted, [&](const Solver& solver) {
        return (replies = (*Player::Named(name, solver))->Ask({&turn, 1})).status();
      }));
      return internal::RenderJson(
          internal::FieldsOfMove(position.game(), replies->front().moves[0]));
    };
  }

  absl::StatusOr<Job> Games(const Query& query) {
    NOUGHTS_ASSIGN_OR_RETURN(const Asked asked, Read(query, {"base", "pairs"}));
    NOUGHTS_ASSIGN_OR_RETURN(ReadOptions options, ReadReadOptions(asked.arguments));
    options.game = PartialRules::Of(asked.line.start.game());
    // A k that is merely the usual one must not override a record's own rule.
    PartialRules usual = options.game;
    usual.rules.k.reset();
    if (const auto same = usual.ToGame(); same.ok() && *same == asked.line.start.game())
      options.game = usual;
    const std::lock_guard lock(reading_);
    std::string reading;
    NOUGHTS_ASSIGN_OR_RETURN(const auto games,
                             ReadFewGames(Input::Text(query.body), options, reading));
    return AtOnce(ViewOfGames(games, reading, game()));
  }

 private:
  static constexpr double kReviewSeconds = 10;

  const Game& game() const { return home_.solver.game(); }

  // It takes the parameters of a position, and `own`.
  absl::StatusOr<Asked> Read(const Query& query, const Names& own = {}) const {
    Names rules = {"game", "size", "k", "shape"};
    for (const RuleFlag& flag : kRuleFlags) rules.push_back(flag.word());
    const Names place = {"board", "to-move", "moves"};
    Arguments arguments;
    bool has_rules = false;
    bool has_place = false;
    for (const auto& [name, value] : query.parameters) {
      const auto rule = std::ranges::find(rules, name);
      const bool is_place = std::ranges::count(place, name) > 0;
      if (rule == rules.end() && !is_place && std::ranges::count(own, name) == 0)
        return absl::InvalidArgumentError(absl::StrCat("there is no parameter '", name, "'"));
      if (rule != rules.end() && rule >= rules.end() - kRuleFlags.size() && value != "1")
        return Arguments::Refuse(name, value, "give 1, or leave it out");
      has_rules = has_rules || rule != rules.end();
      has_place = has_place || is_place;
      if (name != "moves")
        arguments.Set(name == "k" ? "-k" : name == "board" ? "BOARD" : "--" + name, {value});
    }
    if (!has_rules && !has_place) return Asked{arguments, home_.line};
    NOUGHTS_ASSIGN_OR_RETURN(const PartialRules hint,
                             has_rules ? ReadPartialRules(arguments) : PartialRules::Of(game()));
    NOUGHTS_ASSIGN_OR_RETURN(const Position start, ReadPosition(arguments, hint));
    const auto text = query.parameters.find("moves");
    const auto moves = ParseMoveList(start, text == query.parameters.end() ? "" : text->second);
    if (!moves.ok()) return internal::Blame("moves", moves.status());
    return Asked{arguments, {start, *moves}};
  }

  const Home home_;
  SharedSolvers solvers_;
  std::mutex reading_;  // Files are read one at a time, to bound the memory.
};

std::string Joined(const Names& names) {
  std::string text;
  for (const std::string& name : names) text += internal::PageFiles()[name];
  return text;
}

}  // namespace

Site ExplorerSite(Home home) {
  const auto explorer = std::make_shared<Explorer>(std::move(home));
  Site site;
  for (const auto& [name, ask] : {std::pair("start", &Explorer::Start),
                                  {"position", &Explorer::Show},
                                  {"values", &Explorer::Values},
                                  {"value", &Explorer::ValueAlone},
                                  {"line", &Explorer::BestLine},
                                  {"analyze", &Explorer::Analyze},
                                  {"move", &Explorer::Move},
                                  {"games", &Explorer::Games}}) {
    site.questions[absl::StrCat("/api/", name)] = std::bind_front(ask, explorer);
  }
  site.files = {{"/", {"text/html; charset=utf-8", Joined({"explore.html"})}},
                {"/style.css",
                 {"text/css; charset=utf-8", Joined({"theme.css", "board.css", "explore.css"})}},
                {"/script.js",
                 {"text/javascript; charset=utf-8",
                  Joined({"board.js", "api.js", "dom.js", "tree.js", "position.js", "review.js",
                          "take_away.js", "forms.js", "explore.js"})}}};
  return site;
}

}  // namespace noughts::cli
