#include "noughts/document/value.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/numbers.h"

namespace noughts::internal {
namespace {

// Only an exact 0 or 1 shows as 0% or 100%.
std::string Percent(Fraction fraction) {
  if (fraction.numerator == 0) return "0%";
  if (fraction.numerator == fraction.denominator) return "100%";
  const double percent =
      100 * static_cast<double>(fraction.numerator) / static_cast<double>(fraction.denominator);
  if (percent < 0.005) return "<0.01%";
  return percent >= 99.995 ? ">99.99%" : absl::StrFormat("%.2f%%", percent);
}

std::string Joined(const List& list, std::string (Value::*spell)() const) {
  std::string text;
  for (const Value& item : list) {
    if (&item != list.data()) text += item.IsNumber() ? " " : "; ";
    text += (item.*spell)();
  }
  return text;
}

}  // namespace

Value::Value() = default;
Value::Value(uint64_t count) : variant_(count) {}
Value::Value(bool flag) : variant_(flag) {}
Value::Value(Real number) : variant_(number) {}
Value::Value(Ordinal number) : variant_(number) {}
Value::Value(absl::uint128 count) : variant_(count) {}
Value::Value(Fraction fraction) {
  if (fraction.denominator != 0) variant_ = fraction;
}
Value::Value(std::string text) : variant_(std::move(text)) {}
Value::Value(std::string_view text) : variant_(std::string(text)) {}
Value::Value(const char* text) : variant_(std::string(text)) {}
Value::Value(List list) : variant_(std::move(list)) {}
Value::Value(Record record) : variant_(std::move(record)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

bool Value::IsNumber() const {
  return get<uint64_t>() != nullptr || get<Ordinal>() != nullptr ||
         get<absl::uint128>() != nullptr || get<Fraction>() != nullptr;
}

std::string Value::Plain() const {
  if (const auto* real = get<Real>()) return absl::StrFormat("%.*f", real->decimals, real->number);
  if (const auto* text = get<std::string>()) return *text;
  if (const auto* flag = get<bool>()) return *flag ? "true" : "false";
  if (const auto* count = get<uint64_t>()) return absl::StrCat(*count);
  if (const auto* ordinal = get<Ordinal>()) return absl::StrCat(ordinal->number);
  if (const auto* count = get<absl::uint128>()) return Decimal(*count);
  if (const auto* fraction = get<Fraction>()) {
    return absl::StrCat(Decimal(fraction->numerator), "/", Decimal(fraction->denominator));
  }
  if (const auto* list = get<List>()) return Joined(*list, &Value::Plain);
  std::string text;
  if (const auto* record = get<Record>()) {
    for (const Field& field : *record)
      absl::StrAppend(&text, text.empty() ? "" : " ", field.value.Plain());
  }
  return text;
}

std::string Value::Readable() const {
  if (const auto* flag = get<bool>()) return *flag ? "yes" : "no";
  if (const auto* count = get<uint64_t>()) return Grouped(*count);
  if (const auto* count = get<absl::uint128>()) return Grouped(*count);
  if (const auto* fraction = get<Fraction>()) return Percent(*fraction);
  if (const auto* cell = get<Ordinal>(); cell != nullptr && cell->letter != '\0')
    return absl::StrFormat("%c%d", cell->letter, cell->rank);
  if (const auto* list = get<List>()) return Joined(*list, &Value::Readable);
  return Plain();
}

Value Lookup(const Record& record, std::string_view key) {
  const auto field = std::ranges::find(record, key, &Field::key);
  return field == record.end() ? Value() : field->value;
}

}  // namespace noughts::internal
