// Which language a file is in, and how its adapter is started.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/foreign/runners/adapter.h"
#include "noughts/foreign/runners/target.h"

namespace noughts::internal {

// By its ending; nothing for a header, or for a language that has no adapter.
std::optional<Language> LanguageOf(const std::filesystem::path& file);

// .git, node_modules and the like.
bool IsToolFolder(const std::filesystem::path& path);

// The error says, for the user, why the file cannot be run.
absl::StatusOr<std::unique_ptr<Adapter>> OpenAdapter(const Game& game, const std::string& file,
                                                     const TargetOptions& options);

}  // namespace noughts::internal
