#ifndef NOUGHTS_VERIFY_RUNNERS_EMBEDDED_H_
#define NOUGHTS_VERIFY_RUNNERS_EMBEDDED_H_

#include <string_view>

namespace noughts::internal {

// The text of a file in runners/adapters, by its plain name. The builds generate this.
std::string_view EmbeddedFile(std::string_view name);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_EMBEDDED_H_
