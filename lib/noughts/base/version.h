#ifndef NOUGHTS_BASE_VERSION_H_
#define NOUGHTS_BASE_VERSION_H_

#include <string_view>

namespace noughts {

// CMakeLists.txt reads the project's version from this line.
inline constexpr std::string_view kVersion = "0.1.0";

}  // namespace noughts

#endif  // NOUGHTS_BASE_VERSION_H_
