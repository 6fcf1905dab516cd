// The units of a C or C++ file, from its preprocessed text. It matches brackets, and looks at the
// neighbours of `=` and `==`; all that has to do with types comes from the compiler.
#ifndef NOUGHTS_VERIFY_RUNNERS_NATIVE_SOURCE_H_
#define NOUGHTS_VERIFY_RUNNERS_NATIVE_SOURCE_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "noughts/verify/conventions/facts.h"
#include "noughts/verify/conventions/outline.h"

namespace noughts::internal {

struct NativeSource {
  std::vector<Unit> units;
  NamePairs constants;
  NameSet identifiers;
  NameSet files;  // The user's own: the file, and the headers that it includes.

  // Adds the output of `cc -E -dD`. What comes from a file that it has met before is left out.
  void Read(absl::string_view preprocessed);
};

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_NATIVE_SOURCE_H_
