#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/numeric/int128.h"
#include "noughts/census/census.h"

namespace noughts::internal {

class Value;
struct Field;

using List = std::vector<Value>;
using Record = std::vector<Field>;

// A number that names something, such as a line or a cell, and so is never grouped.
struct Ordinal {
  uint64_t number;
  // A cell may have a name for people too, such as h8.
  char letter = '\0';
  uint8_t rank = 0;
};

// A measure that is no count.
struct Real {
  double number;
  int decimals = 2;
};

// A piece of a result. Its type decides how each format spells it: a count that can pass 2^53 is a
// uint128, and so a string in JSON.
class Value {
 public:
  using Variant = std::variant<std::monostate, bool, uint64_t, Ordinal, Real, absl::uint128,
                               Fraction, std::string, List, Record>;

  // NOLINTBEGIN(google-explicit-constructor): results are written as nested braces.
  Value();
  template <std::integral Integer>
  Value(Integer count) : Value(static_cast<uint64_t>(count)) {}
  Value(uint64_t count);
  Value(bool flag);
  Value(Ordinal number);
  Value(Real number);
  Value(absl::uint128 count);
  Value(Fraction fraction);  // 0/0 is null.
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(List list);
  Value(Record record);
  // NOLINTEND(google-explicit-constructor)

  // Out of line, like those above, since they need Field to be complete.
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  template <typename T>
  const T* get() const {
    return std::get_if<T>(&variant_);
  }

  bool IsNull() const { return get<std::monostate>() != nullptr; }
  bool IsNumber() const;

  // For a program: "5478", "737/1260", "true". A list's items are joined by spaces if they are
  // numbers, and otherwise by "; ".
  std::string Plain() const;

  // For a person: "5,478", "58.49%", "yes".
  std::string Readable() const;

 private:
  Variant variant_;
};

struct Field {
  std::string key;
  Value value;
};

// Null if the record has no such field.
Value Lookup(const Record& record, std::string_view key);

}  // namespace noughts::internal
