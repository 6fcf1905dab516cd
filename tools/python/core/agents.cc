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
#include "noughts/engine/game_rules.h"
#include "noughts/foreign/runners/agents.h"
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
                    const py::buffer& scores, const py::buffer& grades,
                    const Resources& resources) {
  const auto numbers = ItemsOf<const int8_t>(observations);
  const auto all_scores = ItemsOf<const double>(scores);
  const auto results = ItemsOf<MoveGrade>(grades);
  const auto [moves, counts] =
      Unlocked([&] { return GradeArray(solver, observer, numbers, all_scores, resources); });
  std::ranges::copy(moves, results.begin());
  internal::Record record = internal::Preamble(solver.game());
  record.insert(record.end(), {{"totals", internal::FieldsOf(counts.totals)},
                               {"plies", internal::RecordsByPly(counts)}});
  return ToPython(record);
}

// `ask` takes the bytes of observations. It gives an array of scores, and for each observation the
// Forfeit and the words that apply if no legal move has a score.
class CallableAgent final : public Player {
 public:
  CallableAgent(const std::string& name, const Observer& observer, const py::function& ask,
                std::exception_ptr& escaped)
      : Player(name), observer_(observer), ask_(ask), escaped_(escaped) {}

 private:
  absl::StatusOr<std::vector<Reply>> Answer(std::span<const Turn> turns) override {
    const size_t size = observer_.size();
    std::vector<int8_t> numbers(turns.size() * size);
    for (size_t i = 0; i < turns.size(); ++i)
      observer_.Encode(turns[i].position.ToBoard().marks(),
                       std::span(numbers).subspan(i * size, size));
    const py::gil_scoped_acquire acquired;
    try {
      const auto [array, failures] =
          ask_(py::bytearray(reinterpret_cast<const char*>(numbers.data()), numbers.size()))
              .cast<std::pair<py::buffer, std::vector<std::pair<int, std::string>>>>();
      const auto scores = ItemsOf<const double>(array);
      const size_t moves = scores.size() / turns.size();
      std::vector<Reply> replies;
      replies.reserve(turns.size());
      for (size_t i = 0; i < turns.size(); ++i) {
        replies.push_back(
            {TopLegalMoves(turns[i].position, observer_, scores.subspan(i * moves, moves)),
             static_cast<Forfeit>(failures[i].first), failures[i].second});
      }
      return replies;
    } catch (const py::error_already_set&) {
      escaped_ = std::current_exception();
      return absl::CancelledError();
    }
  }

  const Observer& observer_;
  const py::function& ask_;
  // KeyboardInterrupt and its like wait here while the match winds up.
  std::exception_ptr& escaped_;
};

// A name; and for an agent, its layout and its `ask`.
using GivenPlayer = std::pair<std::string, std::optional<std::pair<Observer, py::function>>>;

py::object MatchOf(const Solver& solver, const GivenPlayer& x, const GivenPlayer& o,
                   uint64_t rounds, uint64_t seed, const Resources& resources) {
  std::exception_ptr escaped;
  const auto open = [&](const GivenPlayer& given) -> std::unique_ptr<Player> {
    const auto& [name, agent] = given;
    if (agent) return std::make_unique<CallableAgent>(name, agent->first, agent->second, escaped);
    if (auto own = Raise(Player::Named(name, solver))) return own;
    throw py::value_error("a player must be random, perfect, perfect:P or a callable, not '" +
                          name + "'");
  };
  const std::array players = {open(x), open(o)};
  absl::StatusOr<MatchResult> result;
  {
    const py::gil_scoped_release released;
    result = Match(solver, *players[0], *players[1], {rounds, seed}, resources);
  }
  if (escaped) std::rethrow_exception(escaped);
  return ToPython(internal::Describe(Raise(std::move(result))).data);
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
}

}  // namespace noughts::python
