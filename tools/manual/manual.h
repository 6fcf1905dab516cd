#ifndef NOUGHTS_TOOLS_MANUAL_MANUAL_H_
#define NOUGHTS_TOOLS_MANUAL_MANUAL_H_

#include <string>
#include <vector>

#include "tools/noughts/command.h"

namespace noughts::cli {

std::string ManPage(const std::vector<Command>& commands);
std::string BashCompletion(const std::vector<Command>& commands);
std::string ZshCompletion(const std::vector<Command>& commands);
std::string FishCompletion(const std::vector<Command>& commands);

}  // namespace noughts::cli

#endif  // NOUGHTS_TOOLS_MANUAL_MANUAL_H_
