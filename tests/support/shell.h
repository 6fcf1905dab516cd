#pragma once

#include <string>

#include "nlohmann/json.hpp"
#include "tests/support/support.h"

namespace noughts::test {

struct Ran {
  int exit;
  std::string out;
  std::string err;

  nlohmann::json Json() const { return nlohmann::json::parse(out); }
};

// Runs a line of bash in `folder`, with the command under test as `noughts`.
Ran Shell(const std::string& line, const Folder& folder = Folder());

// Exit 2, no output, and a message that holds `words`.
void ExpectRefused(const std::string& line, const std::string& words,
                   const Folder& folder = Folder());

}  // namespace noughts::test
