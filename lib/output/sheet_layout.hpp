#pragma once

#include <string>
#include <vector>

#include "output/selection.hpp"

namespace mode13 {

struct TaggedFrames {
  std::string tag;
  Selection frames;
};

struct SheetCell {
  const TaggedFrames* row;
  int index;  ///< In its row.
  Rect area;
};

/// Where each frame lies in a sprite sheet.
struct SheetLayout {
  Size size;
  std::vector<SheetCell> cells;

  /// Several animations have a line each. One alone is wrapped to a shape near a square, as
  /// graphics cards limit a texture's sides.
  explicit SheetLayout(const std::vector<TaggedFrames>& rows);

  /// The JSON that TexturePacker and Aseprite write, with frames keyed by their number.
  std::string atlas(const std::string& image_name) const;
};

/// Whether `text` is such an atlas, from here or from those programs.
bool is_atlas(std::string_view text);

}  // namespace mode13
