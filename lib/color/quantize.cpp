#include "color/quantize.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "core/parallel.hpp"

namespace mode13 {
namespace {

struct WeightedColor {
  Pixel color = 0;
  int weight = 0;
};

int channel_of(Pixel color, int channel) { return static_cast<int>(color >> (8 * channel) & 0xff); }

/// Sums over a group of colours. They are whole numbers, so their order does not matter.
struct Moments {
  std::int64_t weight = 0;
  std::array<std::int64_t, 3> sum{};
  std::array<std::int64_t, 3> squares{};
  WeightedColor heaviest;

  void add(WeightedColor point) {
    weight += point.weight;
    for (int c = 0; c < 3; ++c) {
      const std::int64_t value = channel_of(point.color, c);
      sum[c] += value * point.weight;
      squares[c] += value * value * point.weight;
    }
    if (point.weight > heaviest.weight) heaviest = point;
  }

  double spread(int c) const {
    const auto total = static_cast<double>(sum[c]);
    return static_cast<double>(squares[c]) - total * total / static_cast<double>(weight);
  }
  double spread() const { return spread(0) + spread(1) + spread(2); }

  /// The mean, or the colour that makes up most of the group.
  Pixel center() const {
    if (2 * std::int64_t{heaviest.weight} > weight) return heaviest.color;
    const auto mean = [&](int c) {
      return static_cast<std::uint8_t>((sum[c] + weight / 2) / weight);
    };
    return pack({mean(0), mean(1), mean(2), 255});
  }
};

/// Each colour once, in order of appearance. The range weighs little beside the typical pixels.
std::vector<WeightedColor> count_colors(const ColorSample& sample) {
  constexpr int kTypicalWeight = 8;
  const auto bits =
      static_cast<int>(std::bit_width(sample.typical.size() + sample.range.size())) + 1;
  std::vector<int> slots(std::size_t{1} << bits, -1);
  std::vector<WeightedColor> points;
  const auto add = [&](Pixel color, int weight) {
    std::size_t slot = color * 0x9e3779b1 >> (32 - bits);
    while (slots[slot] >= 0 && points[slots[slot]].color != color) {
      slot = (slot + 1) & (slots.size() - 1);
    }
    if (slots[slot] < 0) {
      slots[slot] = static_cast<int>(points.size());
      points.push_back({color, 0});
    }
    points[slots[slot]].weight += weight;
  };
  for (const Pixel color : sample.typical) add(color, kTypicalWeight);
  for (const Pixel color : sample.range) add(color, 1);
  return points;
}

/// A first palette: halves the group with the most error, across its widest channel, until done.
std::vector<Pixel> split_into_groups(std::vector<WeightedColor> points, int count, Enough enough) {
  struct Group {
    std::span<WeightedColor> points;
    Moments moments;
    double spread = 0;
  };
  const auto group_of = [](std::span<WeightedColor> members) {
    Moments moments;
    for (const WeightedColor point : members) moments.add(point);
    return Group{members, moments, members.size() > 1 ? moments.spread() : 0};
  };
  std::vector<Group> groups{group_of(points)};
  double excess = groups[0].spread - enough.error * static_cast<double>(groups[0].moments.weight);
  while (std::ssize(groups) < count &&
         (excess > 0 || enough.error == 0 || std::ssize(groups) < enough.colors)) {
    Group& worst = *std::ranges::max_element(groups, {}, &Group::spread);
    if (worst.points.size() == 1) break;
    int widest = 0;
    for (int c = 1; c < 3; ++c) {
      if (worst.moments.spread(c) > worst.moments.spread(widest)) widest = c;
    }
    const std::int64_t mean = worst.moments.sum[widest] / worst.moments.weight;
    const std::span<WeightedColor> members = worst.points;
    std::size_t low = 0;
    for (WeightedColor& point : members) {  // std::partition's order differs between libraries.
      const bool is_low = channel_of(point.color, widest) <= mean;
      std::swap(point, members[low]);
      low += static_cast<std::size_t>(is_low);
    }
    excess -= worst.spread;
    worst = group_of(members.first(low));
    excess += worst.spread;
    excess += groups.emplace_back(group_of(members.subspan(low))).spread;
  }
  std::vector<Pixel> palette(groups.size());
  std::ranges::transform(groups, palette.begin(),
                         [](const Group& g) { return g.moments.center(); });
  return palette;
}

/// Lloyd's algorithm: each entry moves to the centre of the colours that are nearest to it.
class Clustering {
 public:
  Clustering(const std::vector<WeightedColor>& points, int count, Enough enough)
      : points_(points), colors_(points.size()), owners_(points.size()) {
    std::ranges::transform(points, colors_.begin(), &WeightedColor::color);
    palette_ = split_into_groups(points, count, enough);
  }

