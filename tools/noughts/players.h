#pragma once

// --x and --o, for `play` and `match`.

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "noughts/noughts.h"
#include "tools/noughts/command.h"

namespace noughts::cli {

// `usual` plays a side that is not given: "perfect", or "human", who may play only then.
std::vector<Option> WithPlayerOptions(const std::string& usual, const std::vector<Option>& own);

// X's and O's. A person is null.
using Players = std::array<std::unique_ptr<Player>, 2>;
absl::StatusOr<Players> ReadPlayers(const std::string& usual, const Arguments& arguments,
                                    const Solver& solver, Console& console);

}  // namespace noughts::cli
