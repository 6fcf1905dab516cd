// JSON, JSON Lines and Python literals, in constant memory.

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "noughts/input/formats/column_names.h"
#include "noughts/input/formats/file_format.h"
#include "noughts/input/formats/literal_parser.h"
#include "noughts/notation/board_text.h"

namespace noughts::internal {
namespace {

// Whether it is two or three planes of 0 and 1, whichever of its three indexes counts them.
bool IsPlanes(const Literal& value) {
  const auto all = [](const Literal& list, const auto& test) {
    return list.items.size() > 1 && std::ranges::all_of(list.items, test);
  };
  const auto bit = [](const Literal& item) {
    const std::optional<int> number = WholeNumber(item.text);
    return number == 0 || number == 1 || absl::EqualsIgnoreCase(item.text, "true") ||
           absl::EqualsIgnoreCase(item.text, "false");
  };
  const auto bits = [&](const Literal& list) { return all(list, bit); };
  return all(value, [&](const Literal& list) { return all(list, bits); }) &&
         (value.items.size() <= 3 || value.items[0].items[0].items.size() <= 3);
}

// A row's other fields are the members of each object that holds its board and no other. So a row
// waits until the next board comes, or its outermost value ends.
class JsonCutter final : public LiteralParser {
 public:
  JsonCutter(FileFormat& format, const Spelling& spelling, Cursor& cursor, RowVisitor visit)
      : LiteralParser(cursor),
        format_(&format),
        spelling_(&spelling),
        cursor_(&cursor),
        visit_(visit) {
    if (format.names.empty() && format.take != FileFormat::Take::kItemsOfValue)
      format.names = {format.key};
  }

  void Run() {
    while (SkipToValue()) {
      const uint64_t line = cursor_->line();
      const uint64_t before = found_;
      objects_.clear();
      const bool parsed = Parse(format_->json_lines);
      if (!parsed && (error().empty() || (cursor_->cut() && cursor_->Ahead(1).empty()))) return;
      if (!parsed && !format_->json_lines) {
        return cursor_->Fail(absl::StrCat("this is not valid JSON: ", error()));
      }
      if (!parsed) {
        waiting_ = false;
        Report(line, absl::StrCat("it is not valid JSON: ", error()));
        for (absl::string_view rest; cursor_->line() == line && cursor_->NextLine(rest);) {
        }
      } else if (format_->json_lines && found_ == before && line != reported_) {
        Report(line, absl::StrCat("it has no ", Excerpt(format_->key)));
      }
      Emit();
    }
  }

 private:
  using Members = std::vector<std::pair<std::string, std::string>>;

  struct OpenObject {
    Members members;
    uint64_t found_before;
    uint64_t line;
    bool holds_board = false;  // As one of its own members.
  };

  // Where an object stands: how deep, and under which key.
  using Place = std::pair<size_t, std::string>;

  // Whether it is a board, or one with a slip in it.
  bool IsLikeBoard(const Literal& value) {
    constexpr size_t kFewestCells = 6;
    return value.is_list || ((IsBoard(value) || board_.unknown() * 3 <= board_.cells.size()) &&
                             board_.cells.size() >= kFewestCells);
  }

  // An object without a board is reported if those beside it have one.
  void NoteRecord(const Place& place, const OpenObject& object) {
    if (format_->json_lines || format_->key.empty()) return;
    if (object.holds_board) records_ = place;
    if (found_ == object.found_before && (!records_ || records_ == place) &&
        lacking_.size() < kMaxColumns)
      lacking_.emplace_back(place, object.line);
    if (!records_) return;
    for (const auto& [where, line] : std::exchange(lacking_, {})) {
      if (where != records_) continue;
      Emit();
      Report(line, absl::StrCat("it has no ", Excerpt(format_->key)));
    }
  }

  bool IsBoard(const Literal& value) { return SplitBoard(value.ToString(), *spelling_, board_); }

  // Whether each item of the list is a row of its own.
  bool IsListOfRows(const Literal& list) {
    const auto& items = list.items;
    if (items.empty()) return false;
    const bool lists = std::ranges::all_of(items, &Literal::is_list);
    if (format_->take == FileFormat::Take::kItemsOfValue) return lists;
    if (format_->games) {
      // A list of pairs is one game.
      const auto pair = [](const Literal& item) {
        return item.items.size() == 2 && item.size == 3;
      };
      const auto text = [](const Literal& item) { return item.text.size() > 3; };
      return lists ? !std::ranges::all_of(items, pair) : std::ranges::any_of(items, text);
    }
    const auto board = [&](const Literal& item) {
      return item.size + item.text.size() > 4 && IsBoard(item);
    };
    // The row of a large board can happen to be a small one.
    const auto boards = std::ranges::count_if(items, board);
    return boards * 2 > std::ssize(items) || (boards > 0 && !IsBoard(list));
  }

