#pragma once

// What is known of a C or C++ file.

#include <cstdint>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "noughts/foreign/conventions/facts.h"
#include "noughts/foreign/conventions/outline.h"

namespace noughts::internal {

// Its units, from its preprocessed text. It matches brackets, and looks at the neighbours of `=`
// and `==`; all that has to do with types comes from the compiler.
struct NativeSource {
  std::vector<Unit> units;
  NamePairs constants;
  NameSet identifiers;
  NameSet files;  // The user's own: the file, and the headers that it includes.

  // Adds the output of `cc -E -dD`. What comes from a file that it has met before is left out.
  void Read(absl::string_view preprocessed);
};

struct NativeType;

struct NativeVariable {
  std::string name;       // As the user would write it, with dots: `Game.board`.
  std::string qualified;  // As the compiler needs it.
  const NativeType* type;
  bool constant;
};

// Without const and references.
struct NativeType {
  enum class Kind : uint8_t {
    kVoid,
    kBool,
    kChar,
    kInt,
    kEnum,
    kString,
    kArray,
    kVector,
    kPointer,
    kOptional,
    kRecord,
    kOther
  };

  Kind kind = Kind::kOther;
  std::string name = {};
  std::string spelling = {};  // By which a variable of it can be declared.
  const NativeType* element = nullptr;
  int length = 0;  // Of an array.
  std::vector<NativeVariable> fields = {};
  std::vector<std::pair<std::string, int64_t>> enumerators = {};  // By qualified name.

  // Whether it is a std::string or a pointer to char.
  bool IsText() const {
    return kind == Kind::kString || (kind == Kind::kPointer && element->kind == Kind::kChar);
  }
  bool IsScalar() const { return (kind >= Kind::kBool && kind <= Kind::kEnum) || IsText(); }
  bool IsSequence() const { return kind >= Kind::kString && kind <= Kind::kPointer; }

  // The record that it is or points to, or null.
  const NativeType* Record() const;
};

struct NativeFunction {
  std::string title;  // `won` or `Game.won`; a constructor's is `Game.Game`.
  std::string qualified;
  const NativeType* owner;  // Null unless it needs an object.
  std::vector<const NativeType*> parameters;
  const NativeType* result;
};

// Its functions, variables and types, from its compiler's debugging information.
struct NativeProgram {
  std::vector<NativeFunction> functions;
  std::vector<NativeVariable> variables;
  std::vector<const NativeType*> enums;
  std::deque<NativeType> types;

  // Reads the output of `readelf --debug-dump=info`, and keeps only what has one of the user's
  // names.
  void Read(absl::string_view dump, const NameSet& identifiers, bool is_c);

  // Of overloads, the one with that many parameters, or else the first. Null if there is none.
  const NativeFunction* Find(const std::string& title, size_t parameters) const;
};

}  // namespace noughts::internal
