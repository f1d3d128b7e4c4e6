#include "chart.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mode13::bench {

std::string speed_chart(const std::vector<ChartRow>& rows) {
  constexpr int kLabels = 190;
  constexpr int kPanel = 220;
  constexpr int kLongestBar = 165;
  constexpr int kRow = 24;
  constexpr int kTop = 62;
  constexpr std::array kTitles{"drawing", "scene to PNG frames", "scene to GIF"};
  double largest = 0;
  for (const ChartRow& row : rows) largest = std::max(largest, std::ranges::max(row.ratios));

  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="sans-serif" )"
      R"(font-size="13"><rect width="100%" height="100%" fill="#fff"/>)"
      R"(<text x="10" y="22" font-weight="bold">Times faster than llvmpipe and ffmpeg )"
      R"((ticks mark the targets)</text>)",
      kLabels + 3 * kPanel, kTop + kRow * rows.size() + 8);
  const auto text = [&](double x, int y, const std::string& words) {
    svg += fmt::format("\n<text x=\"{:.0f}\" y=\"{}\">{}</text>", x, y + 13, words);
  };
  const auto box = [&](double x, int y, double width, const char* color) {
    svg += fmt::format(R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="17" fill="{}"/>)", x, y,
                       width, color);
  };
  for (int panel = 0; panel < 3; ++panel) {
    const int left = kLabels + panel * kPanel;
    text(left, kTop - kRow, kTitles[panel]);
    int y = kTop;
    for (const ChartRow& row : rows) {
      const double bar = row.ratios[panel] / largest * kLongestBar;
      const double tick = row.targets[panel] / largest * kLongestBar;
      if (panel == 0) text(10, y, row.name);
      box(left, y, bar, "#5b9bd5");
      box(left + tick, y, 2, "#222");
      text(left + std::max(bar, tick) + 6, y, fmt::format("{:.1f}", row.ratios[panel]));
      y += kRow;
    }
  }
  return svg + "\n</svg>\n";
}

}  // namespace mode13::bench
