// A C or C++ file. The user's compiler builds it once to tell its types, and again with a harness
// for the calls that are tried, into a library that adapters/native/driver.cc loads.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include <span>
#include "noughts/engine/game.h"
#include "noughts/foreign/conventions/convention.h"
#include "noughts/foreign/runners/adapter.h"
#include "noughts/foreign/runners/native_file.h"

namespace noughts::internal {

class NativeHarness {
 public:
  // `function` may be null, if the user gives the call. `names` are those that it may use.
  NativeHarness(Game game, const NativeSource& source, const NativeProgram& program,
                const NativeFunction* function, NameSet names, bool is_c);

  const TargetFacts& facts() const { return facts_; }

  // The body of a function that makes the convention's assignments and its call.
  std::string BodyFor(const Convention& convention) const;

  // What follows the user's file. The compiler's messages about call i name it noughts_call_i.
  std::string Source(std::span<const std::string> bodies) const;

 private:
  // Something that a path in a convention can name.
  struct Place {
    std::string code;
    const NativeType* type;
    std::string field = {};  // Of each cell, for `cells[].mark`.
  };

  Place MakeObject(const NativeType& record, int depth);
  void AddPlace(const std::string& path, const Place& place, bool constant, int depth);
  std::string Expression(const std::string& text) const;
  std::string Assignment(const Place& place, const std::string& value) const;
  std::string Say(const std::string& code, const NativeType& type) const;

  Game game_;
  const NativeSource* source_;
  const NativeProgram* program_;
  const NativeFunction* function_;
  NameSet names_;
  bool is_c_;
  TargetFacts facts_;
  std::map<std::string, Place> places_;
  std::string objects_;  // Their declarations.
  Names constructions_;
  std::string state_;  // Says each variable's value.
};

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
