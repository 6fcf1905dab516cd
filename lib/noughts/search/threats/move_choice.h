#pragma once

#include <array>

#include "noughts/search/threats/win_search.h"

namespace noughts::internal {

// A strong move for side 0 where no win is known: one after which a win looks dear for the other
// side, and cheap for this one. `counts` says whose lines can win. It takes until the watch ends,
// and gives kNoCell if it has no move to suggest.
int ChooseByGuide(WinSearch& search, const SideStones& stones, std::array<bool, 2> counts,
                  Watch& watch);

}  // namespace noughts::internal
