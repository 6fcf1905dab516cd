#include "noughts/foreign/runners/native_file.h"

#include <algorithm>
#include <cstdlib>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace noughts::internal {
namespace {

// A debugging information entry. Its tag and its attributes lack their DW_TAG_ and DW_AT_.
struct DebugEntry {
  absl::string_view tag;
  const DebugEntry* parent = nullptr;
  std::vector<const DebugEntry*> children = {};
  std::vector<std::pair<absl::string_view, absl::string_view>> attributes = {};

  // Empty if it has none such.
  std::string operator[](absl::string_view key) const {
    for (auto [name, value] : attributes) {
      if (name != key) continue;
      // "(indirect string, offset: 0x12): board"
      if (absl::StartsWith(value, "(indirect"))
        value.remove_prefix(std::min(value.find("): ") + 3, value.size()));
      return std::string(value);
    }
    return "";
  }

  bool IsRecord() const { return tag == "structure_type" || tag == "class_type"; }
};

class DebugInfoReader {
 public:
  DebugInfoReader(NativeProgram& program, const NameSet& identifiers, bool is_c)
      : program_(&program), identifiers_(&identifiers), is_c_(is_c) {}

  // An entry starts as " <1><2d>: Abbrev Number: 2 (DW_TAG_base_type)", and each attribute is as
  // "    <2e>   DW_AT_byte_size   : 1".
  void Read(absl::string_view dump) {
    std::vector<DebugEntry*> path;
    for (const absl::string_view line : absl::StrSplit(dump, '\n')) {
      if (const size_t tag = line.find("(DW_TAG_");
          absl::StartsWith(line, " <") && tag != absl::string_view::npos) {
        path.resize(std::min<size_t>(std::strtoul(&line[2], nullptr, 10), path.size()));
        DebugEntry& entry = entries_.emplace_back(DebugEntry{
            line.substr(tag + 8, line.size() - tag - 9), path.empty() ? nullptr : path.back()});
        by_offset_[std::strtoul(&line[line.find("><") + 2], nullptr, 16)] = &entry;
        if (!path.empty()) path.back()->children.push_back(&entry);
        path.push_back(&entry);
      } else if (const size_t name = line.find("DW_AT_");
                 name != absl::string_view::npos && !path.empty()) {
        const std::pair<absl::string_view, absl::string_view> sides =
            absl::StrSplit(line.substr(name + 6), absl::MaxSplits(':', 1));
        path.back()->attributes.emplace_back(absl::StripAsciiWhitespace(sides.first),
                                             absl::StripAsciiWhitespace(sides.second));
      }
    }
    if (!entries_.empty()) ReadScope(entries_.front());
  }

 private:
  using Kind = NativeType::Kind;

  const DebugEntry* TypeEntryOf(const DebugEntry& entry) const {
    const std::string reference = entry["type"];
    const auto found =
        by_offset_.find(reference.empty() ? 0 : std::strtoul(&reference[1], nullptr, 16));
    return found == by_offset_.end() ? nullptr : found->second;
  }

  static std::string Qualified(const DebugEntry& entry) {
    const DebugEntry* scope = entry.parent;
    const std::string outer = scope != nullptr && scope->parent != nullptr ? Qualified(*scope) : "";
    const std::string name = entry["name"];
    return outer.empty() || name.empty() ? outer + name : absl::StrCat(outer, "::", name);
  }

  bool IsConstant(const DebugEntry& variable) const {
    const DebugEntry* type = TypeEntryOf(variable);
    if (type == nullptr) return false;
    return type->tag == "const_type" ||
           ((type->tag == "array_type" || type->tag == "typedef") && IsConstant(*type));
  }

  NativeVariable VariableOf(const DebugEntry& entry, const std::string& owner) {
    return {owner.empty() ? entry["name"] : absl::StrCat(owner, ".", entry["name"]),
            Qualified(entry), TypeOf(entry), IsConstant(entry)};
  }

