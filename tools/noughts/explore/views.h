#pragma once

// What the explorer's page is told of a game and a position, so that it needs no rules of its own.
// report/explore/api.js has the same forms as types.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "noughts/document/value.h"
#include "noughts/noughts.h"

namespace noughts::cli {

// A position, and how the page has come to it.
struct Line {
  Position start;
  std::vector<Cell> moves = {};

  Position End() const;
};

// The parameters that ask for that line. They leave out the rules of the `home` game.
internal::Record ParametersOf(const Line& line, const Game& home);

// `lines_file` is for the command that it gives, if the rules are a list of lines.
internal::Record ViewOfLine(const Line& line, const std::string& lines_file);

// Null if the proof has nothing to say of the position.
internal::Value ViewOfProof(const Proof& proof, const Position& position,
                            std::optional<Mark> prover);

// As `noughts check --games` reads them. It is refused past kMostGames.
inline constexpr size_t kMostGames = 2000;
absl::StatusOr<std::vector<RecordedGame>> ReadFewGames(const Input& input,
                                                       const ReadOptions& options,
                                                       std::string& reading);
internal::Record ViewOfGames(std::span<const RecordedGame> games, const std::string& reading,
                             const Game& home);

}  // namespace noughts::cli
