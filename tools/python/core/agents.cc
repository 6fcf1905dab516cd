// Observations, grades and matches. Every buffer is contiguous, and of the right type and size.

#include <algorithm>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "noughts/agents/observation_arrays.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"
#include "noughts/foreign/runners/agents.h"
#include "noughts/notation/chances.h"
#include "noughts/noughts.h"
#include "noughts/report/describe.h"
#include "tools/python/core/calls.h"

namespace noughts::python {
namespace {

using internal::Observer;

// It lasts as long as the array.
template <typename Item>
std::span<Item> ItemsOf(const py::buffer& array) {
  const py::buffer_info info = array.request(!std::is_const_v<Item>);
  return {static_cast<Item*>(info.ptr), static_cast<size_t>(info.size)};
}

// `boards` has 1, -1 and 0.
void Observe(const Observer& observer, const py::buffer& boards, const py::buffer& observations) {
  const auto cells = ItemsOf<const int8_t>(boards);
  const auto numbers = ItemsOf<int8_t>(observations);
  std::vector<Mark> marks(observer.size() / internal::PlanesOf(observer.layout()));
  for (size_t i = 0; i < cells.size() / marks.size(); ++i) {
    std::ranges::transform(cells.subspan(i * marks.size(), marks.size()), marks.begin(),
                           [](int8_t cell) {
                             return cell == 0 ? Mark::kEmpty : cell > 0 ? Mark::kX : Mark::kO;
                           });
    observer.Encode(marks, numbers.subspan(i * observer.size(), observer.size()));
  }
}

// False too for one that is no board.
std::vector<bool> InProgress(const Game& game, const Observer& observer,
                             const py::buffer& observations) {
  const auto numbers = ItemsOf<const int8_t>(observations);
  std::vector<bool> going;
  for (size_t at = 0; at < numbers.size(); at += observer.size()) {
    const absl::StatusOr<Board> board =
        BoardOfObservation(game, observer, numbers.subspan(at, observer.size()));
    going.push_back(board.ok() && Classify(*board) == Outcome::kInProgress);
  }
  return going;
}

void Label(const Solver& solver, const Observer& observer, const py::buffer& observations,
           const py::buffer& values, const py::buffer& mover_values, const py::buffer& plies_to_end,
           const py::buffer& best_moves, const Resources& resources) {
  const auto numbers = ItemsOf<const int8_t>(observations);
  const internal::ArrayLabels labels = {ItemsOf<Outcome>(values), ItemsOf<int8_t>(mover_values),
                                        ItemsOf<int16_t>(plies_to_end),
                                        ItemsOf<int8_t>(best_moves)};
  Unlocked([&] { return LabelArray(solver, observer, numbers, labels, resources); });
}

py::object GradesOf(const Solver& solver, const Observer& observer, const py::buffer& observations,
                    const py::buffer& scores, int answers, const py::buffer& grades,
                    const Resources& resources) {
  const auto numbers = ItemsOf<const int8_t>(observations);
  const auto all_scores = ItemsOf<const double>(scores);
  const auto results = ItemsOf<MoveGrade>(grades);
  const auto [moves, counts] = Unlocked([&] {
    return GradeArray(solver, observer, numbers, all_scores, static_cast<Answers>(answers),
                      resources);
  });
  std::ranges::copy(moves, results.begin());
  internal::Record record = internal::Preamble(solver.game());
  record.insert(record.end(), {{"totals", internal::FieldsOf(counts.totals)},
                               {"plies", internal::RecordsByPly(counts)}});
  return ToPython(record);
}

// A Python Agent, whose methods take the bytes of observations. `weigh` gives an array of numbers.
// `play` gives that, and for each observation the Forfeit and the words that apply if it has no
// move.
class CallableAgent final : public Player {
 public:
  CallableAgent(const py::object& agent, std::exception_ptr& escaped)
      : Player(agent.attr("name").cast<std::string>()),
        agent_(agent),
        observer_(agent.attr("layout").attr("observer").cast<Observer>()),
        answers_(static_cast<Answers>(agent.attr("answers").cast<int>())),
        escaped_(escaped) {}

 private:
  template <typename Use>
  absl::Status Call(const char* method, std::span<const Position> positions, const Use& use) {
    const size_t size = observer_.size();
    std::vector<int8_t> numbers(positions.size() * size);
    for (size_t i = 0; i < positions.size(); ++i)
      observer_.Encode(positions[i].ToBoard().marks(), std::span(numbers).subspan(i * size, size));
    const py::gil_scoped_acquire acquired;
    try {
      return use(agent_.attr(method)(
          py::bytearray(reinterpret_cast<const char*>(numbers.data()), numbers.size())));
    } catch (const py::error_already_set&) {
      escaped_ = std::current_exception();
      return absl::CancelledError();
    }
  }

