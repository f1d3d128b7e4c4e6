#pragma once

#include <array>
#include <string>
#include <vector>

namespace mode13::bench {

struct ChartRow {
  std::string name;
  std::array<double, 3> ratios;  ///< Drawing, PNG and GIF.
  std::array<double, 3> targets;
};

/// An SVG with a panel of bars for each ratio, and a tick at each target.
std::string speed_chart(const std::vector<ChartRow>& rows);

}  // namespace mode13::bench
