#include "effects/image/image.hpp"

#include <cmath>

#include "core/math.hpp"
#include "core/pixels.hpp"
#include "texture/sampler.hpp"

namespace mode13 {
namespace {

enum class Fit { kContain, kCover, kStretch, kTile };
constexpr auto names_of(Fit /*fit*/) { return names("contain", "cover", "stretch", "tile"); }

struct ImageParams final : EffectParams {
  Texture texture;
  Fit fit = Fit::kContain;
  Animated<double> zoom = 1;
  Animated<double> rotation = 0;
  Animated<Vec2> offset;

  void describe(Fields& fields) override {
    fields.add("texture", texture, "The picture.", {.required = true});
    fields.add("fit", fit, "How it fills the frame. `tile` repeats it at a texel a pixel.");
    fields.add("zoom", zoom, "Enlarges it about the middle of the frame.", {.min = 0});
    fields.add("rotation", rotation, "Turns it anticlockwise about the middle, in degrees.");
    fields.add("offset", offset, "Then moves it right and down, in pixels.");
  }
  std::unique_ptr<Effect> build(const Stage& stage) override;
};

/// A texture coordinate that is linear on the screen.
struct Ramp {
  double at_origin, per_x, per_y;

  double at(double x, double y) const { return at_origin + per_x * x + per_y * y; }

  /// Narrows the columns [`begin`, `end`) of row `y` to those where the value is in [0, 1).
  void clip(double y, double& begin, double& end) const {
    const double first = at(0.5, y);
    if (per_x == 0) {
      if (first < 0 || first >= 1) end = begin;
      return;
    }
    const double zero = -first / per_x;
    const double one = (1 - first) / per_x;
    begin = std::max(begin, per_x > 0 ? std::ceil(zero) : std::floor(one) + 1);
    end = std::min(end, per_x > 0 ? std::ceil(one) : std::floor(zero) + 1);
  }
};

class ImageDrawing final : public Drawing {
 public:
  ImageDrawing(SharedTexels texels, Ramp u, Ramp v, bool tiled, Size frame)
      : texels_(std::move(texels)), u_(u), v_(v), tiled_(tiled), frame_(frame) {
    const Size size = texels_->size();
    const auto squared = [&](double du, double dv) {
      return du * du * size.width * size.width + dv * dv * size.height * size.height;
    };
    footprint_ = static_cast<float>(std::max(squared(u.per_x, v.per_x), squared(u.per_y, v.per_y)));
  }

  bool opaque() const override {
    const std::pair whole_row(0, frame_.width);
    return texels_->opaque() && columns(0) == whole_row && columns(frame_.height - 1) == whole_row;
  }

  void draw(Band band) const override {
    Buffer<Pixel> translucent(texels_->opaque() ? 0 : frame_.width);
    for (int y = band.top; y < band.bottom(); ++y) {
      const auto [begin, end] = columns(y);
      const std::span<Pixel> row = band.row(y).subspan(begin, end - begin);
      const std::span<Pixel> out =
          texels_->opaque() ? row : std::span(translucent).first(row.size());
      sample_line(*texels_,
                  {u_.at(begin + 0.5, y + 0.5), v_.at(begin + 0.5, y + 0.5), u_.per_x, v_.per_x},
                  footprint_, out);
      if (!texels_->opaque()) draw_over(out, row);
    }
  }

 private:
  std::pair<int, int> columns(int y) const {
    double begin = 0;
    double end = frame_.width;
    if (!tiled_) {
      u_.clip(y + 0.5, begin, end);
      v_.clip(y + 0.5, begin, end);
    }
    if (begin >= end) return {0, 0};
    return {static_cast<int>(begin), static_cast<int>(end)};
  }

  SharedTexels texels_;
  Ramp u_, v_;
  bool tiled_;
  Size frame_;
  float footprint_;
};

class ImageEffect final : public Effect {
 public:
  ImageEffect(ImageParams params, const Stage& stage) : params_(std::move(params)), stage_(stage) {}

  std::unique_ptr<Drawing> prepare(const Moment& moment) const override {
    constexpr double kSmallestZoom = 1e-9;
    const bool tiled = params_.fit == Fit::kTile;
    const Vec2 extent = fitted_size();
    const Vec2 half{stage_.size.width / 2.0, stage_.size.height / 2.0};
    const Vec2 offset = params_.offset.at(moment.t);
    const double zoom = std::max(params_.zoom.at(moment.t), kSmallestZoom);
    const double cos = cos_degrees(params_.rotation.at(moment.t)) / zoom;
    const double sin = sin_degrees(params_.rotation.at(moment.t)) / zoom;

    // Tiles start at the frame's corner; a single picture is centred.
    const auto ramp = [&](int axis, double per_x, double per_y) {
      Ramp result{0, per_x / extent[axis], per_y / extent[axis]};
      result.at_origin =
          (tiled ? half[axis] / extent[axis] : 0.5) -
          result.at(half[0] + offset[0] * stage_.samples, half[1] + offset[1] * stage_.samples);
      return result;
    };
    return std::make_unique<ImageDrawing>(
        params_.texture.at(moment, tiled ? Wrap::kRepeat : Wrap::kClamp),
        ramp(0, cos, -sin / stage_.pixel_aspect), ramp(1, sin * stage_.pixel_aspect, cos), tiled,
        stage_.size);
  }

 private:
  /// The picture's width and height in samples, before zooming.
  Vec2 fitted_size() const {
    const Size picture = params_.texture.size();
    const double across = 1.0 * stage_.size.width / picture.width;
    const double down = 1.0 * stage_.size.height / picture.height;
    if (params_.fit == Fit::kStretch) return {1.0 * stage_.size.width, 1.0 * stage_.size.height};
    const double scale = params_.fit == Fit::kTile    ? stage_.samples
                         : params_.fit == Fit::kCover ? std::max(across, down)
                                                      : std::min(across, down);
    return {picture.width * scale, picture.height * scale};
  }

  ImageParams params_;
  Stage stage_;
};

std::unique_ptr<Effect> ImageParams::build(const Stage& stage) {
  return std::make_unique<ImageEffect>(std::move(*this), stage);
}

}  // namespace

std::unique_ptr<EffectParams> make_image_params() { return std::make_unique<ImageParams>(); }

}  // namespace mode13
