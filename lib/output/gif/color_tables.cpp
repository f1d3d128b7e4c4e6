#include "output/gif/color_tables.hpp"

#include <algorithm>

#include "codec/gif/blocks.hpp"

namespace mode13::gif {
namespace {

// With transparency a later table may have to hold all the global colours, and new ones as well.
constexpr int kSpareColors = 32;

std::vector<Pixel> sorted_colors(std::vector<Pixel> colors) {
  std::ranges::sort(colors);
  return colors;
}

/// Those of `colors` that `table` lacks.
std::vector<Pixel> missing_from(const std::vector<Pixel>& table, std::vector<Pixel> colors) {
  if (colors.empty()) return colors;
  const std::vector<Pixel> held = sorted_colors(table);
  std::erase_if(colors, [&](Pixel color) { return std::ranges::binary_search(held, color); });
  return colors;
}

/// Adds the `colors` that `table` lacks, if they all fit.
bool take_in(std::vector<Pixel>& table, const std::vector<Pixel>& colors) {
  const std::vector<Pixel> added = missing_from(table, colors);
  if (table.size() + added.size() > kMaxColors) return false;
  table.insert(table.end(), added.begin(), added.end());
  return true;
}

/// Even an opaque frame wants a transparent entry, for the pixels that stay as they are.
std::vector<Pixel> with_clear(std::vector<Pixel> colors) {
  take_in(colors, {kClear});
  return colors;
}

}  // namespace

ColorTable::ColorTable(std::vector<Pixel> colors, bool global)
    : nearest_(std::move(colors)), global_(global) {
  const auto clear = std::ranges::find(this->colors(), kClear);
  if (clear != this->colors().end())
    transparent_ = static_cast<int>(clear - this->colors().begin());
}

void ColorTable::find_neighbors() const {
  constexpr std::size_t kNeighbors = 8;
  if (!neighbors_.empty()) return;
  const std::size_t opaque = colors().size() - std::ranges::count(colors(), kClear);
  neighbor_count_ = std::min(kNeighbors + 1, std::max<std::size_t>(opaque, 1)) - 1;
  for (std::size_t i = 0; i < colors().size(); ++i) {
    std::vector<Pixel> others = colors();
    others[i] = kClear;
    for (std::size_t n = 0; n < neighbor_count_; ++n) {
      search_palette(others, {&colors()[i], 1}, &neighbors_.emplace_back());
      others[neighbors_.back()] = kClear;
    }
  }
}

ColorTables::ColorTables(const Source& source, const GifOptions& options) : options_(options) {
  const Preview& preview = source.preview();
  fitted_colors_ = std::min(options_.colors - static_cast<int>(preview.has_clear), kMaxColors - 1);
  const std::vector<Color>& palette = source.animation().info().palette;
  if (preview.has_too_many_colors) {
    const int count =
        preview.has_clear ? std::min(fitted_colors_, kMaxColors - kSpareColors) : fitted_colors_;
    global_colors_ = with_clear(fit_palette(
        preview.sample, count,
        enough_colors(options, {preview.noisy, source.animation().info().scale != Scale{}})));
    global_ = fitted_global_ = std::make_shared<ColorTable>(global_colors_, true);
    return;
  }
  if (palette.size() <= kMaxColors) {
    for (const Color color : palette) global_colors_.push_back(color.a == 0 ? kClear : pack(color));
  }
  for (const auto& colors : preview.colors) take_in(global_colors_, colors);
  global_colors_ = with_clear(global_colors_);
  global_is_open_ = true;
}

bool ColorTables::can_hold(const SourceFrame& frame) const {
  // Under a limit on colours, pixels left from an image with another table would add to those on
  // show. Under a quality, a table of the frame's own would not be worth its bytes.
  const bool thrifty = options_.colors < kMaxColors || options_.quality.value_or(100) < 100;
  return frame.colors && !(thrifty && (fitted_global_ || fitted_local_));
}

SharedTable ColorTables::exact_for(const SourceFrame& frame, Rect rect) {
  std::vector<Pixel> colors = frame.colors.value_or(std::vector<Pixel>{});
  if (SharedTable table = global_with(colors)) return table;
  if (2 * rect.size().area() < frame.image.size().area()) {
    colors = distinct_colors(frame.image.view().crop(rect), kMaxColors).value_or(colors);
    if (SharedTable table = global_with(colors)) return table;
  }
  return std::make_shared<ColorTable>(with_clear(colors), false);
}

SharedTable ColorTables::global_with(const std::vector<Pixel>& colors) {
  if (global_is_open_) take_in(global_colors_, colors);
  std::vector<Pixel> table = global_colors_;
  if (!missing_from(table, {kClear}).empty()) {
    // The table is full, but an entry that this frame has no use for can be its transparent one.
    const std::vector<Pixel> unused = missing_from(colors, table);
    if (!unused.empty()) *std::ranges::find(table, unused.back()) = kClear;
  }
  if (!missing_from(table, colors).empty()) return nullptr;
  if (!global_ || global_->colors() != table) global_ = std::make_shared<ColorTable>(table, true);
  return global_;
}

SharedTable ColorTables::fit_local(const Needs& needs) const {
  constexpr int kSampleSize = 10000;
  // Past this, keeping old pixels steady would ruin the new ones.
  const bool room = std::ssize(needs.pinned) + kSpareColors / 4 <= fitted_colors_;
  std::vector<Pixel> colors = room ? needs.pinned : std::vector<Pixel>{};
  const ColorSample sample = needs.sample(kSampleSize);
  take_in(colors, fit_palette(sample, fitted_colors_ - static_cast<int>(colors.size()),
                              enough_colors(options_, needs.character)));
  return std::make_shared<ColorTable>(with_clear(colors), false);
}

std::pair<SharedTable, double> ColorTables::fitted_for(const Needs& needs) {
  constexpr int kFramesBetweenFits = 64;
  // The squared error that a local table must save to be worth its bytes.
  constexpr double kWorthOfTable = 40'000;
  const ColorSample sample = needs.sample(768);
  const auto acceptable = [&](const SharedTable& table, double slack) -> std::optional<double> {
    if (!table) return {};
    const PaletteError error = palette_error(table->nearest(), sample);
    const bool close = error.mean <= slack * attainable_error_ + 1 + kWorthOfTable / needs.pixels &&
                       error.worst <= 2 * lost_distance(error.mean) &&
                       missing_from(table->colors(), needs.pinned).empty();
    return close || options_.colors < kMaxColors ? std::optional(error.mean) : std::nullopt;
  };
  if (++frames_since_fit_ > kFramesBetweenFits) attainable_error_ = 0;
  if (const auto error = acceptable(fitted_global_, 1.5)) return {fitted_global_, *error};
  if (const auto error = acceptable(fitted_local_, 1.3)) return {fitted_local_, *error};

  fitted_local_ = fit_local(needs);
  attainable_error_ = palette_error(fitted_local_->nearest(), sample).mean;
  frames_since_fit_ = 0;
  if (const auto error = acceptable(fitted_global_, 1.5)) return {fitted_global_, *error};
  return {fitted_local_, attainable_error_};
}

const std::vector<Pixel>& ColorTables::close_global() {
  global_is_open_ = false;
  return global_colors_;
}

}  // namespace mode13::gif
