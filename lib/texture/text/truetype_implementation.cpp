#include <cmath>

#include "core/math.hpp"
#include "mode13/error.hpp"
#include "texture/text/font.hpp"
#include "texture/text/font_file.hpp"

// Compiled here, with the project's own maths, so that a letter has the same texels on every
// platform. Its assertions are left out: rounding trips some of them on sound fonts.
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#define STBTT_assert(condition) static_cast<void>(sizeof(condition))
#define STBTT_sqrt(x) std::sqrt(static_cast<double>(x))
#define STBTT_pow(x, y) mode13::portable_pow(x, y)
#define STBTT_cos(x) mode13::cos_turns((x) / mode13::kRadiansPerTurn)
#define STBTT_acos(x) (mode13::atan2_turns(STBTT_sqrt(1 - (x) * (x)), x) * mode13::kRadiansPerTurn)
namespace mode13 {
constexpr double kRadiansPerTurn = 6.283185307179586;
}
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_truetype.h>

namespace mode13 {
namespace {

class TrueTypeFont final : public Font {
 public:
  TrueTypeFont(Bytes file, const std::filesystem::path& path, double em)
      : file_(std::move(file)), name_(path.filename().string()) {
    const auto start = static_cast<int>(check_font_file(file_, path));
    // Zeros, for any 16-bit offset or count that points past the last table.
    constexpr std::size_t kSlack = 1 << 20;
    file_.resize(file_.size() + kSlack, 0);
    if (stbtt_InitFont(&font_, file_.data(), start) == 0) {
      throw Error({path.string()}, "the font has no Unicode characters, or is damaged");
    }
    scale_ = stbtt_ScaleForMappingEmToPixels(&font_, static_cast<float>(em));
    constexpr int kFewestUnitsPerEm = 16;
    if (scale_ > em / kFewestUnitsPerEm) throw Error({path.string()}, "the font is damaged");
  }

  std::string name() const override { return name_; }

  int cap_height() const override { return has('H') ? std::max(1, -box('H', 0).y) : 1; }

  int line_height() const override {
    int ascent = 0;
    int descent = 0;
    int gap = 0;
    stbtt_GetFontVMetrics(&font_, &ascent, &descent, &gap);
    return static_cast<int>(std::lround((ascent - descent + gap) * scale_));
  }

  bool has(char32_t character) const override {
    return character >= ' ' && glyph(character) > 0 && glyph(character) < font_.numGlyphs;
  }

  double advance(char32_t character, char32_t next) const override {
    int units = 0;
    stbtt_GetGlyphHMetrics(&font_, glyph(character), &units, nullptr);
    if (next != 0) units += stbtt_GetGlyphKernAdvance(&font_, glyph(character), glyph(next));
    return units * scale_;
  }

  Rect box(char32_t character, double shift) const override {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    stbtt_GetGlyphBitmapBoxSubpixel(&font_, glyph(character), scale_, scale_,
                                    static_cast<float>(shift), 0, &left, &top, &right, &bottom);
    return {left, top, right - left, bottom - top};
  }

  Coverage draw(char32_t character, double shift) const override {
    Coverage coverage(box(character, shift).size(), 0);
    stbtt_MakeGlyphBitmapSubpixel(&font_, coverage.values().data(), coverage.width(),
                                  coverage.height(), coverage.width(), scale_, scale_,
                                  static_cast<float>(shift), 0, glyph(character));
    return coverage;
  }

 private:
  int glyph(char32_t character) const {
    return stbtt_FindGlyphIndex(&font_, static_cast<int>(character));
  }

  Bytes file_;
  std::string name_;
  stbtt_fontinfo font_{};
  float scale_ = 1;
};

}  // namespace

std::unique_ptr<Font> make_truetype_font(Bytes file, const std::filesystem::path& path, double em) {
  return std::make_unique<TrueTypeFont>(std::move(file), path, em);
}

}  // namespace mode13