  void ReadScope(const DebugEntry& scope) {
    const std::string owner = scope.IsRecord() ? scope["name"] : "";
    for (const DebugEntry* entry : scope.children) {
      const std::string name = (*entry)["name"];
      if (name == "std" || (!name.empty() && !identifiers_->contains(name))) continue;
      if (entry->tag == "namespace" || entry->IsRecord()) ReadScope(*entry);
      if (entry->tag == "enumeration_type" && !entry->children.empty() &&
          identifiers_->contains((*entry->children[0])["name"]))
        program_->enums.push_back(TypeAt(entry));
      if (name.empty()) continue;
      if (entry->tag == "variable" || (entry->tag == "member" && !(*entry)["external"].empty()))
        program_->variables.push_back(VariableOf(*entry, owner));
      if (entry->tag == "subprogram" && (*entry)["artificial"].empty()) ReadFunction(*entry, owner);
    }
  }

  void ReadFunction(const DebugEntry& entry, const std::string& owner) {
    const NativeVariable named = VariableOf(entry, owner);
    NativeFunction function = {named.name, named.qualified, nullptr, {}, named.type};
    for (const DebugEntry* parameter : entry.children) {
      if (parameter->tag != "formal_parameter") continue;
      if ((*parameter)["artificial"].empty()) {
        function.parameters.push_back(TypeOf(*parameter));
      } else {
        function.owner = TypeAt(entry.parent);
      }
    }
    program_->functions.push_back(std::move(function));
  }

  const NativeType* TypeOf(const DebugEntry& entry) { return TypeAt(TypeEntryOf(entry)); }

  NativeType* NewType(Kind kind, std::string spelling, const NativeType* element = nullptr) {
    return &program_->types.emplace_back(
        NativeType{.kind = kind, .spelling = std::move(spelling), .element = element});
  }

  const NativeType* TypeAt(const DebugEntry* entry) {
    if (entry == nullptr) return NewType(Kind::kVoid, "void");
    if (const auto known = types_.find(entry); known != types_.end()) return known->second;
    const absl::string_view tag = entry->tag;
    if (entry->IsRecord() || tag == "enumeration_type") return NamedType(*entry, Spelling(*entry));
    const NativeType* type = nullptr;
    if (tag == "base_type") {
      const std::string encoding = (*entry)["encoding"];
      type = NewType(absl::StrContains(encoding, "bool")   ? Kind::kBool
                     : absl::StrContains(encoding, "char") ? Kind::kChar
                                                           : Kind::kInt,
                     (*entry)["name"]);
    } else if (tag == "pointer_type") {
      const NativeType* element = TypeOf(*entry);
      type = NewType(Kind::kPointer, absl::StrCat("__typeof__(", element->spelling, "*)"), element);
    } else if (tag == "array_type") {
      type = ArrayType(*entry);
    } else if (tag == "typedef") {
      type = AliasedType(*entry);
    } else {
      const bool qualifier =
          absl::StrContains("const_type volatile_type restrict_type rvalue_reference_type", tag);
      type = qualifier ? TypeOf(*entry) : NewType(Kind::kOther, "void");
    }
    return types_[entry] = type;
  }

  const NativeType* AliasedType(const DebugEntry& entry) {
    const NativeType* type = TypeOf(entry);
    // A struct may have no other name, and a uint8_t is a number.
    const bool small_number = type->kind == Kind::kChar && absl::StrContains(entry["name"], "int");
    if (!small_number && !type->spelling.empty()) return type;
    NativeType* named = NewType(type->kind, "");
    *named = *type;
    named->spelling = Qualified(entry);
    if (small_number) named->kind = Kind::kInt;
    return named;
  }

  const NativeType* ArrayType(const DebugEntry& entry) {
    const NativeType* type = TypeOf(entry);
    for (auto range = entry.children.rbegin(); range != entry.children.rend(); ++range) {
      const std::string last = (**range)["upper_bound"];
      const std::string count = (**range)["count"];
      const bool fixed = (last + count).find_first_not_of("0123456789abcdefx") == std::string::npos;
      const int length = fixed ? static_cast<int>(std::strtol((last + count).c_str(), nullptr, 0)) +
                                     (last.empty() ? 0 : 1)
                               : 0;
      NativeType* array = NewType(
          Kind::kArray,
          absl::StrCat("__typeof__(", type->spelling, "[",
                       length > 0 ? absl::StrCat(length) : "noughts_in->noughts_inner", "])"),
          type);
      array->length = length;
      type = array;
    }
    return type;
  }

