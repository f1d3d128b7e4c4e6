#pragma once

#include "core/pixels.hpp"
#include "params/animated.hpp"

namespace mode13 {

struct FogParams {
  static constexpr std::string_view kName = "fog";
  Animated<Color> color = kBlack;
  Animated<double> near = 0;
  Animated<double> far = 10;

  void describe(Fields& fields);
  Fog at(Fraction t) const;
};

/// Declares the key `fog`, which is the same in every effect.
void describe_fog(Fields& fields, std::optional<FogParams>& fog);

}  // namespace mode13
