#include "params/fog_params.hpp"

namespace mode13 {

void FogParams::describe(Fields& fields) {
  fields.add("color", color, "What distant things fade to. Their alpha stays.");
  fields.add("near", near, "The distance along the view at which it begins.");
  fields.add("far", far, "The distance at which nothing else shows.");
  fields.check(near.moves() || far.moves() || near.at(0) < far.at(0), "far",
               "the fog's \"far\" must be beyond its \"near\"");
}

Fog FogParams::at(Fraction t) const {
  // Where animated distances meet, the fog is a wall.
  constexpr double kThinnest = 1e-9;
  const double depth = far.at(t) - near.at(t);
  return {pack(color.at(t)), static_cast<float>(near.at(t)),
          static_cast<float>(1 / (depth >= 0 ? depth + kThinnest : depth - kThinnest))};
}

void describe_fog(Fields& fields, std::optional<FogParams>& fog) {
  fields.add("fog", fog, "Fades things with their distance.");
}

}  // namespace mode13