  std::string Spelling(const DebugEntry& entry) const {
    if (entry["name"].empty()) return "";
    if (is_c_) return (entry.IsRecord() ? "struct " : "enum ") + entry["name"];
    return absl::StrReplaceAll(Qualified(entry), {{"(anonymous namespace)::", ""}});
  }

  const NativeType* NamedType(const DebugEntry& entry, const std::string& spelling) {
    NativeType* type = NewType(entry.IsRecord() ? Kind::kRecord : Kind::kEnum, spelling);
    types_[&entry] = type;
    type->name = entry["name"];
    const std::string scope =
        is_c_ ? "" : Qualified(entry["enum_class"].empty() ? *entry.parent : entry);
    for (const DebugEntry* child : entry.children) {
      if (child->tag != "enumerator") continue;
      const bool top = entry["enum_class"].empty() && entry.parent->parent == nullptr;
      type->enumerators.emplace_back(
          scope.empty() || top ? (*child)["name"] : absl::StrCat(scope, "::", (*child)["name"]),
          std::strtoll((*child)["const_value"].c_str(), nullptr, 0));
    }
    if (spelling.starts_with("std::") && !type->name.starts_with("pair<")) {
      ReadLibraryType(entry, *type);
    } else {
      ReadFields(entry, *type);
    }
    return type;
  }

  void ReadFields(const DebugEntry& record, NativeType& type) {
    for (const DebugEntry* child : record.children) {
      const DebugEntry* base = child->tag == "inheritance" ? TypeEntryOf(*child) : nullptr;
      if (base != nullptr) ReadFields(*base, type);
      if (child->tag == "member" && (*child)["external"].empty() && (*child)["artificial"].empty())
        type.fields.push_back(VariableOf(*child, ""));
    }
  }

  void ReadLibraryType(const DebugEntry& entry, NativeType& type) {
    const std::string name = type.name.substr(0, type.name.find('<'));
    const std::map<std::string, Kind> kinds = {
        {"basic_string", Kind::kString}, {"vector", Kind::kVector},     {"deque", Kind::kVector},
        {"array", Kind::kArray},         {"optional", Kind::kOptional}, {"bitset", Kind::kInt}};
    type.kind = kinds.contains(name) ? kinds.at(name) : Kind::kOther;
    for (const DebugEntry* child : entry.children) {
      if (child->tag == "template_type_param" && type.element == nullptr &&
          type.kind != Kind::kOther)
        type.element = TypeOf(*child);
      if (child->tag == "template_value_param")
        type.length = static_cast<int>(std::strtol((*child)["const_value"].c_str(), nullptr, 0));
    }
    if (type.kind == Kind::kString) type.element = NewType(Kind::kChar, "char");
    if (type.name.starts_with("vector<bool")) type.element = NewType(Kind::kBool, "bool");
    if (type.element == nullptr && type.kind != Kind::kInt) type.kind = Kind::kOther;
  }

  NativeProgram* program_;
  const NameSet* identifiers_;
  bool is_c_;
  std::deque<DebugEntry> entries_;
  absl::flat_hash_map<uint64_t, const DebugEntry*> by_offset_;
  std::map<const DebugEntry*, const NativeType*> types_;
};

}  // namespace

const NativeType* NativeType::Record() const {
  const NativeType* type = kind == Kind::kPointer ? element : this;
  return type->kind == Kind::kRecord ? type : nullptr;
}

void NativeProgram::Read(absl::string_view dump, const NameSet& identifiers, bool is_c) {
  DebugInfoReader(*this, identifiers, is_c).Read(dump);
}

const NativeFunction* NativeProgram::Find(const std::string& title, size_t parameters) const {
  const NativeFunction* first = nullptr;
  for (const NativeFunction& function : functions) {
    if (function.title != title) continue;
    if (function.parameters.size() == parameters) return &function;
    if (first == nullptr) first = &function;
  }
  return first;
}

}  // namespace noughts::internal
