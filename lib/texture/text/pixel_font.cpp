#include <map>

#include "core/text.hpp"
#include "texture/text/font.hpp"
#include "texture/text/pixel_glyphs.hpp"
#include "texture/text/unicode.hpp"

namespace mode13 {
namespace {

constexpr int kCapHeight = 7;
constexpr int kLineHeight = 10;
constexpr int kSpaceWidth = 2;
constexpr int kMarkHeight = 3;
constexpr char32_t kFirstMarkBelow = 0x326;
constexpr char32_t kOgonek = 0x328;

struct PixelGlyph {
  struct Texel {
    int x, y;
  };
  int width = 0;
  std::vector<Texel> ink;  ///< y is from the baseline.

  Rect box() const {
    if (ink.empty()) return {};
    const auto [top, bottom] = std::ranges::minmax(ink, {}, &Texel::y);
    return {0, top.y, width, bottom.y - top.y + 1};
  }

  void add(const PixelGlyph& part, int x, int y) {
    for (const Texel texel : part.ink) ink.push_back({texel.x + x, texel.y + y});
  }
};

using PixelGlyphs = std::map<char32_t, PixelGlyph>;

void read_sheet(const GlyphSheet& sheet, int top, PixelGlyphs& glyphs) {
  int y = top;
  for (const std::string_view row : split_lines(trim(sheet.drawing))) {
    const std::vector<std::string_view> parts = split(row, ' ');
    for (std::size_t i = 0; i < parts.size(); ++i) {
      PixelGlyph& glyph = glyphs[sheet.characters.at(i)];
      glyph.width = static_cast<int>(parts[i].size());
      for (int x = 0; x < glyph.width; ++x) {
        if (parts[i][x] == '#') glyph.ink.push_back({x, y});
      }
    }
    ++y;
  }
}

PixelGlyph with_mark(const PixelGlyph& letter, const PixelGlyph& mark, char32_t code) {
  PixelGlyph glyph{std::max(letter.width, mark.width)};
  const int spare = glyph.width - mark.width;
  glyph.add(letter, (glyph.width - letter.width) / 2, 0);
  glyph.add(mark, code == kOgonek ? spare : spare / 2,
            code >= kFirstMarkBelow ? 0 : letter.box().y - 1 - kMarkHeight);
  return glyph;
}

PixelGlyphs read_glyphs() {
  PixelGlyphs glyphs{{U' ', {kSpaceWidth}}};
  for (const GlyphSheet& sheet : kLetterSheets) read_sheet(sheet, -kCapHeight, glyphs);
  std::array<PixelGlyphs, kMarkSheets.size()> marks;
  for (std::size_t i = 0; i < marks.size(); ++i) read_sheet(kMarkSheets[i], 0, marks[i]);

  for (const Accent& accent : latin_accents()) {
    for (std::size_t i = 0; i < accent.plain.size(); ++i) {
      const char32_t plain = accent.plain[i];
      const PixelGlyph& letter = glyphs.at(plain == 'i' ? U'ı' : plain == 'j' ? U'ȷ' : plain);
      // A letter that has a drawing of its own keeps it.
      glyphs.emplace(accent.accented[i],
                     with_mark(letter, marks[letter.width % 2].at(accent.mark), accent.mark));
    }
  }
  return glyphs;
}

class PixelFont final : public Font {
 public:
  std::string name() const override { return "the built-in font"; }
  int cap_height() const override { return kCapHeight; }
  int line_height() const override { return kLineHeight; }
  bool has(char32_t character) const override { return glyphs().contains(character); }

  double advance(char32_t character, char32_t next) const override {
    return glyphs().at(character).width + (next == 0 ? 0 : 1);
  }

  Rect box(char32_t character, double /*shift*/) const override {
    return glyphs().at(character).box();
  }

  Coverage draw(char32_t character, double /*shift*/) const override {
    const PixelGlyph& glyph = glyphs().at(character);
    const Rect bounds = glyph.box();
    Coverage coverage(bounds.size(), 0);
    for (const auto [x, y] : glyph.ink) coverage.at(x, y - bounds.y) = 255;
    return coverage;
  }

 private:
  static const PixelGlyphs& glyphs() {
    static const PixelGlyphs kGlyphs = read_glyphs();
    return kGlyphs;
  }
};

}  // namespace

std::unique_ptr<Font> make_pixel_font() { return std::make_unique<PixelFont>(); }

}  // namespace mode13
