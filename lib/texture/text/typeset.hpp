#pragma once

#include <string>
#include <vector>

#include "mode13/error.hpp"
#include "texture/text/font.hpp"

namespace mode13 {

enum class Align { kLeft, kCenter, kRight };

/// How much of the `spare` width goes on the left.
constexpr int indent(Align align, int spare) { return spare * static_cast<int>(align) / 2; }

struct TextStyle {
  Align align = Align::kCenter;
  int letter_spacing = 0;
  int line_spacing = 0;
};

/// Lines of text set in a font, which must outlive it. They are measured before any is drawn.
class Lettering {
 public:
  /// Throws an `Error` at `place` for characters that the font lacks, or for too much text.
  Lettering(const Font& font, const std::vector<std::u32string>& lines, TextStyle style,
            const Place& place);

  /// From the first line's capitals to the last baseline, and wherever ink goes beyond them.
  Size size() const { return bounds_.size(); }

  /// How much farther ink goes below the last baseline than above the first line's capitals.
  int sag() const { return sag_; }
  Coverage draw() const;

 private:
  struct Letter {
    char32_t character;
    double shift;
    Rect box;
  };
  struct Line {
    std::vector<Letter> letters;
    Rect bounds;
  };

  Line set_line(const std::u32string& text, int letter_spacing) const;

  const Font* font_;
  std::vector<Letter> letters_;
  Rect bounds_;
  int sag_ = 0;
};

}  // namespace mode13
