#pragma once

#include <string>

#include "texture/levels.hpp"
#include "texture/text/typeset.hpp"

namespace mode13 {

/// The keys of the `text` texture, apart from its colours.
struct TextParams {
  Located<std::variant<std::string, std::vector<std::string>>> text;
  std::optional<InputFile> font;
  double font_size = 32;
  bool smooth = true;
  TextStyle style;
  int scale = 1;
  int padding = 1;
  std::optional<Located<Size>> size;

  void describe(Fields& fields);

  /// How much ink each texel has, from 0 to `kLevelStep`. Throws an `Error` for what it cannot
  /// draw.
  Levels draw(Inputs& inputs) const;
};

}  // namespace mode13
