#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/document/value.h"
#include "tools/noughts/explore/server.h"
#include "tools/noughts/explore/views.h"

namespace noughts::cli {

// What the command line has given the explorer.
struct Home {
  Solver solver;
  std::optional<double> seconds;
  Line line;  // For a request that names no position.
  std::string lines_file;
  internal::Value games;  // As ViewOfGames, or null.
};

// The page, and the questions that docs/explore.md lists.
Site ExplorerSite(Home home);

}  // namespace noughts::cli
