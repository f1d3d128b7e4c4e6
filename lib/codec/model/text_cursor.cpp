#include "codec/model/text_cursor.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/text.hpp"

namespace mode13 {

TextCursor::TextCursor(std::string_view text, std::string file)
    : at_(text.data()),
      end_(text.data() + text.size()),
      line_start_(at_),
      word_start_(at_),
      file_(std::move(file)) {}

void TextCursor::leave_line() {
  while (!at_line_end()) ++at_;
  if (at_ == end_) return;
  skip('\r');
  skip('\n');
  ++line_;
  word_start_ = line_start_ = at_;
}

bool TextCursor::next_line() {
  if (started_) leave_line();
  started_ = true;
  while (!more()) {
    if (at_ == end_) return false;
    leave_line();
  }
  return true;
}

bool TextCursor::more() {
  while (!at_line_end()) {
    if (at_gap()) {
      ++at_;
    } else if (*at_ == '\\' && at_ + 1 != end_ && (at_[1] == '\n' || at_[1] == '\r')) {
      leave_line();
    } else {
      word_start_ = at_;
      return *at_ != '#';
    }
  }
  return false;
}

std::string_view TextCursor::word() {
  if (!more()) return {};
  while (!at_gap()) ++at_;
  return {word_start_, at_};
}

std::string_view TextCursor::keyword() {
  const std::string_view first = word();
  if (first.size() > 2 && first.find("\xc2\xa0") != std::string_view::npos) {
    fail("this line has a no-break space; write a plain one");
  }
  return first;
}

std::string_view TextCursor::peek_word() {
  const std::string_view next = word();
  at_ -= next.size();
  return next;
}

std::string_view TextCursor::rest_of_line() {
  more();
  const char* start = at_;
  while (!at_line_end()) ++at_;
  return trim({start, at_});
}

double TextCursor::number() {
  need_word();
  skip('+');
  double value = std::numeric_limits<double>::infinity();
  const char* start = at_;
  at_ = fast_float::from_chars(at_, end_, value).ptr;
  // A comment may follow at once, but 1.#INF is how Windows prints infinity.
  if (at_ == start || !(at_gap() || (*at_ == '#' && at_[-1] != '.'))) fail_at_word("a number");
  if (!(std::abs(value) <= std::numeric_limits<float>::max())) fail_at_word("a finite number");
  return value;
}

std::int64_t TextCursor::integer() {
  if (at_gap()) need_word();
  skip('+');
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(at_, end_, value);
  at_ = stop;
  if (skip('.')) {
    while (skip('0')) continue;
  }
  if (error != std::errc() || !(at_gap() || *at_ == '/' || *at_ == '#')) {
    fail_at_word("a whole number");
  }
  return value;
}

bool TextCursor::skip(char c) {
  if (at_ == end_ || *at_ != c) return false;
  ++at_;
  return true;
}

bool TextCursor::in_unended_line() const {
  return std::none_of(at_, end_, [](char c) { return c == '\n' || c == '\r'; });
}

std::string_view TextCursor::after_line() {
  leave_line();
  return {at_, end_};
}

Place TextCursor::place() const {
  return {file_, line_, static_cast<int>(word_start_ - line_start_) + 1};
}

void TextCursor::fail(const std::string& message) const { throw Error(place(), message); }

void TextCursor::fail_at_word(const char* expected) {
  at_ = word_start_;
  const std::string_view found = word();
  const bool has_comma = found.find(',') != std::string_view::npos;
  fail(fmt::format("expected {}, not \"{}\"{}", expected, excerpt(found),
                   has_comma ? "; write numbers with a decimal point and no commas" : ""));
}

void TextCursor::need_word() {
  if (more()) return;
  fail(at_ == end_ ? "a number is missing: the file is cut short" : "a number is missing");
}

bool is_number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  const char* end = word.data() + word.size();
  double value = 0;
  return !word.empty() && fast_float::from_chars(word.data(), end, value).ptr == end;
}

std::string_view without_comment(std::string_view text) {
  return trim(text.substr(0, std::min(text.find(" #"), text.find("\t#"))));
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kShown = 40;
  std::string shown(text.substr(0, kShown));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return text.size() > kShown ? shown + "..." : shown;
}

}  // namespace mode13
