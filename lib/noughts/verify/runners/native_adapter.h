// A C or C++ file. The user's compiler builds it once to tell its types, and again with a harness
// for the calls that are tried, into a library that adapters/native/driver.cc loads.
#ifndef NOUGHTS_VERIFY_RUNNERS_NATIVE_ADAPTER_H_
#define NOUGHTS_VERIFY_RUNNERS_NATIVE_ADAPTER_H_

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "noughts/verify/runners/adapter.h"
#include "noughts/verify/runners/native_harness.h"

namespace noughts::internal {

class NativeAdapter final : public Adapter {
 public:
  // The error has the compiler's message.
  static absl::StatusOr<std::unique_ptr<Adapter>> Open(AdapterTask task,
                                                       const std::string& encoding);

  explicit NativeAdapter(AdapterTask task);

  std::optional<RunFailure> ReadUnits(std::vector<Unit>& units) override;

  // The constructors run only with the first call, so it adds to `facts` then what they give up.
  std::optional<RunFailure> Bind(const std::string& title, const Names& names,
                                 TargetFacts& facts) override;

 private:
  std::optional<RunFailure> Prepare(std::vector<Convention>& conventions) override;
  ToolOutput Compile(const std::string& file, const Names& options) const;
  absl::Status Inspect();
  void NoteMissingReturns(const std::string& log);
  void AddCompanions();
  absl::Status BuildHarness();
  std::optional<RunFailure> Start();
  std::string NumberOf(const std::string& symbol) const;

  bool is_c_;
  std::string encoding_;
  Names dialect_;  // The options under which it compiles.
  NativeSource source_;
  NativeProgram program_;
  Names companions_;   // The objects of the files that its headers belong to.
  NameSet valueless_;  // The functions that the compiler says can end without their value.
  bool may_not_return_ = false;  // The target may call one of them.
  std::optional<NativeHarness> harness_;
  TargetFacts* facts_ = nullptr;
  Names bodies_;
  std::map<std::string, std::string> errors_;  // For the bodies that do not compile.
};

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_NATIVE_ADAPTER_H_
