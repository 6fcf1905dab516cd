#pragma once

#include <map>
#include <string>
#include <string_view>

namespace noughts::internal {

// The text of each file in foreign/adapters, by its plain name. The builds generate this.
std::map<std::string, std::string_view> AdapterFiles();

}  // namespace noughts::internal
