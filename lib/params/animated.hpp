#pragma once

#include <algorithm>
#include <array>

#include "params/curve.hpp"
#include "params/param.hpp"

namespace mode13 {

template <class T>
inline constexpr std::size_t kComponents = std::is_same_v<T, Color> ? 4 : 1;
template <std::size_t N>
inline constexpr std::size_t kComponents<std::array<double, N>> = N;

/// A `double`, `Vec2`, `Vec3`, `Vec4` or `Color` that may change with the clock.
template <class T>
class Animated {
 public:
  static constexpr std::size_t kCount = kComponents<T>;

  Animated(const T& constant = T{});

  T at(Fraction t) const;
  bool moves() const { return std::ranges::any_of(curves, &Curve::moves); }

  std::array<Curve, kCount> curves;
};

template <class T>
struct Param<Animated<T>> {
  static bool accepts(const Json& json);
  static void read(const Node& node, Animated<T>& value, const Rule& rule);
  static Json schema(Schema& schema, const Rule& rule);
  static Json to_json(const Animated<T>& value) { return Param<T>::to_json(value.at(0)); }
};

}  // namespace mode13
