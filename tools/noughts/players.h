#pragma once

// The players of `play`, `match` and `evaluate`.

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "noughts/noughts.h"
#include "tools/noughts/command.h"

namespace noughts::cli {

// `usual` plays a side that is not given: "perfect", or "human", who may play only then.
std::vector<Option> WithPlayerOptions(const std::string& usual, const std::vector<Option>& own);

// Opens players by their names, with the options that say how an agent is called.
class PlayerReader {
 public:
  PlayerReader(const Arguments& arguments, const Solver& solver, Console& console)
      : arguments_(arguments), solver_(solver), console_(console) {}

  // Without a `word`, it is the command after "--". `other_names` are for the error.
  absl::StatusOr<std::unique_ptr<Player>> Read(const std::string& option,
                                               const std::optional<std::string>& word,
                                               const std::vector<Mark>& sides,
                                               const std::string& other_names = "");

  // Refuses the options that none of those players has used.
  absl::Status RefuseUnused(const std::string& example) const;

 private:
  const Arguments& arguments_;
  const Solver& solver_;
  Console& console_;
  bool any_agent_ = false;
  bool any_engine_ = false;
};

// X's and O's. A person is null.
using Players = std::array<std::unique_ptr<Player>, 2>;
absl::StatusOr<Players> ReadPlayers(const std::string& usual, const Arguments& arguments,
                                    const Solver& solver, Console& console);

}  // namespace noughts::cli
