#pragma once

#include <string>
#include <vector>

#include "tools/noughts/command.h"

namespace noughts::cli {

std::string ManPage(const std::vector<Command>& commands);
std::string BashCompletion(const std::vector<Command>& commands);
std::string ZshCompletion(const std::vector<Command>& commands);
std::string FishCompletion(const std::vector<Command>& commands);

}  // namespace noughts::cli
