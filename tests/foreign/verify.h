#pragma once

#include <string>

#include "nlohmann/json.hpp"
#include "tests/support/shell.h"

namespace noughts::test {

// The JSON of `noughts verify FILE:NAME OPTIONS`, for a file with that text.
inline nlohmann::json VerifySource(const std::string& target, const std::string& source,
                                   const std::string& options = "") {
  const Folder folder;
  folder.Write(target.substr(0, target.find(':')), source);
  return Shell("noughts verify " + target + " --format json " + options, folder).Json();
}

// "pass, status", or what went wrong.
inline std::string Summary(const nlohmann::json& json) {
  std::string text = json["outcome"];
  if (text == "pass") return text + ", " + json["checked"].get<std::string>();
  if (!json["error"].is_null()) return text + ": " + json["error"].get<std::string>();
  for (const auto& finding : json["findings"]) text += "; " + finding["cause"].get<std::string>();
  return text;
}

inline constexpr const char* kPythonLines =
    "LINES = [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)]\n";

inline constexpr const char* kJsLines =
    "const LINES = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]]\n";

}  // namespace noughts::test
