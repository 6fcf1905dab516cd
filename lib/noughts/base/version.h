#pragma once

#include <string_view>

namespace noughts {

// CMakeLists.txt reads the project's version from this line.
inline constexpr std::string_view kVersion = "0.1.0";

}  // namespace noughts
