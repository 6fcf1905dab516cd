#include "noughts/base/instruction_set.h"

#include <cstdint>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "noughts/base/simd_targets.h"

namespace noughts::internal {
namespace {

std::string NameOf(int64_t target) {
  return absl::StrReplaceAll(hwy::TargetName(target), {{"AVX3", "AVX-512"}});
}

std::string Folded(const std::string& name) {
  return absl::StrReplaceAll(absl::AsciiStrToUpper(name), {{"-", ""}, {"AVX3", "AVX512"}});
}

// Asking Highway what is supported also resets its dispatch to the best of that, so the answer
// and the code that runs never differ.
std::vector<int64_t> Targets() { return hwy::SupportedAndGeneratedTargets(); }

}  // namespace

std::vector<std::string> InstructionSets() {
  std::vector<std::string> names;
  for (const int64_t target : Targets()) names.push_back(NameOf(target));
  return names;
}

std::string CurrentInstructionSet() { return NameOf(Targets().front()); }

absl::Status PinInstructionSet(const std::string& name) {
  hwy::DisableTargets(0);
  if (name.empty()) return absl::OkStatus();
  for (const int64_t target : Targets()) {
    if (Folded(NameOf(target)) != Folded(name)) continue;
    hwy::DisableTargets(~target);
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("'", name, "' is not an instruction set of this machine; choose from ",
                   absl::StrJoin(InstructionSets(), ", ")));
}

absl::Status PinInstructionSetFromEnvironment() {
  const char* name = std::getenv("NOUGHTS_ISA");
  if (name == nullptr) return absl::OkStatus();
  const absl::Status pinned = PinInstructionSet(name);
  return pinned.ok() ? pinned
                     : absl::InvalidArgumentError(absl::StrCat("NOUGHTS_ISA: ", pinned.message()));
}

}  // namespace noughts::internal
