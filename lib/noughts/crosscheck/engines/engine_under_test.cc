#include "noughts/crosscheck/engines/engine_under_test.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/engine/moves.h"
#include "noughts/notation/tokens.h"

namespace noughts::internal {
namespace {

class OwnEngine final : public EngineUnderTest {
 public:
  explicit OwnEngine(Game game) : game_(std::move(game)) {}

  absl::StatusOr<std::vector<EngineAnswer>> Ask(std::span<const MoveList> games) override {
    std::vector<EngineAnswer> answers;
    answers.reserve(games.size());
    for (const MoveList& moves : games) {
      const std::optional<Position> position = PositionAfter(game_, moves);
      if (!position) return absl::InvalidArgumentError("the game has an illegal move");
      EngineAnswer& answer = answers.emplace_back(EngineAnswer{position->outcome()});
      for (const Cell cell : position->LegalMoves())
        answer.moves.push_back(NumberOfMove(game_, cell));
    }
    return answers;
  }

 private:
  Game game_;
};

}  // namespace

std::optional<Position> PositionAfter(const Game& game, const MoveList& moves) {
  Position position(game);
  for (const int move : moves) {
    if (TryMove(position, MoveOfNumber(position, move))) return std::nullopt;
  }
  return position;
}

std::optional<Outcome> StatusOfEngine(std::string_view word) {
  for (const auto& [letter, status] : {std::pair<std::string_view, Outcome>("X", Outcome::kXWins),
                                       {"O", Outcome::kOWins},
                                       {"D", Outcome::kDraw},
                                       {"-", Outcome::kInProgress}}) {
    if (word == letter || word == ToString(status)) return status;
  }
  return std::nullopt;
}

std::string UnknownStatus(std::string_view word) {
  return absl::StrCat("gives the status ", Excerpt({word.data(), word.size()}),
                      ", which is not X, O, D or -");
}

std::shared_ptr<EngineUnderTest> OurEngine(const Game& game) {
  return std::make_shared<OwnEngine>(game);
}

}  // namespace noughts::internal
