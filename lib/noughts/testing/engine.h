// A C++ engine, in the one form that the matcher and the benchmark take. new_game() gives an object
// with legal_moves(), play(int) and status(). Moves count from 0, and a status is 'X', 'O', 'D' or
// '-', or a noughts::Outcome.
#pragma once

#include <exception>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "noughts/crosscheck/engines/verify_engine.h"

namespace noughts::internal {

template <typename NewGame>
class CallableEngine final : public EngineUnderTest {
 public:
  explicit CallableEngine(NewGame new_game) : new_game_(std::move(new_game)) {}

  absl::StatusOr<std::vector<EngineAnswer>> Ask(std::span<const MoveList> games) override {
    std::vector<EngineAnswer> answers;
    answers.reserve(games.size());
    for (const MoveList& moves : games) answers.push_back(AnswerTo(moves));
    return answers;
  }

 private:
  EngineAnswer AnswerTo(const MoveList& moves) try {
    auto game = new_game_();
    for (const int move : moves) game.play(move);
    std::string word;
    if constexpr (std::is_same_v<std::decay_t<decltype(game.status())>, Outcome>) {
      word = ToString(game.status());
    } else {
      word = game.status();
    }
    const std::optional<Outcome> status = StatusOfEngine(word);
    if (!status) return {.problem = UnknownStatus(word)};
    EngineAnswer answer = {*status};
    for (const auto move : game.legal_moves()) answer.moves.push_back(static_cast<int>(move));
    return answer;
  } catch (const std::exception& error) {
    return {.problem = std::string("throws: ") + error.what()};
  }

  NewGame new_game_;
};

// Whether it passes, and the report.
std::pair<bool, std::string> ReportOnEngine(const Game& game, EngineUnderTest& engine);

}  // namespace noughts::internal
