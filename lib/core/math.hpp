#pragma once

// The C library's transcendental functions differ between platforms. These use only IEEE
// + - * / and sqrt, so they give the same bits everywhere, within 1e-14 of the true value.
// Angles are in turns, which makes the quarter turns exact.
namespace mode13 {

inline constexpr double kDegreesPerTurn = 360;

double sin_turns(double turns);
double cos_turns(double turns);

/// The angle of (x, y) from the x axis, in (-0.5, 0.5].
double atan2_turns(double y, double x);

double portable_exp2(double x);
double portable_log2(double x);

/// For `base` >= 0.
double portable_pow(double base, double exponent);

inline double sin_degrees(double degrees) { return sin_turns(degrees / kDegreesPerTurn); }
inline double cos_degrees(double degrees) { return cos_turns(degrees / kDegreesPerTurn); }

/// The focal length, in frame heights, of a vertical field of view in degrees.
double focal_length(double fov);

/// 2 atan(1/2) in degrees, whose `focal_length` is exactly 1.
inline constexpr double kDefaultFov = 53.13010235415598;

constexpr int ceil_div(int value, int divisor) { return (value + divisor - 1) / divisor; }

}  // namespace mode13
