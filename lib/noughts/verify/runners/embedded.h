#ifndef NOUGHTS_VERIFY_RUNNERS_EMBEDDED_H_
#define NOUGHTS_VERIFY_RUNNERS_EMBEDDED_H_

#include <map>
#include <string>
#include <string_view>

namespace noughts::internal {

// The text of each file in runners/adapters, by its plain name. The builds generate this.
std::map<std::string, std::string_view> AdapterFiles();

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_EMBEDDED_H_
