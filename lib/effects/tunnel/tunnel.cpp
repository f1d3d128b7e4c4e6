#include "effects/tunnel/tunnel.hpp"

#include <cmath>

#include "core/math.hpp"
#include "core/parallel.hpp"
#include "effects/tunnel/kernels.hpp"
#include "params/fog_params.hpp"
#include "texture/sampler.hpp"

namespace mode13 {
namespace {

enum class TunnelProjection { kPerspective, kInverseSquare };
constexpr auto names_of(TunnelProjection /*projection*/) {
  return names("perspective", "inverse_square");
}

enum class TunnelShape { kCircle, kSquare, kPolygon, kStar };
constexpr auto names_of(TunnelShape /*shape*/) {
  return names("circle", "square", "polygon", "star");
}

struct TunnelParams final : EffectParams {
  Texture texture;
  Animated<double> repeats = 8;
  TunnelProjection projection = TunnelProjection::kPerspective;
  Animated<double> depth = 1;
  Animated<double> travel = 0;
  Animated<double> roll = 0;
  Animated<double> twist = 0;
  Animated<Vec2> center = Vec2{0.5, 0.5};
  TunnelShape shape = TunnelShape::kCircle;
  int sides = 6;
  double inner = 0.6;
  std::optional<FogParams> fog;

  void describe(Fields& fields) override {
    texture = Texture(std::make_shared<const Image>(checkerboard()), {});
    fields.add("texture", texture, "The wall.", {.when_left_out = "a checkerboard"});
    fields.add("repeats", repeats, "How often the texture goes round. A whole number has no seam.",
               {.positive = true});
    fields.add("projection", projection, "How distance grows toward the centre.");
    fields.add("depth", depth, "Multiplies every distance.", {.positive = true});
    fields.add("travel", travel, "How far along the eye is, in texture lengths.");
    fields.add("roll", roll, "Turns the wall anticlockwise, in degrees.");
    fields.add("twist", twist, "More roll for each unit of distance, in degrees.");
    fields.add("center", center, "The far end, in fractions of the frame. It may lie outside.",
               {.min = -100, .max = 100});
    fields.add("shape", shape, "The cross-section. It stays upright as the wall rolls.");
    fields.add("sides", sides, "The sides of a `polygon`, or the points of a `star`.",
               {.min = 3, .max = 360});
    fields.add("inner", inner, "A `star`'s inner radius over its outer.", {.min = 0.05, .max = 1});
    describe_fog(fields, fog);
  }
  std::unique_ptr<Effect> build(const Stage& stage) override;

  static Image checkerboard() {
    Image image({2, 2}, pack(kWhite));
    image.at(0, 0) = image.at(1, 1) = pack(kBlack);
    return image;
  }
};

/// Adds the edges of a shape whose radius alternates between two values, sector by sector.
void add_edges(const TunnelParams& params, TunnelGeometry& geometry) {
  const int sides = params.shape == TunnelShape::kSquare ? 4 : params.sides;
  const double sector = 0.5 / sides;
  // A polygon stands on the middle of a side, and a star has a point at the top.
  const auto radius = [&](int corner) {
    if (params.shape == TunnelShape::kStar) return (corner + sides) % 2 == 0 ? 1 : params.inner;
    return corner % 2 == 0 ? 1 : 1 / cos_turns(sector);
  };
  const auto point = [&](int corner) {
    const double angle = corner * sector - 0.5;
    return Vec2{radius(corner) * sin_turns(angle), radius(corner) * cos_turns(angle)};
  };
  for (int i = 0; i < 2 * sides; ++i) {
    const Vec2 a = point(i);
    const Vec2 b = point(i + 1);
    const double cross = a[0] * b[1] - a[1] * b[0];
    geometry.edge_x.push_back(static_cast<float>((b[1] - a[1]) / cross));
    geometry.edge_y.push_back(static_cast<float>((a[0] - b[0]) / cross));
  }
}

class Tunnel final : public Effect {
 public:
  Tunnel(TunnelParams params, const Stage& stage)
      : params_(std::move(params)),
        geometry_{stage.size, static_cast<float>(stage.pixel_aspect),
                  params_.projection == TunnelProjection::kInverseSquare} {
    if (params_.shape != TunnelShape::kCircle) add_edges(params_, geometry_);
    z_scale_ = geometry_.inverse_square
                   ? stage.size.width * stage.pixel_aspect / stage.size.height / 8
                   : 0.5;
    if (stage.frames != 1) fill_table();
  }

