#include "noughts/document/render.h"

#include <algorithm>

#include "nlohmann/json.hpp"

namespace noughts::internal {
namespace {

void AppendString(const std::string& text, std::string& out) {
  const auto is_plain = [](unsigned char c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
  };
  if (std::ranges::all_of(text, is_plain)) {
    out.append(1, '"').append(text).append(1, '"');
  } else {
    // The library escapes the higher control characters only along with all that is not ASCII.
    const bool controls = Printable(text) != text;
    out += nlohmann::json(text).dump(-1, ' ', controls, nlohmann::json::error_handler_t::replace);
  }
}

void AppendKey(const std::string& key, std::string& out) {
  AppendString(key, out);
  out += ": ";
}

}  // namespace

void AppendJson(const Value& value, std::string& out) {
  if (const auto* text = value.get<std::string>()) {
    AppendString(*text, out);
  } else if (const auto* list = value.get<List>()) {
    out += '[';
    for (const Value& item : *list) {
      if (&item != list->data()) out += ", ";
      AppendJson(item, out);
    }
    out += ']';
  } else if (const auto* record = value.get<Record>()) {
    out += '{';
    for (const Field& field : *record) {
      if (&field != record->data()) out += ", ";
      AppendKey(field.key, out);
      AppendJson(field.value, out);
    }
    out += '}';
  } else if (value.get<absl::uint128>() != nullptr || value.get<Fraction>() != nullptr) {
    AppendString(value.Plain(), out);
  } else {
    out += value.IsNull() ? "null" : value.Plain();
  }
}

std::string RenderJson(const Record& data) {
  std::string out = "{";
  for (const Field& field : data) {
    out += &field == data.data() ? "\n  " : ",\n  ";
    AppendKey(field.key, out);
    const auto* list = field.value.get<List>();
    if (list == nullptr || list->empty() || list->front().get<Record>() == nullptr) {
      AppendJson(field.value, out);
      continue;
    }
    for (const Value& item : *list) {
      out += &item == list->data() ? "[\n    " : ",\n    ";
      AppendJson(item, out);
    }
    out += "\n  ]";
  }
  return out + "\n}\n";
}

}  // namespace noughts::internal
