#pragma once

#include "dots/dot.hpp"
#include "texture/texture.hpp"

namespace mode13 {

struct MorphSheet {
  static constexpr std::string_view kName = "morph_sheet";
  Texture texture{kWhite};
  std::array<int, 2> grid{1, 1};

  void describe(Fields& fields);
};

/// Pictures as dots on one lattice.
struct DotPictures {
  Size cells;
  std::vector<Dots> dots;
};

/// The keys that give a morph its pictures.
struct MorphPictures {
  std::optional<std::vector<Texture>> pictures;
  std::optional<MorphSheet> sheet;

  void describe(Fields& fields);

  /// At t = 0. Pixels of the colour `key` are left out.
  DotPictures read(Color key) const;
};

}  // namespace mode13
