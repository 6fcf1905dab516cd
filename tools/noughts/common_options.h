// The options that every analysis takes.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/document/render.h"
#include "noughts/noughts.h"
#include "tools/noughts/command.h"
#include "tools/noughts/game_options.h"

namespace noughts::cli {

// WithGameOptions, and then --format, --threads and --memory.
std::vector<Option> WithCommonOptions(const std::vector<Option>& own,
                                      const std::vector<std::string>& formats = {
                                          "text", "json", "csv", "markdown"});

// `options`, and then --threads and --memory.
std::vector<Option> WithResourceOptions(std::vector<Option> options);

Option FirstOption();
Option SeedOption();

absl::StatusOr<internal::Format> ReadFormat(const Arguments& arguments);
absl::StatusOr<Starter> ReadFirst(const Arguments& arguments);
absl::StatusOr<uint64_t> ReadSeed(const Arguments& arguments);

// With progress going to the console.
absl::StatusOr<Resources> ReadResources(const Arguments& arguments, Console& console);

}  // namespace noughts::cli
