#pragma once

#include "golden/comparison.hpp"
#include "options.hpp"
#include "params/json.hpp"

// What `test` and `diff` share.
namespace mode13::cli {

inline void declare_tolerance(Options& options, int& tolerance) {
  options.integer("--tolerance",
                  "How far each channel of a pixel may be off, of 255; 0 if left out", 0, 255,
                  [&](int levels) { tolerance = levels; });
}

/// Adds "mismatches" and "frames" to `object`.
inline void add_comparison(const Comparison& comparison, Json& object) {
  object["mismatches"] = Json::Array(comparison.mismatches.begin(), comparison.mismatches.end());
  Json::Array frames;
  for (const FrameDifference& difference : comparison.frames) {
    const std::optional<PixelDifference>& measured = difference.measured;
    frames.emplace_back(Json::Object{{"frame", difference.frame},
                                     {"pixels", measured ? Json(measured->pixels) : Json()},
                                     {"largest", measured ? Json(measured->largest) : Json()}});
  }
  object["frames"] = std::move(frames);
}

}  // namespace mode13::cli
