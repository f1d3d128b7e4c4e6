#include "effects/raycaster/view/minimap.hpp"

#include "effects/raycaster/view/minimap_kernel.hpp"
#include "texture/sampler.hpp"

namespace mode13::raycaster {
namespace {

/// The mean of sixteen points, no two in one row or column, which stripes would fool.
Pixel typical_color(const Texels& texels) {
  constexpr int kSide = 4;
  std::array<Pixel, kSide * kSide> points{};
  for (int y = 0; y < kSide; ++y) {
    sample_line(texels, {0.03 + 0.06 * y, 0.04 + 0.25 * y, 0.25, 0.06}, 0,
                std::span(points).subspan(y * kSide, kSide));
  }
  Pixel mean = 0;
  shrink({points.data(), kSide, kSide, kSide}, kSide, {&mean, 1, 1, 1});
  return mean;
}

}  // namespace

void MinimapParams::describe(Fields& fields) {
  fields.add("corner", corner, "Where in the frame it goes.");
  fields.add("margin", margin, "Pixels between it and the frame's edges.",
             {.min = 0, .max = kMaxSide});
  fields.add("cell", cell, "Pixels across a cell.",
             {.min = 1, .max = 1024, .when_left_out = "as many as fit in `size`, and at least 2"});
  fields.add("size", size, "The most room that it takes, in pixels. A larger map scrolls.",
             {.when_left_out = "a third of the frame; with `cell`, the whole frame"});
  fields.add("rays", rays, "Shows the fan of rays, each as far as its wall.");
  fields.add("background", background, "The colour of empty cells.");
  fields.add("border", border, "The colour of the line around it.");
  fields.add("wall_color", wall_color, "The colour of walls and doors.",
             {.when_left_out = "the mean colour of each texture"});
  fields.add("ray_color", ray_color, "The colour of the rays.");
  fields.add("camera_color", camera_color, "The colour of the camera's mark.");
  fields.add("sprite_color", sprite_color, "The colour of each sprite's mark.");
}

Minimap::Minimap(const MinimapParams& params, const MinimapSubject& subject,
                 std::span<const Vec2> sprites, Fraction t, int samples)
    : world_(subject.world),
      sight_(subject.sight),
      line_(samples),
      background_(pack(params.background.at(t))),
      border_(pack(params.border.at(t))) {
  lay_out(params, samples);
  if (params.rays) ray_color_ = pack(params.ray_color.at(t));
  for (const SharedTexels& texels : subject.textures) {
    wall_colors_.push_back(params.wall_color ? pack(params.wall_color->at(t))
                                             : typical_color(*texels));
  }

  const double pixel = 1.0 * samples / cell_;
  const double dot = std::max(0.3, pixel);
  for (std::size_t i = 0; i < world_.doors().size(); ++i) {
    const Door& door = world_.doors()[i];
    const Cell cell = door.cell;
    const int axis = door.axis == Axis::kX ? 0 : 1;
    Vec2 middle = middle_of(cell);
    Vec2 size{dot, dot};
    middle[axis] -= subject.openings[i] / 2;
    size[axis] = 1 - subject.openings[i];
    add_mark(middle, size, wall_colors_[world_.texture_of(world_.map().at(cell))]);
  }
  const Pixel sprite_color = pack(params.sprite_color.at(t));
  for (const Vec2 position : sprites) add_mark(position, {dot, dot}, sprite_color);

  // The camera, and a nose that shows its heading.
  const Pixel camera_color = pack(params.camera_color.at(t));
  const double body = std::max(0.5, 2 * pixel);
  add_mark(sight_.eye, {body, body}, camera_color);
  add_mark({sight_.eye[0] + 0.75 * body * sight_.ahead[0],
            sight_.eye[1] + 0.75 * body * sight_.ahead[1]},
           {body / 2, body / 2}, camera_color);
}

void Minimap::lay_out(const MinimapParams& params, int samples) {
  const Size frame{sight_.frame.width / samples, sight_.frame.height / samples};
  const Size map = world_.size();
  const Size room =
      params.size.value_or(params.cell ? frame : Size{frame.width / 3, frame.height / 3});
  const int cell =
      params.cell.value_or(std::max(2, std::min(room.width / map.width, room.height / map.height)));
  const int width = std::min({room.width, map.width * cell, frame.width - 2 * params.margin});
  const int height = std::min({room.height, map.height * cell, frame.height - 2 * params.margin});
  const bool right = params.corner == Corner::kTopRight || params.corner == Corner::kBottomRight;
  const bool low = params.corner == Corner::kBottomLeft || params.corner == Corner::kBottomRight;
  window_ = {(right ? frame.width - params.margin - width : params.margin) * samples,
             (low ? frame.height - params.margin - height : params.margin) * samples,
             width * samples, height * samples};
  cell_ = cell * samples;
  const auto scroll = [&](double eye, int cells, int shown) {
    return static_cast<int>(
        std::clamp(eye * cell_ - shown / 2.0, 0.0, 1.0 * cells * cell_ - shown));
  };
  scroll_ = {scroll(sight_.eye[0], map.width, window_.width),
             scroll(sight_.eye[1], map.height, window_.height)};
}

void Minimap::add_mark(Vec2 middle, Vec2 size, Pixel color) {
  if (window_.empty()) return;
  const auto edge = [&](int axis, double side) {
    const double place = (middle[axis] + side * size[axis] / 2) * cell_ - scroll_[axis];
    return static_cast<int>(
        std::clamp(place + 0.5, 0.0, 1.0 * (axis == 0 ? window_.width : window_.height)));
  };
  const Rect area{edge(0, -1), edge(1, -1), edge(0, 1) - edge(0, -1), edge(1, 1) - edge(1, -1)};
  if (!area.empty()) marks_.push_back({area, color});
}

void Minimap::draw_cells(int row, std::span<Pixel> pixels) const {
  for (int x = 0, column = scroll_[0] / cell_; x < window_.width; ++column) {
    const int end = std::min(window_.width, (column + 1) * cell_ - scroll_[0]);
    const Cell cell{column, row};
    const Pixel color =
        world_.is_wall(cell) ? wall_colors_[world_.texture_of(world_.map().at(cell))] : background_;
    std::fill(pixels.begin() + x, pixels.begin() + end, color);
    x = end;
  }
}

void Minimap::draw_border(Band band) const {
  const int left = std::max(window_.x - line_, 0);
  const int right = std::min(window_.x + window_.width + line_, band.pixels.width);
  const int bottom = window_.y + window_.height;
  const Buffer<Pixel> line(right - left, border_);
  for (int y = std::max(window_.y - line_, band.top); y < std::min(bottom + line_, band.bottom());
       ++y) {
    const auto stroke = [&](int begin, int end) {
      draw_over(std::span(line).first(end - begin), band.row(y).subspan(begin, end - begin));
    };
    if (y < window_.y || y >= bottom) {
      stroke(left, right);
    } else {
      stroke(left, window_.x);
      stroke(window_.x + window_.width, right);
    }
  }
}

void Minimap::draw(Band band) const {
  if (window_.empty()) return;
  draw_border(band);
  const int first = std::max(band.top - window_.y, 0);
  const int end = std::min(band.bottom() - window_.y, window_.height);
  if (first >= end) return;
  const auto row_at = [&](int y) {
    return band.row(window_.y + y).subspan(window_.x, window_.width);
  };
  const auto from_eye = [&](int axis, int sample) {
    return static_cast<float>((sample + scroll_[axis] + 0.5) / cell_ - sight_.eye[axis]);
  };
  Buffer<Pixel> colors(window_.width);
  for (int y = first; y < end; ++y) {
    if (y == first || (y + scroll_[1]) % cell_ == 0) draw_cells((y + scroll_[1]) / cell_, colors);
    draw_over(colors, row_at(y));
    if (!ray_color_) continue;
    light_rays(sight_, {from_eye(0, 0), from_eye(1, y), 1 / static_cast<float>(cell_)}, *ray_color_,
               row_at(y));
  }
  for (const auto& [area, color] : marks_) {
    const std::span<Pixel> run = std::span(colors).first(area.width);
    for (int y = std::max(area.y, first); y < std::min(area.y + area.height, end); ++y) {
      fill(run, color);
      draw_over(run, row_at(y).subspan(area.x, area.width));
    }
  }
}

}  // namespace mode13::raycaster