  const std::vector<Pixel>& palette() const { return palette_; }

  void improve() {
    constexpr int kColorsPerTask = 1024;
    parallel_ranges(static_cast<int>(colors_.size()), kColorsPerTask, [&](int begin, int end) {
      search_palette(palette_, std::span(colors_).subspan(begin, end - begin), &owners_[begin]);
    });
    clusters_.assign(palette_.size(), {});
    for (std::size_t i = 0; i < points_.size(); ++i) clusters_[owners_[i]].add(points_[i]);
    for (std::size_t i = 0; i < palette_.size(); ++i) {
      if (clusters_[i].weight > 0) palette_[i] = clusters_[i].center();
    }
  }

  /// Gives the entries that would be missed least to the colours that are lost, farthest first.
  void rescue_lost_colors() {
    std::vector<int> distances(points_.size());
    std::int64_t error = 0;
    std::int64_t weight = 0;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      distances[i] = color_distance(colors_[i], palette_[owners_[i]]);
      error += std::int64_t{distances[i]} * points_[i].weight;
      weight += points_[i].weight;
    }
    const double limit = lost_distance(static_cast<double>(error) / static_cast<double>(weight));
    for (std::size_t rescues = 0; rescues < palette_.size() / 8; ++rescues) {
      const auto farthest = std::ranges::max_element(distances);
      if (*farthest <= limit) return;
      const Pixel lost = colors_[farthest - distances.begin()];
      const int entry = least_missed(limit);
      if (entry < 0) return;
      palette_[entry] = lost;
      for (std::size_t i = 0; i < points_.size(); ++i) {
        distances[i] = std::min(distances[i], color_distance(colors_[i], lost));
      }
    }
  }

 private:
  /// The entry that costs least to give up, of those with a stand-in well within `limit`, or -1.
  int least_missed(double limit) const {
    int best = -1;
    std::int64_t best_cost = INT64_MAX;
    for (int i = 0; i < std::ssize(palette_); ++i) {
      std::vector<Pixel> others = palette_;
      others[i] = pack(kTransparent);
      std::uint8_t stand_in = 0;
      search_palette(others, {&palette_[i], 1}, &stand_in);
      const int distance = color_distance(palette_[i], palette_[stand_in]);
      if (4 * distance <= limit && distance * clusters_[i].weight < best_cost) {
        best = i;
        best_cost = distance * clusters_[i].weight;
      }
    }
    return best;
  }

  const std::vector<WeightedColor>& points_;
  std::vector<Pixel> colors_;
  std::vector<std::uint8_t> owners_;
  std::vector<Pixel> palette_;
  std::vector<Moments> clusters_;
};

}  // namespace

double lost_distance(double mean_error) { return 24 * 24 + 16 * mean_error; }

std::vector<Pixel> fit_palette(const ColorSample& sample, int count, Enough enough) {
  const std::vector<WeightedColor> points = count_colors(sample);
  if (points.empty()) return {pack(kBlack)};
  Clustering clustering(points, count, enough);
  clustering.improve();
  clustering.improve();
  clustering.rescue_lost_colors();
  clustering.improve();
  clustering.improve();

  std::vector<Pixel> palette = clustering.palette();
  std::ranges::sort(palette, {}, [](Pixel color) { return std::pair(brightness(color), color); });
  palette.erase(std::unique(palette.begin(), palette.end()), palette.end());
  return palette;
}

PaletteError palette_error(const NearestColor& palette, const ColorSample& sample) {
  const auto distances_of = [&](const std::vector<Pixel>& colors) {
    std::vector<std::uint8_t> indices(colors.size());
    palette.find(colors, indices.data());
    std::vector<int> distances(colors.size() + 1);  // Never empty.
    for (std::size_t i = 0; i < colors.size(); ++i) {
      distances[i] = color_distance(colors[i], palette.palette()[indices[i]]);
    }
    return distances;
  };
  const std::vector<int> typical = distances_of(sample.typical);
  return {
      std::accumulate(typical.begin(), typical.end(), 0.0) / static_cast<double>(typical.size()),
      std::ranges::max(distances_of(sample.range))};
}

}  // namespace mode13
