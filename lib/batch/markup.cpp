#include "batch/markup.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace mode13 {
namespace {

constexpr std::string_view kPageStyle = R"css(
:root { color-scheme: light dark; --page: #f4f5f8; --card: #fff; --ink: #1c2030; --dim: #626a80;
  --line: #dcdfe8; --good: #16794a; --bad: #c9243f; --warn: #9a6200; --accent: #3d55d8 }
@media (prefers-color-scheme: dark) { :root { --page: #12141c; --card: #1c1f2b; --ink: #e6e8f0;
  --dim: #98a0b8; --line: #30354a; --good: #4fd18b; --bad: #ff6b81; --warn: #f0b84a;
  --accent: #8ea0ff } }
* { box-sizing: border-box }
[hidden] { display: none !important }
body { max-width: 1500px; margin: 0 auto; padding: 28px; background: var(--page);
  color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 26px }
figure { margin: 0 }
pre { margin: 8px 0; font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap }
img { display: block; image-rendering: pixelated;
  background: repeating-conic-gradient(#999 0 25%, #ccc 0 50%) 0 0 / 16px 16px }
.dim { color: var(--dim) }
.card { padding: 16px; background: var(--card); border: 1px solid var(--line); border-radius: 10px }
)css";

/// The bytes in the character that `text` starts with, or 0 if XML does not allow it.
std::size_t allowed_length(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first < 0x80) return first >= ' ' && first != 0x7f ? 1 : 0;
  const auto length = static_cast<std::size_t>(std::countl_one(first));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  char32_t code = first & (0x7f >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6 | (next & 0x3f);
  }
  constexpr std::array<char32_t, 3> kLeast{0xa0, 0x800, 0x10000};
  const bool reserved = (code >= 0xd800 && code <= 0xdfff) || code == 0xfffe || code == 0xffff;
  return code >= kLeast.at(length - 2) && code <= 0x10ffff && !reserved ? length : 0;
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const int first = static_cast<unsigned char>(text.front());
    const std::size_t length = allowed_length(text);
    if (std::string_view("&<>\"'\t\n\r").find(text.front()) != std::string_view::npos) {
      escaped += fmt::format("&#{};", first);
    } else if (length == 0) {
      escaped += fmt::format("\\x{:02x}", first);
    } else {
      escaped += text.substr(0, length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return escaped;
}

std::string escape_url(std::string_view path) {
  std::string url;
  for (const char c : path) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
                       c == '/' || c == '.' || c == '-' || c == '_';
    url += plain ? std::string(1, c) : fmt::format("%{:02X}", c & 0xff);
  }
  return url;
}

std::string html_page(std::string_view title, std::string_view style, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}{2}</style>
</head>
<body>
<h1>{0}</h1>
{3}</body>
</html>
)",
                     escape_markup(title), kPageStyle, style, body);
}

}  // namespace mode13
