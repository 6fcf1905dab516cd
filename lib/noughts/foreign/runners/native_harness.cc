#include "noughts/foreign/runners/native_adapter.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "noughts/foreign/conventions/names.h"

namespace noughts::internal {
namespace {

using TypeKind = NativeType::Kind;

// The type of the cells `depth` levels into a sequence, in their field if one is named; or null.
const NativeType* CellTypeOf(const NativeType& type, int depth, const std::string& field) {
  if (depth > 0) return type.IsSequence() ? CellTypeOf(*type.element, depth - 1, field) : nullptr;
  if (field.empty()) return type.IsScalar() ? &type : nullptr;
  const auto found = std::ranges::find(type.fields, field, &NativeVariable::name);
  return found != type.fields.end() && found->type->IsScalar() ? found->type : nullptr;
}

Slot ScalarSlot(const std::string& name, const NativeType& type) {
  const TypeKind kind = type.kind;
  Slot slot = {.name = name,
               .kind = type.IsText()              ? "text"
                       : kind == TypeKind::kBool  ? "bool"
                       : kind == TypeKind::kChar  ? "char"
                       : kind == TypeKind::kInt   ? "int"
                       : kind == TypeKind::kEnum  ? "enum"
                       : type.Record() != nullptr ? "object"
                                                  : "other"};
  for (const auto& enumerator : type.enumerators) slot.members.push_back("@" + enumerator.first);
  return slot;
}

// As a grid if it can be one. A vector of strings has either cells or rows in it.
Slot SlotFor(const std::string& name, const NativeType& type, const std::string& field) {
  const NativeType* flat = CellTypeOf(type, 1, field);
  const bool rows =
      flat == nullptr || (flat->kind == TypeKind::kPointer && type.kind == TypeKind::kPointer);
  const NativeType* cell = rows ? CellTypeOf(type, 2, field) : flat;
  if (cell == nullptr) return ScalarSlot(name, type);
  Slot slot = ScalarSlot(name, *cell);
  slot.cell = std::exchange(slot.kind, "grid");
  slot.form = "list";
  slot.dims = {type.length};
  if (rows) slot.dims.push_back(type.element->length);
  return slot;
}

std::string SymbolAs(const std::string& symbol, const std::string& target, const NativeType& type) {
  if (type.kind == TypeKind::kString) return symbol + "->noughts_text";
  return absl::StrCat("(", type.spelling.empty() ? "__typeof__(" + target + ")" : type.spelling,
                      ")", symbol, type.IsText() ? "->noughts_text" : "->noughts_number");
}

// Code that fills `depth` levels of a sequence with the board.
std::string FillCode(const std::string& code, const NativeType& type, const std::string& field,
                     int depth, int level) {
  if (level == depth) {
    const std::string cell = absl::StrCat(
        "noughts_in->noughts_cells[",
        depth == 1 ? "noughts_0" : "noughts_0 * noughts_in->noughts_inner + noughts_1", "]");
    const std::string target = field.empty() ? code : absl::StrCat(code, ".", field);
    return absl::StrCat(target, " = ", SymbolAs(cell, target, *CellTypeOf(type, 0, field)), ";");
  }
  const std::string count = level == 0 ? "noughts_in->noughts_outer" : "noughts_in->noughts_inner";
  const std::string index = absl::StrCat("noughts_", level);
  std::string prepare;
  std::string whole = code;
  if (type.kind == TypeKind::kPointer) {
    prepare =
        absl::StrFormat("if (!%1$s) %1$s = (%2$s)noughts_allocate(sizeof *%1$s * (%3$s + 2));",
                        code, type.spelling, count);
    whole = absl::StrCat("((", type.spelling, ")", code, ")");
  } else if (type.kind != TypeKind::kArray) {
    prepare = absl::StrCat(code, ".resize(", count, ");");
  }
  const std::string bound = type.length > 0 ? absl::StrCat(" && ", index, " < ", type.length) : "";
  return absl::StrFormat(
      "{ int %1$s; %2$s for (%1$s = 0; %1$s < %3$s%4$s; ++%1$s) %5$s }", index, prepare, count,
      bound,
      FillCode(absl::StrCat(whole, "[", index, "]"), *type.element, field, depth, level + 1));
}

// Code after which the optimiser must assume that the variable, and all else in memory, has been
// read and changed.
std::string Used(const std::string& variable) {
  return absl::StrCat(R"(__asm__ __volatile__("" : : "g"(&)", variable, ") : \"memory\");\n");
}

// The arguments in "f(a, g(b, c))".
Names ArgumentsIn(const std::string& call) {
  Names arguments = {""};
  int depth = 0;
  for (const char c : call) {
    depth -= c == ')' || c == '}' ? 1 : 0;
    if (depth == 1 && c == ',') arguments.emplace_back();
    if (depth > 1 || (depth == 1 && c != ',')) arguments.back() += c;
    depth += c == '(' || c == '{' ? 1 : 0;
  }
  for (std::string& argument : arguments) absl::StripAsciiWhitespace(&argument);
  std::erase(arguments, "");
  return arguments;
}

Names ParameterNames(const NativeSource& source, const NativeFunction& function) {
  for (const Unit& unit : source.units) {
    const bool same =
        unit.title == function.title ||
        (unit.role == "constructor" && absl::StrCat(unit.name, ".", unit.name) == function.title);
    if (same && unit.parameters.size() == function.parameters.size()) return unit.parameters;
  }
  return Names(function.parameters.size());
}

// The field of a sequence's records that may hold a mark.
Names CellFieldsOf(const NativeType& type) {
  const NativeType* cell = &type;
  while (cell->IsSequence()) cell = cell->element;
  Names fields;
  for (const NativeVariable& field : cell == &type ? std::vector<NativeVariable>() : cell->fields)
    fields.push_back(field.name);
  return fields;
}

}  // namespace

NativeHarness::NativeHarness(Game game, const NativeSource& source, const NativeProgram& program,
                             const NativeFunction* function, NameSet names, bool is_c)
    : game_(std::move(game)),
      source_(&source),
      program_(&program),
      function_(function),
      names_(std::move(names)),
      is_c_(is_c) {
  facts_.constants = source.constants;
  for (const bool as_number : {true, false}) {
    for (const NativeType* type : program.enums) {
      for (const auto& [name, value] : type->enumerators)
        facts_.constants.emplace_back(KeyOfPath(name),
                                      as_number ? absl::StrCat(value) : "@" + name);
    }
  }
  if (function != nullptr) {
    const std::string name = KeyOfPath(function->title);
    facts_.callees = {function->owner != nullptr ? "self." + name : function->qualified};
    if (function->owner != nullptr) AddPlace("self", MakeObject(*function->owner, 0), false, 0);
    const Names parameters = ParameterNames(source, *function);
    for (size_t i = 0; i < parameters.size(); ++i) {
      const NativeType& type = *function->parameters[i];
      Slot& slot = facts_.parameters.emplace_back(SlotFor(parameters[i], type, ""));
      // A std::string is a player's mark, unless it is the board.
      if (type.IsText() && parameters.size() > 1 && !SuggestsBoard(slot.name) && i > 0)
        slot = ScalarSlot(slot.name, type);
      const std::string path = absl::StrCat("argument", i + 1);
      const bool grid_of_records =
          !CellFieldsOf(type).empty() &&
          (type.Record() == nullptr || std::ranges::none_of(type.Record()->fields, [](auto& field) {
             return field.type->IsSequence();
           }));
      if (grid_of_records) {
        slot.kind = "object";
        absl::StrAppend(&objects_, "static ", type.spelling, " noughts_", path, ";\n");
        AddPlace(path, {"noughts_" + path, &type}, false, 0);
      } else if (const NativeType* record = type.Record();
                 slot.kind == "object" && record != nullptr) {
        AddPlace(path, MakeObject(*record, 0), false, 0);
      }
    }
  }
  for (const NativeVariable& variable : program.variables) {
    if (names_.contains(KeyOfPath(variable.name)) && !places_.contains(variable.name))
      AddPlace(variable.name, {variable.qualified, variable.type}, variable.constant, 0);
  }
}

// The file's own object, since methods may use it as well as `this`, or else a new one.
NativeHarness::Place NativeHarness::MakeObject(const NativeType& record, int depth) {
  for (const NativeVariable& variable : program_->variables) {
    if (variable.type == &record && !variable.constant && !is_c_)
      return {variable.qualified, &record};
  }
  const NativeFunction* constructor = nullptr;
  for (const NativeFunction& each : program_->functions) {
    const bool copies = std::ranges::count(each.parameters, &record) > 0;
    const bool fewer =
        constructor == nullptr || each.parameters.size() < constructor->parameters.size();
    if (each.title == absl::StrCat(record.name, ".", record.name) && !copies && fewer)
      constructor = &each;
  }
  Names arguments;
  const Names names = constructor != nullptr ? ParameterNames(*source_, *constructor) : Names();
  for (size_t i = 0; constructor != nullptr && i < names.size(); ++i) {
    const std::string& name = names[i];
    const NativeType& type = *constructor->parameters[i];
    const int size = NameHas(name, "k *win *connect *length") ? game_.k()
                     : NameHas(name, "*col *width w")         ? game_.cols()
                                                              : game_.rows();
    const std::string value = type.IsText()                  ? "\"X\""
                              : type.kind == TypeKind::kChar ? "'X'"
                              : type.kind == TypeKind::kInt  ? absl::StrCat(size)
                                                             : "";
    arguments.push_back(type.Record() != nullptr && depth < 3
                            ? (type.kind == TypeKind::kPointer ? "&" : "") +
                                  MakeObject(*type.Record(), depth + 1).code
                            : absl::StrCat("(", type.spelling, ")", value.empty() ? "{}" : value));
  }
  const std::string name = absl::StrCat("noughts_object_", constructions_.size());
  absl::StrAppend(&objects_, "static ", record.spelling, "* ", name, ";\n");
  std::string& code = constructions_.emplace_back(
      absl::StrFormat("%1$s = (%2$s*)noughts_allocate(sizeof *%1$s);", name, record.spelling));
  if (!is_c_)
    absl::StrAppendFormat(&code, " new (noughts_place{%s}) %s(%s);", name, record.spelling,
                          absl::StrJoin(arguments, ", "));
  return {absl::StrCat("(*", name, ")"), &record};
}

void NativeHarness::AddPlace(const std::string& path, const Place& place, bool constant,
                             int depth) {
  constexpr int kDeepest = 3;
  const NativeType& type = *place.type;
  places_[path] = place;
  for (const std::string& field : constant ? Names() : CellFieldsOf(type)) {
    Slot slot = SlotFor(absl::StrCat(path, "[].", field), type, field);
    if (slot.kind != "grid" || !names_.contains(field)) continue;
    places_[slot.name] = {place.code, &type, field};
    facts_.variables.push_back(std::move(slot));
  }
  if (const NativeType* record = type.Record(); record != nullptr && depth < kDeepest) {
    for (const NativeVariable& field : record->fields) {
      if (!names_.contains(field.name)) continue;
      AddPlace(absl::StrCat(path, ".", field.name),
               {absl::StrCat(place.code, record == &type ? "." : "->", field.name), field.type},
               constant || field.constant, depth + 1);
    }
  }
  Slot slot = SlotFor(path, type, "");
  if (type.IsText() && !SuggestsBoard(KeyOfPath(path))) slot = ScalarSlot(path, type);
  // A constant can be passed, but not set.
  if (constant) slot = {.name = path, .kind = type.IsScalar() ? "other" : "object"};
  const bool behind_pointer = absl::StrContains(place.code, "->");
  if (type.IsScalar() && !constant && !behind_pointer && !type.name.starts_with("bitset"))
    absl::StrAppend(&state_, "noughts_say_text(\"|", KeyOfPath(path), "=\"); ",
                    Say(place.code, type), "\n");
  if (path != "self" && (!constant || !type.IsScalar()))
    facts_.variables.push_back(std::move(slot));
}

std::string NativeHarness::Expression(const std::string& text) const {
  if (const auto place = places_.find(text); place != places_.end() && text != "row" &&
                                             text != "col" && text != "cell" && text != "k" &&
                                             text != "rows" && text != "cols")
    return place->second.code;
  NamePairs values = {{"rows", absl::StrCat(game_.rows())},
                      {"cols", absl::StrCat(game_.cols())},
                      {"k", absl::StrCat(game_.k())},
                      {"player", "noughts_in->noughts_player->noughts_number"}};
  for (const char* name : {"row", "col", "cell", "ply", "stones", "x_stones", "o_stones"})
    values.emplace_back(name, absl::StrCat("noughts_in->noughts_", name));
  if (places_.contains("self")) values.emplace_back("self", places_.at("self").code);
  return Substitute(text, values);
}

std::string NativeHarness::Assignment(const Place& place, const std::string& value) const {
  const NativeType& type = *place.type;
  if (value == "board") {
    const auto fill = [&](int depth) {
      return CellTypeOf(type, depth, place.field) != nullptr
                 ? FillCode(place.code, type, place.field, depth, 0)
                 : "return;";
    };
    return absl::StrCat("if (noughts_in->noughts_inner) ", fill(2), " else ", fill(1), "\n");
  }
  if (value == "player")
    return absl::StrCat(place.code, " = ", SymbolAs("noughts_in->noughts_player", place.code, type),
                        ";\n");
  if (type.IsSequence() && value.ends_with("stones")) {
    const std::string size = absl::StrCat(game_.cells());
    const std::string prepare =
        type.kind == TypeKind::kPointer
            ? absl::StrFormat("%1$s = (%2$s)noughts_allocate(sizeof *%1$s * %3$s);", place.code,
                              type.spelling, size)
        : type.kind == TypeKind::kVector ? absl::StrCat(place.code, ".resize(", size, ");")
                                         : "";
    return absl::StrFormat(
        "{ int noughts_0; %s for (noughts_0 = 0; noughts_0 < %d; ++noughts_0) %s[noughts_0] = %s "
        ">> noughts_0 & 1; }\n",
        prepare, type.length > 0 ? std::min(type.length, game_.cells()) : game_.cells(), place.code,
        Expression(value));
  }
  if (value == "0" && type.kind == TypeKind::kPointer)
    return absl::StrCat(place.code, " = (", type.spelling, ")noughts_allocate(1 << 16);\n");
  if (value == "0" && (type.IsSequence() || !type.IsScalar())) return "";
  return absl::StrFormat("%1$s = (__typeof__(%1$s))(%2$s);\n", place.code, Expression(value));
}

std::string NativeHarness::Say(const std::string& code, const NativeType& type) const {
  const auto text = [](const std::string& words) {
    return absl::StrCat("noughts_say_text(", words, ");");
  };
  if (type.IsText())
    return text(type.kind == TypeKind::kString ? code + ".c_str()" : "(const char*)" + code);
  std::string parts;
  switch (type.kind) {
    case TypeKind::kBool:
      return text(code + R"( ? "true" : "false")");
    case TypeKind::kChar:
    case TypeKind::kInt:
      return absl::StrCat(
          type.kind == TypeKind::kChar ? "noughts_say_char(" : "noughts_say_number(", code, ");");
    case TypeKind::kEnum:
      for (const auto& [name, value] : type.enumerators)
        absl::StrAppendFormat(&parts, "(long)%s == %d ? \"%s\" : ", code, value, KeyOfPath(name));
      return text(parts + "\"no such value\"");
    case TypeKind::kOptional:
      return absl::StrCat("if (", code, ") { ", Say("(*" + code + ")", *type.element), " } else ",
                          text("\"none\""));
    case TypeKind::kVector:
    case TypeKind::kPointer:
      return text(absl::StrCat(type.kind == TypeKind::kVector ? "!" + code + ".empty()" : code,
                               R"( ? "line" : "none")"));
    default:
      for (const NativeVariable& field : type.fields) {
        if (!field.type->IsScalar() || NameHas(field.name, "*row *col *index *line *start"))
          continue;
        const std::string label = type.name.starts_with("pair<") ? "" : field.name + "=";
        absl::StrAppend(&parts, text(absl::StrCat("\"", parts.empty() ? "" : "|", label, "\"")),
                        Say(absl::StrCat(code, ".", field.name), *field.type));
      }
      return parts;
  }
}

std::string NativeHarness::BodyFor(const Convention& convention) const {
  std::string body;
  for (const auto& [target, value] : convention.Assignments()) {
    const Names cells = target.starts_with('[')
                            ? absl::StrSplit(target, absl::ByAnyChar("[], "), absl::SkipEmpty())
                            : Names{target};
    for (size_t i = 0; i < cells.size(); ++i) {
      const auto place = places_.find(absl::StrReplaceAll(cells[i], {{"::", "."}, {"->", "."}}));
      if (place == places_.end())
        return absl::StrCat("#error there is no variable ", cells[i], "\n");
      const Place& found = place->second;
      body += cells.size() == 1
                  ? Assignment(found, value)
                  : absl::StrCat(found.code, " = ",
                                 SymbolAs(absl::StrCat("noughts_in->noughts_cells[", i, "]"),
                                          found.code, *found.type),
                                 ";\n");
    }
  }
  const std::string callee = convention.call.substr(0, convention.call.find('('));
  Names arguments = ArgumentsIn(convention.call);
  const bool is_target = !facts_.callees.empty() && callee == facts_.callees[0];
  const NativeFunction* function = program_->Find(
      is_target ? function_->title : absl::StrReplaceAll(callee, {{"::", "."}}), arguments.size());
  if (function == nullptr || function->parameters.size() < arguments.size() ||
      !convention.call.ends_with(')'))
    return "#error --call must be one call of a function of the file, with its own number of "
           "arguments\n";
  for (size_t i = 0; i < arguments.size(); ++i) {
    const NativeType& type = *function->parameters[i];
    const Place local = {absl::StrCat("noughts_argument_", i), &type};
    const bool ours = arguments[i] == "board" || arguments[i] == "0" ||
                      arguments[i].ends_with("stones") || type.IsScalar();
    const auto place = places_.find(arguments[i]);
    if (ours) {
      absl::StrAppend(&body, type.spelling, " ", local.code, is_c_ ? " = {0};\n" : "{};\n",
                      Assignment(local, arguments[i]),
                      convention.repeats > 0 ? Used(local.code) : "");
    }
    const bool by_address = !ours && place != places_.end() && type.kind == TypeKind::kPointer &&
                            place->second.type->kind == TypeKind::kRecord;
    arguments[i] = ours ? local.code : (by_address ? "&" : "") + Expression(arguments[i]);
  }
  const std::string call =
      absl::StrCat(Expression(callee), "(", absl::StrJoin(arguments, ", "), ")");
  const bool gives = function->result->kind != TypeKind::kVoid;
  const std::string kept = !gives  ? ""
                           : is_c_ ? "__auto_type noughts_answer = "
                                   : "auto noughts_answer = ";
  if (convention.repeats > 0) {
    return absl::StrFormat(
        "%s{ int noughts_i; for (noughts_i = 0; noughts_i < %d; ++noughts_i) { %s; %s } "
        "}\nnoughts_begin(noughts_result);\n",
        body, convention.repeats, convention.idle ? "" : kept + call,
        Used(gives && !convention.idle ? "noughts_answer" : "noughts_in"));
  }
  return absl::StrCat(body,
                      "if (noughts_in->noughts_wants_state) { noughts_begin(noughts_state_before); "
                      "noughts_state(); }\nnoughts_begin(noughts_result);\n",
                      kept, call, ";\n", gives ? Say("noughts_answer", *function->result) : "",
                      "\nif (noughts_in->noughts_wants_state) { "
                      "noughts_begin(noughts_state_after); noughts_state(); }\n");
}

std::string NativeHarness::Source(std::span<const std::string> bodies) const {
  std::string code = absl::StrCat(objects_, "static void noughts_state(void) {\n", state_,
                                  "}\nint noughts_make(int noughts_number) {\n");
  for (size_t i = 0; i < constructions_.size(); ++i)
    absl::StrAppend(&code, "if (noughts_number == ", i, ") { ", constructions_[i], " }\n");
  absl::StrAppend(
      &code, "return noughts_number < ", constructions_.size(),
      ";\n}\nvoid noughts_call(int noughts_number, const struct noughts_input* noughts_in) {\n");
  for (size_t i = 0; i < bodies.size(); ++i)
    absl::StrAppend(&code, "#line 1 \"noughts_call_", i, "\"\nif (noughts_number == ", i, ") {\n",
                    bodies[i], "}\n");
  return code + "}\n";
}

}  // namespace noughts::internal
