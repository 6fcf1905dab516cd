#ifndef NOUGHTS_CHECKERS_SCALAR_H_
#define NOUGHTS_CHECKERS_SCALAR_H_

#include "noughts/checkers/grid.h"

namespace noughts::internal {

// The `scalar` checker: plain loops over the grid, sharing no table with the engine. It gives one
// verdict, never kBoth: the owner of the first line in the order of AllLines.
Outcome CheckScalar(const Grid& grid);

}  // namespace noughts::internal

#endif  // NOUGHTS_CHECKERS_SCALAR_H_
