#pragma once

// Ways to alter a proof.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "tests/search/games.h"

namespace noughts::test {

// The positions in progress in which one stone has moved to an empty cell.
inline std::vector<Position> NeighboursOf(const Position& position) {
  const Board board = position.ToBoard();
  std::vector<Position> neighbours;
  for (int from = 0; from < position.game().cells(); ++from) {
    for (int to = 0; to < position.game().cells(); ++to) {
      std::vector<Mark> marks(board.marks().begin(), board.marks().end());
      if (marks[from] == Mark::kEmpty || marks[to] != Mark::kEmpty) continue;
      std::swap(marks[from], marks[to]);
      const auto other =
          Position::SetUp(Must(Board::Create(position.game(), marks)), position.to_move());
      if (other.ok() && other->outcome() == Outcome::kInProgress) neighbours.push_back(*other);
    }
  }
  return neighbours;
}

// The same steps, as a proof for another position. Only the parts that the claim cites change.
inline std::string ProofFor(const std::string& text, const Position& other) {
  using Words = std::vector<std::string>;
  Words lines = absl::StrSplit(text, '\n');
  const Board board = other.ToBoard();
  std::vector<Words> symmetries(1);
  for (int cell = 0; cell <= other.game().cells(); ++cell)
    symmetries[0].push_back(absl::StrCat(cell));
  const auto stones = [&](Mark first, int symmetry) {
    std::array<std::string, 2> sides;
    for (int cell = 0; cell < other.game().cells(); ++cell) {
      if (board.marks()[cell] != Mark::kEmpty)
        absl::StrAppend(&sides[board.marks()[cell] == first ? 0 : 1], " ",
                        symmetries[symmetry][cell + 1]);
    }
    return sides[0] + " /" + sides[1];
  };
  Words claim;
  for (std::string& line : lines) {
    const Words words = absl::StrSplit(line, ' ');
    if (words[0] == "symmetry") symmetries.push_back(words);
    if (words[0] == "moves" || words[0] == "set-up")
      line = (other.to_move() == Mark::kX ? "set-up x" : "set-up o") + stones(Mark::kX, 0);
    if (words[0] == "draw" || words[0].ends_with("-wins")) claim = words;
    for (size_t i = 1; words[0] == "part" && i < claim.size(); ++i) {
      const Words cited = absl::StrSplit(claim[i] + "/0", '/');
      const Mark prover = claim[0] == "o-wins" || i == 2 ? Mark::kO : Mark::kX;
      if (cited[0] == words[1])
        line = absl::StrCat("part ", words[1], " ", words[2], stones(prover, std::stoi(cited[1])));
    }
  }
  return absl::StrJoin(lines, "\n");
}

}  // namespace noughts::test