  void OnValue(const std::string& key, const Literal& value) override {
    const bool any_key = format_->take == FileFormat::Take::kValueOfAnyKey;
    if (format_->take == FileFormat::Take::kKeyItself ||
        !(any_key ? IsLikeBoard(value) : key == format_->key))
      return;
    if (!objects_.empty()) objects_.back().holds_board = true;
    if (!format_->games && !spelling_->symbols && PlanesOf(spelling_->layout) == 1 &&
        (!spelling_->size || spelling_->size->layers == 1) && IsPlanes(value)) {
      Emit();
      return Report(value.line, PlanesProblem());
    }
    if (IsListOfRows(value)) {
      for (const Literal& item : value.items) OnValue(key, item);
      return;
    }
    Begin(value.line);
    if (format_->take != FileFormat::Take::kItemsOfValue) {
      texts_.push_back(value.ToString());
      if (any_key) Set("id", key);
      return;
    }
    for (const Literal& item : value.items) {
      if (texts_.size() < kMaxColumns) texts_.push_back(item.ToString());
    }
  }

  void OnObjectStart() override { objects_.push_back({{}, found_, cursor_->line()}); }

  void OnMemberEnd(const std::string& key, uint64_t line, const Literal* value) override {
    Members& members = objects_.back().members;
    if (format_->take == FileFormat::Take::kKeyItself && key.size() >= 4 &&
        SplitBoard(key, *spelling_, board_)) {
      Begin(line);
      texts_.push_back(key);
      if (value != nullptr) Set("value", value->ToString());
      for (auto& [name, text] : members) {
        if (absl::StartsWith(name, key + ".")) Set(name.substr(key.size() + 1), std::move(text));
      }
      members.clear();
    } else if (value != nullptr && key != format_->key && members.size() < kMaxColumns) {
      members.emplace_back(key, value->ToString());
    }
  }

  void OnObjectEnd(const std::string& key) override {
    OpenObject object = std::move(objects_.back());
    objects_.pop_back();
    const uint64_t boards = found_ - object.found_before;
    if (boards == 1 && waiting_ && format_->take != FileFormat::Take::kItemsOfValue) {
      for (auto& [name, text] : object.members) Set(name, std::move(text));
    }
    NoteRecord({objects_.size(), key}, object);
    if (boards > 0 || objects_.empty() || object.members.empty()) return;
    // An object beside the board gives "key.name" fields, and {"error": ...} reads as "error".
    Members& outer = objects_.back().members;
    if (outer.size() + object.members.size() >= kMaxColumns) return;
    if (object.members.size() == 1) outer.emplace_back(key, object.members[0].first);
    for (auto& [name, text] : object.members) {
      constexpr size_t kLongestName = 1000;
      if (key.size() + name.size() > kLongestName) continue;
      outer.emplace_back(absl::StrCat(key, ".", name), std::move(text));
    }
  }

  // The innermost value of a name counts.
  void Set(const std::string& name, std::string text) {
    std::vector<std::string>& names = format_->names;
    const size_t column = std::ranges::find(names, name) - names.begin();
    if (column == kMaxColumns) return;
    if (column == names.size()) names.push_back(name);
    if (column >= texts_.size()) texts_.resize(column + 1);
    if (column > 0 && texts_[column].empty()) texts_[column] = std::move(text);
  }

  void Begin(uint64_t line) {
    Emit();
    ++found_;
    waiting_ = true;
    row_.line = line;
    texts_.clear();
  }

  void Emit() {
    if (!std::exchange(waiting_, false)) return;
    row_.fields.assign(texts_.begin(), texts_.end());
    Visit();
  }

  void Report(uint64_t line, std::string problem) {
    row_.line = reported_ = line;
    row_.fields.clear();
    row_.problem = std::move(problem);
    Visit();
    row_.problem.clear();
  }

  void Visit() {
    going_ = going_ && visit_(row_);
    if (!going_) Stop();
  }