  std::unique_ptr<Drawing> prepare(const Moment& moment) const override {
    return std::make_unique<Frame>(*this, moment);
  }

 private:
  class Frame final : public Drawing {
   public:
    Frame(const Tunnel& tunnel, const Moment& moment)
        : tunnel_(tunnel), texels_(tunnel.params_.texture.at(moment)) {
      const TunnelParams& params = tunnel.params_;
      const Fraction t = moment.t;
      const double u_per_degree = params.repeats.at(t) / kDegreesPerTurn;
      const Sampling sampling = texels_->sampling();
      if (params.fog) fog_ = params.fog->at(t);
      shift_x_ = tunnel.shift(0, params.center.at(t)[0]);
      shift_y_ = tunnel.shift(1, params.center.at(t)[1]);
      view_ = {
          texels_.get(),
          static_cast<float>(params.depth.at(t) * tunnel.z_scale_),
          static_cast<float>(params.repeats.at(t)),
          static_cast<float>(without_periods(params.roll.at(t) * u_per_degree, sampling.wrap_u)),
          static_cast<float>(params.twist.at(t) * u_per_degree),
          static_cast<float>(without_periods(params.travel.at(t), sampling.wrap_v)),
          params.fog ? &fog_ : nullptr};
    }

    bool opaque() const override { return texels_->opaque(); }

    void draw(Band band) const override {
      // Down each strip in turn: rows that are close on the screen are close in the texture.
      std::array<Pixel, kRunLength> translucent;
      for (int x = 0; x < band.pixels.width; x += kRunLength) {
        const int count = std::min(kRunLength, band.pixels.width - x);
        for (int y = band.top; y < band.bottom(); ++y) {
          const std::span<Pixel> run = band.row(y).subspan(x, count);
          const std::span<Pixel> out = opaque() ? run : std::span(translucent).first(count);
          tunnel_.shade(view_, x - shift_x_, y - shift_y_, out);
          if (!opaque()) draw_over(out, run);
        }
      }
    }

   private:
    const Tunnel& tunnel_;
    SharedTexels texels_;
    Fog fog_;
    int shift_x_ = 0;
    int shift_y_ = 0;
    TunnelView view_;
  };

  /// How many whole samples the centre is from the middle of the frame.
  int shift(int axis, double center) const {
    const Size frame = geometry_.frame;
    return static_cast<int>(std::lround((center - 0.5) * (axis == 0 ? frame.width : frame.height)));
  }

  /// One table serves every frame: a moving centre slides the frame over it.
  void fill_table() {
    // Beyond this it would come from main memory, which is no quicker than working it out.
    constexpr std::size_t kLargestTable = 4'000'000;
    const Interval across = params_.center.curves[0].bounds();
    const Interval down = params_.center.curves[1].bounds();
    table_ = {-shift(0, across.high), -shift(1, down.high),
              geometry_.frame.width + shift(0, across.high) - shift(0, across.low),
              geometry_.frame.height + shift(1, down.high) - shift(1, down.low)};
    if (table_.size().area() > kLargestTable) return;
    angles_.resize(table_.size());
    depths_.resize(table_.size());
    parallel_ranges(table_.height, 4 * kBandRows, [&](int begin, int end) {
      for (int y = begin; y < end; ++y) {
        polar_run(geometry_, table_.x, table_.y + y, table_.width, angles_.row(y).data(),
                  depths_.row(y).data());
      }
    });
  }

  void shade(const TunnelView& view, int x, int y, std::span<Pixel> pixels) const {
    if (angles_.width() > 0) {
      return shade_tunnel_run(geometry_, view, &angles_.at(x - table_.x, y - table_.y),
                              &depths_.at(x - table_.x, y - table_.y), pixels);
    }
    std::array<float, kRunLength> angles;
    std::array<float, kRunLength> depths;
    polar_run(geometry_, x, y, static_cast<int>(pixels.size()), angles.data(), depths.data());
    shade_tunnel_run(geometry_, view, angles.data(), depths.data(), pixels);
  }

  TunnelParams params_;
  TunnelGeometry geometry_;
  double z_scale_;
  Rect table_;
  Grid<float> angles_, depths_;
};

std::unique_ptr<Effect> TunnelParams::build(const Stage& stage) {
  return std::make_unique<Tunnel>(std::move(*this), stage);
}

}  // namespace

std::unique_ptr<EffectParams> make_tunnel_params() { return std::make_unique<TunnelParams>(); }

}  // namespace mode13
