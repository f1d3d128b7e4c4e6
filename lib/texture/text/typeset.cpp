#include "texture/text/typeset.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "texture/text/unicode.hpp"

namespace mode13 {
namespace {

/// The pen stands on quarters of a texel: even spacing, yet few drawings of each letter.
constexpr double kPenSteps = 4;

Rect enclosing(Rect a, Rect b) {
  const int left = std::min(a.x, b.x);
  const int top = std::min(a.y, b.y);
  return {left, top, std::max(a.x + a.width, b.x + b.width) - left,
          std::max(a.y + a.height, b.y + b.height) - top};
}

void check_characters(const Font& font, const std::vector<std::u32string>& lines,
                      const Place& place) {
  constexpr std::size_t kMaxNamed = 8;
  std::vector<std::string> missing;
  for (const std::u32string& line : lines) {
    for (const char32_t character : line) {
      if (missing.size() == kMaxNamed || font.has(character)) continue;
      const std::string name = describe_character(character);
      if (std::ranges::find(missing, name) == missing.end()) missing.push_back(name);
    }
  }
  if (missing.empty()) return;
  const std::vector<std::string_view> names(missing.begin(), missing.end());
  throw Error(place, fmt::format(R"({} has no {}; set "font" to a TrueType file that does)",
                                 font.name(), list_with_or(names)));
}

}  // namespace

Lettering::Line Lettering::set_line(const std::u32string& text, int letter_spacing) const {
  Line line{{}, {0, -font_->cap_height(), 1, font_->cap_height()}};
  double pen = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const double rounded = std::round(pen * kPenSteps) / kPenSteps;
    const double shift = rounded - std::floor(rounded);
    Rect box = font_->box(text[i], shift);
    box.x += static_cast<int>(std::floor(rounded));
    if (!box.empty()) {
      line.letters.push_back({text[i], shift, box});
      line.bounds = enclosing(line.bounds, box);
    }
    pen += font_->advance(text[i], text[i + 1]) + (i + 1 < text.size() ? letter_spacing : 0);
    if (std::abs(pen) > kMaxSide) {
      throw Error(fmt::format("a line of the text passes the limit of {} texels", kMaxSide));
    }
  }
  line.bounds = enclosing(line.bounds, {0, -1, static_cast<int>(std::lround(pen)), 1});
  return line;
}

Lettering::Lettering(const Font& font, const std::vector<std::u32string>& lines, TextStyle style,
                     const Place& place)
    : font_(&font), bounds_{0, -font.cap_height(), 1, font.cap_height()} {
  check_characters(font, lines, place);
  std::vector<Line> set;
  int widest = 1;
  int pitch = font.line_height();
  for (const std::u32string& text : lines) {
    Line line = set_line(text, style.letter_spacing);
    widest = std::max(widest, line.bounds.width);
    // Lines move apart, all alike, rather than let an accent touch the line above.
    if (!set.empty()) {
      pitch = std::max(pitch, set.back().bounds.y + set.back().bounds.height + 1 - line.bounds.y);
    }
    set.push_back(std::move(line));
  }
  pitch = std::max(0, pitch + style.line_spacing);
  check_picture_size("the text", widest, (std::ssize(set) - (set.empty() ? 0 : 1)) * pitch + 1);

  int baseline = 0;
  std::size_t inked = 0;
  for (const Line& line : set) {
    const int left = indent(style.align, widest - line.bounds.width);
    bounds_ = enclosing(bounds_, {0, baseline + line.bounds.y, widest, line.bounds.height});
    for (Letter letter : line.letters) {
      letter.box.x += left - line.bounds.x;
      letter.box.y += baseline;
      inked += letter.box.size().area();
      letters_.push_back(letter);
    }
    sag_ = (bounds_.y + bounds_.height - baseline) - (-font.cap_height() - bounds_.y);
    baseline += pitch;
  }
  if (inked > kMaxPixels) {
    throw Error(place, fmt::format("the letters pass the limit of {} texels in all", kMaxPixels));
  }
}

Coverage Lettering::draw() const {
  Coverage page(size(), 0);
  std::map<std::pair<char32_t, double>, Coverage> drawn;
  for (const Letter& letter : letters_) {
    Coverage& glyph = drawn[{letter.character, letter.shift}];
    if (glyph.width() == 0) glyph = font_->draw(letter.character, letter.shift);
    for (int y = 0; y < glyph.height(); ++y) {
      std::uint8_t* row = &page.at(letter.box.x, letter.box.y - bounds_.y + y);
      for (const std::uint8_t ink : glyph.row(y)) {
        *row = std::min(*row + ink, 255);
        ++row;
      }
    }
  }
  return page;
}

}  // namespace mode13
