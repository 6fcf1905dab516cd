// The public interface of Noughts is these headers, testing/matchers.h and testing/benchmark.h.
// Every other header, and all of noughts::internal, may change in any release.
#ifndef NOUGHTS_NOUGHTS_H_
#define NOUGHTS_NOUGHTS_H_

#include "noughts/base/resources.h"
#include "noughts/base/version.h"
#include "noughts/census/census.h"
#include "noughts/census/positions.h"
#include "noughts/checkers/checkers.h"
#include "noughts/classic/check_win.h"
#include "noughts/classic/game_state.h"
#include "noughts/classic/grid.h"
#include "noughts/classic/referee.h"
#include "noughts/engine/board.h"
#include "noughts/engine/game.h"
#include "noughts/engine/perft.h"
#include "noughts/engine/playouts.h"
#include "noughts/engine/position.h"
#include "noughts/engine/tally.h"
#include "noughts/notation/notation.h"
#include "noughts/solve/solve.h"
#include "noughts/solve/solver.h"

#endif  // NOUGHTS_NOUGHTS_H_
