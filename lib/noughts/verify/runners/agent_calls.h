// How an agent is asked for its move, and how its answer names a cell.
#ifndef NOUGHTS_VERIFY_RUNNERS_AGENT_CALLS_H_
#define NOUGHTS_VERIFY_RUNNERS_AGENT_CALLS_H_

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "noughts/engine/position.h"
#include "noughts/verify/diagnose/checker_under_test.h"

namespace noughts::internal {

Questions QuestionsOf(const Game& game, std::span<const Position> positions);

// A number, a (row, col) pair, or an object that holds either; the cell need not be on the board.
// Or a score for each move, of which it takes the first legal one with the top score.
std::optional<Cell> ReadAgentMove(const Position& position, const std::string& answer, int base);

// Late positions of the given sides, on which a minimax is quick and wrong numbering shows.
std::vector<Position> PlainPositions(const Game& game, std::span<const Mark> sides,
                                     size_t count = 16);

// The number of the first cell under which most of the answers are legal, and how many those are.
std::pair<int, size_t> BaseOfAnswers(std::span<const Position> positions,
                                     std::span<const AnswerTable::Id> answers,
                                     const AnswerTable& table);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_AGENT_CALLS_H_
