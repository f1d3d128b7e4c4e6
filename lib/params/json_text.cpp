#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "core/limits.hpp"
#include "params/json.hpp"

namespace mode13 {
namespace {

using LibraryJson = nlohmann::ordered_json;

// Twice what a million inline triangles need, and about 1 GB as a tree.
constexpr std::ptrdiff_t kMaxJsonValues = 12'000'000;

/// Walks the text in step with the parser, whose events carry no position.
class TokenTracker {
 public:
  explicit TokenTracker(std::string_view text) : rest_(text) {}

  int line() const { return line_; }
  int column() const { return column_; }
  bool after_comma() const { return after_comma_; }
  std::string_view rest() const { return rest_; }

  /// Moves past the last token and any blanks, comments and separators, to the next token.
  void next() {
    advance(token_length_);
    after_comma_ = false;
    while (const std::size_t length = gap_length()) {
      after_comma_ = after_comma_ || rest_.front() == ',';
      advance(length);
    }
    token_length_ = measure_token();
  }

 private:
  std::size_t gap_length() const {
    if (rest_.starts_with("//")) return std::min(rest_.find_first_of("\r\n"), rest_.size());
    if (rest_.starts_with("/*")) return std::min(rest_.find("*/", 2), rest_.size() - 2) + 2;
    return !rest_.empty() && std::string_view(" \t\r\n,:").find(rest_.front()) != kNone ? 1 : 0;
  }

  std::size_t measure_token() const {
    if (!rest_.starts_with('"')) {
      return std::max<std::size_t>(rest_.find_first_of(" \t\r\n,:/[]{}"), 1);
    }
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
    return end + 1;
  }

  void advance(std::size_t length) {
    for (; length > 0 && !rest_.empty(); --length, rest_.remove_prefix(1)) {
      if (rest_.front() == '\n' || (rest_.front() == '\r' && !rest_.starts_with("\r\n"))) {
        ++line_;
        column_ = 1;
      } else if ((rest_.front() & 0xc0) != 0x80) {
        ++column_;
      }
    }
  }

  static constexpr std::size_t kNone = std::string_view::npos;
  std::string_view rest_;
  std::size_t token_length_ = 0;
  int line_ = 1;
  int column_ = 1;
  bool after_comma_ = false;
};

/// Builds the tree from the parser's events, whose names and shapes nlohmann/json sets.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, const std::string& file, Diagnostics& diagnostics)
      : tokens_(text), file_(file), diagnostics_(diagnostics) {}

  Json take() { return std::move(root_); }

  bool null() { return add({}); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return add(value); }
  bool number_unsigned(std::uint64_t value) { return add(value); }
  bool number_float(double value, const std::string& /*text*/) { return add(value); }
  bool string(std::string& value) { return add(std::move(value)); }
  static bool binary(LibraryJson::binary_t& /*value*/) { return false; }
  bool start_array(std::size_t /*count*/) { return open(Json::Array{}); }
  bool start_object(std::size_t /*count*/) { return open(Json::Object{}); }
  bool end_array() { return close(); }

  bool end_object() {
    std::set<std::string_view> seen;
    for (const auto& [name, value] : *open_.back()->object()) {
      if (seen.insert(name).second) continue;
      diagnostics_.error({file_, value.line, value.column, open_path() + name},
                         "repeated key; keep one of the two");
    }
    return close();
  }

  bool key(std::string& name) {
    open_.back()->object()->push_back({std::move(name), {}});
    mark(open_.back()->object()->back().value);
    return true;
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const LibraryJson::exception& failure) {
    tokens_.next();
    throw Error({file_, tokens_.line(), tokens_.column()}, explain(failure.what()));
  }

 private:
  void mark(Json& json) {
    tokens_.next();
    json.line = tokens_.line();
    json.column = tokens_.column();
  }

  bool add(Json value) {
    mark(value);
    if (open_.empty()) {
      last_ = &root_;
    } else if (Json::Array* items = open_.back()->array()) {
      last_ = &items->emplace_back();
    } else {
      last_ = &open_.back()->object()->back().value;
      value.line = last_->line;
      value.column = last_->column;
    }
    *last_ = std::move(value);
    return true;
  }

  bool open(Json container) {
    add(std::move(container));
    open_.push_back(last_);
    if (open_.size() <= kMaxJsonDepth) return true;
    throw Error({file_, tokens_.line(), tokens_.column()},
                fmt::format("nested too deeply; the limit is {} levels", kMaxJsonDepth));
  }

