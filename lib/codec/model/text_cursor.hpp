#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "mode13/error.hpp"

namespace mode13 {

/// Reads lines of words and numbers. A `#` that begins a word begins a comment, and a backslash
/// at the end of a line joins it to the next. Its errors name the line and column.
class TextCursor {
 public:
  TextCursor(std::string_view text, std::string file);

  /// Goes to the next line that has a word, if there is one. The first call finds the first.
  bool next_line();

  /// Whether the line has another word.
  bool more();

  /// Empty at the end of the line.
  std::string_view word();
  std::string_view peek_word();

  /// A line's first word. Unknown ones are passed over, so one spoiled unseen is an error.
  std::string_view keyword();

  /// All that is left of the line, trimmed, with any comment: names may hold `#`.
  std::string_view rest_of_line();

  /// A word that is a number in the range of a float.
  double number();

  /// A whole number, which may be followed directly by `/`.
  std::int64_t integer();

  /// Passes `c` if it is the very next character.
  bool skip(char c);

  /// Whether the last word is over.
  bool at_gap() const { return at_ == end_ || static_cast<unsigned char>(*at_) <= ' '; }

  /// Whether the text stops in this line, with no line end.
  bool in_unended_line() const;

  /// The text from the beginning of the next line.
  std::string_view after_line();

  Place place() const;  ///< Of the last word.
  [[noreturn]] void fail(const std::string& message) const;

 private:
  bool at_line_end() const { return at_ == end_ || *at_ == '\n' || *at_ == '\r'; }
  void leave_line();
  void need_word();
  [[noreturn]] void fail_at_word(const char* expected);

  const char* at_;
  const char* end_;
  const char* line_start_;
  const char* word_start_;
  int line_ = 1;
  bool started_ = false;
  std::string file_;
};

/// Whether all of `word` is a number.
bool is_number(std::string_view word);

/// `text` less a comment that follows a space.
std::string_view without_comment(std::string_view text);

/// The beginning of `text`, safe to show in a message.
std::string excerpt(std::string_view text);

}  // namespace mode13
