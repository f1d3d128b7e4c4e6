#include "dots/motion.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dots/motion_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"
#include "dots/scramble-inl.hpp"

// Each glide is the straight way plus a detour that is exactly zero at both ends.
HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

struct DotPoint {
  F32 x, y;
};

HWY_INLINE DotPoint plus(DotPoint a, DotPoint b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE DotPoint minus(DotPoint a, DotPoint b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE DotPoint times(DotPoint a, F32 factor) { return {a.x * factor, a.y * factor}; }

/// A vector of dots, and how far along they are, from 0 to 1.
struct DotWay {
  DotPoint from, to;
  F32 share;
};

/// Within 0.1% of the sine, and exact at quarter turns.
HWY_INLINE F32 sine_of_turns(F32 turns) {
  const F32 x = turns - hn::Round(turns);
  const F32 parabola = f32(8) * x * (f32(1) - f32(2) * hn::Abs(x));
  return parabola + f32(0.225F) * (parabola * hn::Abs(parabola) - parabola);
}

HWY_INLINE DotPoint heading(F32 turns) {
  return {sine_of_turns(turns + f32(0.25F)), sine_of_turns(turns)};
}

/// From 0 up to 1 and back, as `s` goes from 0 to 1.
HWY_INLINE F32 hump(F32 s) { return f32(4) * s * (f32(1) - s); }

HWY_INLINE DotPoint hop(DotWay& way, F32 steps, const Flight& flight) {
  const DotPoint span = minus(way.to, way.from);
  const F32 across = hn::Abs(span.x);
  const F32 down = hn::Abs(span.y);
  const bool x_first = flight.motion == Motion::kManhattan;
  const F32 length = x_first ? across + down : hn::Max(across, down);
  const F32 steps_down = x_first ? hn::Max(steps - across, f32(0)) : steps;
  way.share = hn::IfThenElse(length == f32(0), f32(flight.progress),
                             hn::Min(steps / hn::Max(length, f32(1)), f32(1)));
  return plus(way.from, {hn::CopySign(hn::Min(steps, across), span.x),
                         hn::CopySign(hn::Min(steps_down, down), span.y)});
}

/// Falls out of the bottom of the frame, then in from the top.
HWY_INLINE DotPoint rain(const DotWay& way, const Lattice& lattice) {
  const auto landing = way.share > f32(0.5F);
  const F32 s = f32(2) * way.share - hn::IfThenElseZero(landing, f32(1));
  const F32 start = hn::IfThenElse(landing, f32(lattice.above), way.from.y);
  const F32 end = hn::IfThenElse(landing, way.to.y, f32(lattice.below));
  return {hn::IfThenElse(landing, way.to.x, way.from.x), start + (end - start) * (s * s)};
}

/// Bursts away from the middle, each dot with its own direction and force.
HWY_INLINE DotPoint blast(DotPoint from_middle, F32 s, U32 dice, F32 reach) {
  const F32 force = channel<0>(dice) * f32(1.0F / 255);
  const F32 turns =
      hn::ConvertTo(kF32, hn::BitCast(kI32, hn::ShiftRight<16>(dice))) * f32(0x1p-16F);
  const DotPoint away = plus(from_middle, times(heading(turns), reach * hn::Sqrt(force)));
  const F32 early = s * (f32(2) - s);
  return times(away, hump(early) * (f32(1) - s * s * s));
}

HWY_INLINE DotPoint glide(const DotWay& way, int first, const Flight& flight) {
  const Lattice& lattice = flight.lattice;
  const DotPoint middle{f32((lattice.cells.width - 1) / 2.0F),
                        f32((lattice.cells.height - 1) / 2.0F)};
  const F32 reach = f32((lattice.below - lattice.above) / 2.0F);
  const F32 s = way.share;
  const F32 eased = s * s * (f32(3) - f32(2) * s);
  const DotPoint span = minus(way.to, way.from);
  const DotPoint straight = plus(way.from, times(span, eased));
  const DotPoint radius = minus(straight, middle);

  switch (flight.motion) {
    case Motion::kArc:
      return plus(straight, times({span.y, hn::Neg(span.x)}, hump(eased) * f32(0.3F)));
    case Motion::kSpiral: {
      const DotPoint turn = times(heading(eased), f32(1) - hump(eased) * f32(0.3F));
      return plus(middle,
                  {radius.x * turn.x - radius.y * turn.y, radius.x * turn.y + radius.y * turn.x});
    }
    case Motion::kExplode:
      return plus(straight,
                  blast(times(radius, f32(0.5F)), s, scramble(hn::Iota(kU32, first)), reach));
    case Motion::kImplode: return minus(straight, times(radius, hump(eased)));
    case Motion::kRain: return rain(way, lattice);
    case Motion::kWave: {
      const F32 turns =
          straight.x * f32(1.5F / (lattice.right - lattice.left)) - f32(2 * flight.progress);
      return {straight.x, straight.y + sine_of_turns(turns) * hump(s) * reach * f32(0.4F)};
    }
    case Motion::kBounce: {
      // Three hops, each shorter and lower than the last.
      const F32 count = s * (f32(1.2F) + f32(1.8F) * s);
      const F32 height = hump(count - hn::Floor(count)) * (f32(1) - s) * (f32(1) - s) * reach;
      return minus(plus(way.from, times(span, s * (f32(2) - s))), {f32(0), height});
    }
    default: return straight;
  }
}

void place_run(const Journeys& all, int first, const Flight& flight, PlacedDots& placed) {
  const Flight now = flight;  // A copy, which the stores below cannot be thought to change.
  const F32 cell = f32(now.lattice.cell);
  const auto count = static_cast<int>(placed.x.size());
  for (int i = 0; i < count; i += kLanes) {
    const int left = count - i;
    const auto next = [&](const auto& values) HWY_ATTR { return load(&values[first + i], left); };
    const F32 steps = hn::Max(f32(now.step) - next(all.wait), f32(0));
    DotWay way{{next(all.from_x), next(all.from_y)},
               {next(all.to_x), next(all.to_y)},
               hn::Min(steps / f32(now.glide), f32(1))};
    const DotPoint at = hops(now.motion) ? hop(way, steps, now) : glide(way, first + i, now);
    store(hn::NearestInt(at.x * cell) + i32(now.lattice.x), &placed.x[i], left);
    store(hn::NearestInt(at.y * cell) + i32(now.lattice.y), &placed.y[i], left);
    store(mix(next(all.from_color), next(all.to_color), hn::NearestInt(way.share * f32(256))),
          &placed.color[i], left);
  }
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(place_run);

void place_dots(const Journeys& journeys, int first, const Flight& flight, PlacedDots& placed) {
  HWY_DYNAMIC_DISPATCH(place_run)(journeys, first, flight, placed);
}

}  // namespace mode13
#endif