  bool close() {
    tokens_.next();
    open_.pop_back();
    return true;
  }

  /// The key path of the innermost open value, with a dot after it.
  std::string open_path() const {
    std::string path;
    for (std::size_t i = 0; i + 1 < open_.size(); ++i) {
      const Json::Array* items = open_[i]->array();
      path += items != nullptr ? std::to_string(items->size() - 1) : open_[i]->object()->back().key;
      path += '.';
    }
    return path;
  }

  std::string explain(std::string_view what) const {
    const auto says = [&](std::string_view words) { return what.find(words) != what.npos; };
    const std::string_view token = tokens_.rest();
    if (token.empty()) {
      return last_ == nullptr ? "the file is empty; expected JSON"
                              : "the file ends too soon: it is cut short, or lacks a ] or }";
    }
    if (tokens_.after_comma() && (token.starts_with(']') || token.starts_with('}'))) {
      return fmt::format("JSON allows no trailing comma; remove the one before this {}", token[0]);
    }
    if (token.starts_with('\'') || token.starts_with("“") || token.starts_with("”")) {
      return "JSON strings take straight double quotes; write \"";
    }
    if (token.starts_with("\xc2\xa0")) return "this is a no-break space; write a plain one";
    if (token.starts_with("```")) return "this is a Markdown code fence; remove the line";
    for (const std::string_view word : {"NaN", "Infinity", "-Infinity", "nan", "inf", "-inf"}) {
      if (token.starts_with(word)) return fmt::format("{} is not a finite number", word);
    }
    if (says("overflow")) return "the number is too large";
    if (says("UTF-8")) return "the text is not UTF-8; save the file as UTF-8";
    if (says("backslash") || says("\\u' must")) {
      return R"(a backslash in JSON starts an escape; write \\, or / in a path)";
    }
    // The library's message follows its own position, and may quote any amount of the file.
    what.remove_prefix(says(" - ") ? what.find(" - ") + 3 : 0);
    const bool lacks_comma = says("expected '}'") || says("expected ']'");
    const bool lacks_quotes = says("invalid literal");
    return fmt::format("invalid JSON: {}{}", what.substr(0, what.find("; last read")),
                       lacks_quotes  ? "; keys and strings need double quotes"
                       : lacks_comma ? "; is a comma missing?"
                                     : "");
  }

  TokenTracker tokens_;
  const std::string& file_;
  Diagnostics& diagnostics_;
  Json root_;
  Json* last_ = nullptr;
  std::vector<Json*> open_;
};

LibraryJson to_library_json(const Json& json) {
  constexpr double kLargestExact = 0x1p53;
  if (const bool* value = json.boolean()) return *value;
  if (const std::string* text = json.string()) return *text;
  if (const double* value = json.number()) {
    if (*value != std::floor(*value) || std::abs(*value) > kLargestExact) return *value;
    return static_cast<std::int64_t>(*value);
  }
  LibraryJson result;
  if (const Json::Array* items = json.array()) {
    result = LibraryJson::array();
    for (const Json& item : *items) result.push_back(to_library_json(item));
  } else if (const Json::Object* members = json.object()) {
    result = LibraryJson::object();
    // Appending skips the library's search for the key, which would make this quadratic.
    auto& pairs = result.get_ref<LibraryJson::object_t&>();
    pairs.reserve(members->size());
    for (const auto& [key, value] : *members) pairs.emplace_back(key, to_library_json(value));
  }
  return result;
}

}  // namespace

Json parse_json(std::string_view text, const std::string& file, Diagnostics* diagnostics) {
  if (std::ranges::count(text, ',') > kMaxJsonValues) {
    throw Error({file}, fmt::format("holds too many values; the limit is {} million",
                                    kMaxJsonValues / 1'000'000));
  }
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (text.find('\0') != std::string_view::npos) throw Error({file}, "is binary, not JSON text");
  Diagnostics own;
  TreeBuilder builder(text, file, diagnostics != nullptr ? *diagnostics : own);
  LibraryJson::sax_parse(text, &builder, LibraryJson::input_format_t::json, /*strict=*/true,
                         /*ignore_comments=*/true);
  own.throw_if_errors();
  return builder.take();
}

std::string to_text(const Json& json, int indent) {
  return to_library_json(json).dump(indent, ' ', false, LibraryJson::error_handler_t::replace);
}

}  // namespace mode13
