// The code that calls one function of a C or C++ file, in terms of adapters/native/harness.h.
#ifndef NOUGHTS_VERIFY_RUNNERS_NATIVE_HARNESS_H_
#define NOUGHTS_VERIFY_RUNNERS_NATIVE_HARNESS_H_

#include <map>
#include <span>
#include <string>

#include "noughts/engine/game.h"
#include "noughts/verify/conventions/convention.h"
#include "noughts/verify/runners/native_file.h"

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

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_NATIVE_HARNESS_H_
