#pragma once

#include <vector>

#include "core/effect.hpp"
#include "effects/layers/blend.hpp"

namespace mode13 {

/// A layer at one moment.
struct PlacedLayer {
  std::unique_ptr<Drawing> drawing;  ///< For a stage of the size of `rect`.
  Rect rect;                         ///< In samples. It may reach beyond the frame.
  Blend blend = Blend::kOver;
  double opacity = 1;

  bool plain() const { return blend == Blend::kOver && opacity == 1; }
  bool hides_all_of(Size frame) const;
};

/// Draws `layers`, bottom first. They blend with each other, never with what lies beneath them.
std::unique_ptr<Drawing> stack_layers(std::vector<PlacedLayer> layers, Size frame);

}  // namespace mode13
