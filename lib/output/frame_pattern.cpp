#include "output/frame_pattern.hpp"

#include <fmt/format.h>

#include <charconv>

#include "mode13/error.hpp"

namespace mode13 {
namespace {

constexpr std::string_view kDigits = "0123456789";

struct NumberField {
  std::size_t length = 0;  ///< Of its spelling; zero if there is none.
  int digits = 1;
};

/// The field at the start of `text`. Those in `take#2.png` and `my%20dog.png` are none.
NumberField number_field(std::string_view text) {
  if (text.starts_with('#')) {
    const std::size_t length = std::min(text.find_first_not_of('#'), text.size());
    if (length == 1 && text.find_first_of(kDigits) == 1) return {};
    return {length, static_cast<int>(length)};
  }
  const std::size_t end = text.find_first_not_of(kDigits, 1);
  if (!text.starts_with('%') || end > 4 || text[end] != 'd' || (end > 2 && text[1] != '0'))
    return {};
  NumberField field{end + 1};
  std::from_chars(&text[1], &text[end], field.digits);
  return field;
}

}  // namespace

std::optional<FramePattern> FramePattern::parse(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  FramePattern pattern{path.parent_path()};
  std::string* text = &pattern.prefix;
  for (std::string_view rest = name; !rest.empty();) {
    const NumberField field = number_field(rest);
    if (field.length == 0) {
      *text += rest.front();
      rest.remove_prefix(rest.starts_with("%%") ? 2 : 1);
      continue;
    }
    if (text == &pattern.suffix) {
      throw Error({path.string()}, "has two places for the frame's number; keep one");
    }
    pattern.digits = std::max(1, field.digits);
    text = &pattern.suffix;
    rest.remove_prefix(field.length);
  }
  if (text == &pattern.prefix) return {};
  return pattern;
}

std::filesystem::path FramePattern::path(int frame) const {
  return folder / fmt::format("{}{:0{}}{}", prefix, frame, digits, suffix);
}

std::optional<int> FramePattern::number_in(std::string_view name) const {
  if (name.size() <= prefix.size() + suffix.size() || !name.starts_with(prefix) ||
      !name.ends_with(suffix)) {
    return {};
  }
  name = name.substr(prefix.size(), name.size() - prefix.size() - suffix.size());
  int number = 0;
  if (name.find_first_not_of(kDigits) != std::string_view::npos ||
      std::from_chars(name.data(), name.data() + name.size(), number).ec != std::errc()) {
    return {};
  }
  return number;
}

}  // namespace mode13
