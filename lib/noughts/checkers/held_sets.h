#pragma once

// A board's lines as the rules' own sets, with all their cells.

#include <string>
#include <vector>

#include "noughts/checkers/checkers.h"
#include "noughts/engine/game_rules.h"

namespace noughts::internal {

struct HeldSet {
  Mark player;
  const WinningSet* set;  // It lasts as long as the game.
};

// In the order of the rules' sets.
std::vector<HeldSet> HeldSets(const Board& board);

Line LineOf(const Game& game, Mark player, const WinningSet& set);

// As LineName; but a set that its ends do not settle is named in full: "cells 1, 2, 4".
std::string NameOfSet(const Game& game, const WinningSet& set);

}  // namespace noughts::internal