  absl::StatusOr<std::vector<Reply>> Answer(std::span<const Turn> turns) override {
    std::vector<Position> positions;
    for (const Turn& turn : turns) positions.push_back(turn.position);
    std::vector<Reply> replies;
    NOUGHTS_RETURN_IF_ERROR(Call("play", positions, [&](const py::object& answer) -> absl::Status {
      const auto [array, failures] =
          answer.cast<std::pair<py::buffer, std::vector<std::pair<int, std::string>>>>();
      const auto scores = ItemsOf<const double>(array);
      const size_t moves = scores.size() / turns.size();
      for (size_t i = 0; i < turns.size(); ++i) {
        Reply& reply = replies.emplace_back();
        const auto forfeit = static_cast<Forfeit>(failures[i].first);
        if (forfeit == Forfeit::kIllegalMove) {
          NOUGHTS_ASSIGN_OR_RETURN(reply, ReplyOfScores(positions[i], observer_, answers_,
                                                        scores.subspan(i * moves, moves)));
        }
        reply.forfeit = forfeit;
        reply.detail = failures[i].second;
      }
      return absl::OkStatus();
    }));
    return replies;
  }

  absl::Status Weigh(std::span<const Position> positions, std::span<double> chances) override {
    NOUGHTS_RETURN_IF_ERROR(Call("weigh", positions, [&](const py::object& answer) {
      if (answer.is_none()) return internal::UnexplainedList();
      ToUsualOrder(positions[0].game(), observer_, ItemsOf<const double>(answer), chances);
      return absl::OkStatus();
    }));
    const size_t moves = chances.size() / positions.size();
    for (size_t i = 0; i < positions.size(); ++i) {
      NOUGHTS_RETURN_IF_ERROR(internal::InPosition(
          positions[i],
          internal::ToChances(positions[i], answers_, chances.subspan(i * moves, moves))));
    }
    return absl::OkStatus();
  }

  const py::object& agent_;
  const Observer observer_;
  const Answers answers_;
  // KeyboardInterrupt and its like wait here while the work winds up.
  std::exception_ptr& escaped_;
};

// From a name, or an Agent that outlives the player.
std::unique_ptr<Player> PlayerOf(const Solver& solver, const py::object& given,
                                 std::exception_ptr& escaped) {
  if (!py::isinstance<py::str>(given)) return std::make_unique<CallableAgent>(given, escaped);
  const auto name = given.cast<std::string>();
  if (auto own = Raise(Player::Named(name, solver))) return own;
  throw py::value_error(
      "a player must be random, perfect, perfect:P, proof:FILE or a callable, not '" + name + "'");
}

// Runs `work` without the GIL, and gives the JSON of its result.
template <typename Work>
py::object ResultOf(const std::exception_ptr& escaped, const Work& work) {
  auto result = [&] {
    const py::gil_scoped_release released;
    return work();
  }();
  if (escaped) std::rethrow_exception(escaped);
  return ToPython(internal::Describe(Raise(std::move(result))).data);
}

py::object MatchOf(const Solver& solver, const py::object& x, const py::object& o, uint64_t rounds,
                   uint64_t seed, const std::vector<Position>& openings, bool swap,
                   const Resources& resources) {
  std::exception_ptr escaped;
  const std::array players = {PlayerOf(solver, x, escaped), PlayerOf(solver, o, escaped)};
  MatchOptions options = {.rounds = rounds, .seed = seed, .swap = swap};
  for (const Position& opening : openings) {
    if (opening.is_set_up())
      throw py::value_error("an opening must be a position that a game reaches");
    options.openings.push_back(opening.Moves());
  }
  return ResultOf(escaped,
                  [&] { return Match(solver, *players[0], *players[1], options, resources); });
}

py::object EvaluationOf(const Solver& solver, const py::object& policy) {
  std::exception_ptr escaped;
  const std::unique_ptr<Player> player = PlayerOf(solver, policy, escaped);
  return ResultOf(escaped, [&] { return Evaluate(solver, *player); });
}

}  // namespace

void BindAgents(py::module_& core) {
  py::class_<Observer>(core, "Observer")
      .def(py::init([](const Game& game, int layout) {
        return Observer(static_cast<CellLayout>(layout), internal::SpecOf(game),
                        game.rules().gravity);
      }))
      .def("shape", &Observer::Shape)
      .def("for_mover",
           [](const Observer& observer) { return internal::IsForMover(observer.layout()); })
      .def("observe", &Observe)
      .def("board", [](const Observer& observer, const Game& game, const py::buffer& observation) {
        return Raise(BoardOfObservation(game, observer, ItemsOf<const int8_t>(observation)));
      });
  core.def("layouts", &NamesOfLayouts);
  core.def("grades", [] {
    std::vector<std::string> names(kMoveGrades);
    for (size_t i = 0; i < names.size(); ++i) names[i] = ToString(static_cast<MoveGrade>(i));
    return names;
  });
  core.def("are_kaggle_parameters", &internal::AreKaggleParameters);
  core.def("in_progress", &InProgress);
  core.def("label", &Label);
  core.def("grade", &GradesOf);
  core.def("match", &MatchOf);
  core.def("evaluate", &EvaluationOf);
  core.def("answers", &NamesOfAnswers);
}

}  // namespace noughts::python