  FileFormat* format_;
  const Spelling* spelling_;
  Cursor* cursor_;
  RowVisitor visit_;
  std::vector<OpenObject> objects_;
  std::optional<Place> records_;
  std::vector<std::pair<Place, uint64_t>> lacking_;
  std::vector<std::string> texts_;
  FieldRow row_;
  RawBoard board_;
  uint64_t found_ = 0;
  uint64_t reported_ = 0;
  bool waiting_ = false;
  bool going_ = true;
};

// The keys that hold something other than objects.
class KeySurvey final : public LiteralParser {
 public:
  using LiteralParser::LiteralParser;

  std::vector<std::string> keys;
  std::map<std::string, int> uses;  // Of those keys.

 private:
  void OnValue(const std::string& key, const Literal& value) override {
    constexpr size_t kMostKeys = 24;
    const bool promising = keys.empty() || value.is_list || value.text.size() >= 3;
    const bool room = keys.size() < kMostKeys || BoardRank(key) + GameRank(key) > 0;
    if (promising && room && keys.size() < 2 * kMostKeys && std::ranges::count(keys, key) == 0) {
      keys.push_back(key);
    }
  }
  void OnObjectStart() override {}
  void OnMemberEnd(const std::string& key, uint64_t /*line*/, const Literal* /*value*/) override {
    if (std::ranges::count(keys, key) > 0) ++uses[key];
  }
  void OnObjectEnd(const std::string& /*key*/) override {}
};

enum class JsonKind : uint8_t { kNone, kDocument, kLines };

JsonKind JsonKindOf(Head head, const Spelling& spelling) {
  constexpr int kLinesToSee = 100;
  int lines = 0;
  int objects = 0;
  bool opens = false;
  for (absl::string_view rest = head.text; !rest.empty() && lines < kLinesToSee;) {
    absl::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || IsComment(line, spelling)) continue;
    if (lines++ == 0) {
      // "[", "{", "boards = [" or "array([".
      const size_t at = line.find_first_of("[{(");
      const absl::string_view before = absl::StripAsciiWhitespace(line.substr(0, at));
      opens =
          at != absl::string_view::npos &&
          (before.empty() ? line[at] != '(' || line.find_first_of("([", 1) == 1 || line.size() == 1
                          : before.back() == '=' || absl::EndsWith(before, "array"));
      if (opens && line.back() != '}' && (line[at] == '[' || line.size() == at + 1)) {
        return JsonKind::kDocument;
      }
    }
    objects += line.front() == '{' && line.back() == '}' ? 1 : 0;
  }
  if (lines > 1 && objects * 2 >= lines) return JsonKind::kLines;
  return opens ? JsonKind::kDocument : JsonKind::kNone;
}

}  // namespace

void ParseJson(FileFormat& format, const Spelling& spelling, Cursor& cursor, RowVisitor visit) {
  JsonCutter(format, spelling, cursor, visit).Run();
}

std::vector<FileFormat> JsonFormats(Head head, const Spelling& spelling, const std::string& key,
                                    bool games) {
  const JsonKind kind = JsonKindOf(head, spelling);
  if (kind == JsonKind::kNone) return {};
  const bool lines = kind == JsonKind::kLines;
  std::vector<std::string> keys = {key};
  std::map<std::string, int> uses;
  if (key.empty()) {
    Cursor cursor(head);
    KeySurvey survey(cursor);
    for (absl::string_view rest;
         survey.SkipToValue() && (survey.Parse(lines) || (lines && cursor.NextLine(rest)));) {
    }
    keys = std::move(survey.keys);
    uses = std::move(survey.uses);
    if (keys.empty()) keys = {""};
    std::ranges::stable_sort(keys, std::greater(), games ? GameRank : BoardRank);
  }
  std::vector<FileFormat> forms;
  const auto add = [&](const std::string& name, FileFormat::Take take) {
    forms.push_back({.kind = FileFormat::Kind::kJson,
                     .key = name,
                     .take = take,
                     .json_lines = lines,
                     .games = games,
                     .key_recurs = uses[name] > 1});
  };
  for (const std::string& name : keys) add(name, FileFormat::Take::kValue);
  if (games) return forms;
  for (const std::string& name : keys) add(name, FileFormat::Take::kItemsOfValue);
  if (key.empty()) add("", FileFormat::Take::kKeyItself);
  return forms;
}

}  // namespace noughts::internal
