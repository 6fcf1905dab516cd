#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "noughts/notation/source.h"

namespace noughts::internal {

// A scalar, or a small list without objects in it.
struct Literal {
  std::string text;  // A scalar's, without its quotes; empty for null.
  std::vector<Literal> items;
  uint64_t line = 0;
  size_t size = 1;  // With all that is inside it.
  bool is_list = false;

  // A scalar's text, or a list as JSON.
  std::string ToString() const;
};

// Streams JSON, and Python's and NumPy's spellings of the same: single quotes, tuples, None, bare
// words, comments, and commas left out or left over. A JSON library would take none of these, and
// gives no line numbers.
class LiteralParser {
 public:
  explicit LiteralParser(Cursor& cursor) : cursor_(&cursor) {}
  virtual ~LiteralParser() = default;

  // Passes over spaces, comments and commas. False at the end of the text.
  bool SkipToValue();

  // Reads one whole value. False after Stop or a syntax error. With `one_line`, a line end inside
  // the value is an error.
  bool Parse(bool one_line);

  // The syntax error, if that is why Parse failed.
  const std::string& error() const { return error_; }

 protected:
  // `key` is the nearest one above the value. A list that is large or has objects in it comes item
  // by item.
  virtual void OnValue(const std::string& key, const Literal& value) = 0;
  virtual void OnObjectStart() = 0;
  virtual void OnMemberEnd(const std::string& key, uint64_t line, const Literal* value) = 0;
  virtual void OnObjectEnd(const std::string& key) = 0;

  void Stop() { stopped_ = true; }

 private:
  enum class Parsed : uint8_t { kFailed, kLiteral, kStreamed };

  int Peek();
  int SkipSpace();
  Parsed Value(const std::string& key, int depth, Literal& literal);
  Parsed List(const std::string& key, int depth, Literal& literal);
  Parsed Object(const std::string& key, int depth);
  bool Scalar(std::string& text);
  bool Quoted(char quote, std::string& text);
  bool Escape(std::string& text);
  Parsed Unexpected(const char* wanted);

  Cursor* cursor_;
  std::string error_;
  bool one_line_ = false;
  bool stopped_ = false;
};

}  // namespace noughts::internal
