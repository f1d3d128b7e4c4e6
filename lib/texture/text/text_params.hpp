#pragma once

#include <string>

#include "texture/levels.hpp"

namespace mode13 {

/// The keys of the `text` texture, apart from its colours.
struct TextParams {
  std::string text;

  void describe(Fields& fields);

  /// How much ink each texel has, from 0 to `kLevelStep`. Throws an `Error` for what it cannot
  /// draw.
  Levels draw(Inputs& inputs) const;
};

}  // namespace mode13
