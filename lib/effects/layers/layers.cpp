#include "effects/layers/layers.hpp"

#include <cmath>

#include "core/pixels.hpp"
#include "effects/layers/stack.hpp"
#include "effects/registry.hpp"
#include "texture/sampler.hpp"

namespace mode13 {

constexpr auto names_of(Blend /*blend*/) { return names("over", "add", "multiply", "screen"); }

namespace {

constexpr int kFarthestLayer = 1'000'000;

struct LayerParams {
  static constexpr std::string_view kName = "layer";
  EffectRecipe effect;
  Animated<double> opacity = 1;
  Blend blend = Blend::kOver;
  std::optional<Located<Animated<Vec4>>> rect;
  Filter filter = Filter::kNearest;

  void describe(Fields& fields) {
    fields.add("effect", effect, "What it leaves undrawn is transparent.", {.required = true});
    fields.add("opacity", opacity, "Multiplies its alpha.", {.min = 0, .max = 1});
    fields.add("blend", blend, "How its colours combine with those of the layers beneath.");
    fields.add(
        "rect", rect,
        "The effect's own frame, in pixels: [x, y, width, height]. It may leave the scene's.",
        {.min = -kFarthestLayer, .max = kFarthestLayer, .when_left_out = "the whole frame"});
    fields.add("filter", filter,
               "If `rect` changes size, the effect is drawn at the largest and shrunk with this.");
  }
};

struct LayersParams final : EffectParams {
  std::vector<LayerParams> layers;

  void describe(Fields& fields) override {
    fields.add("layers", layers, "Bottom first.", {.required = true, .min_items = 1});
  }
  std::unique_ptr<Effect> build(const Stage& stage) override;
};

/// A picture stretched to another size.
class StretchedDrawing final : public Drawing {
 public:
  StretchedDrawing(const Image& picture, Filter filter, Size size)
      : texels_(picture.view(), {filter, Wrap::kClamp, Wrap::kClamp}),
        du_(1.0 / size.width),
        dv_(1.0 / size.height) {}

  bool opaque() const override { return texels_.opaque(); }

  void draw(Band band) const override {
    const double step = std::max(du_ * texels_.size().width, dv_ * texels_.size().height);
    Buffer<Pixel> run(band.pixels.width);
    for (int y = band.top; y < band.bottom(); ++y) {
      sample_line(texels_, {du_ / 2, (y + 0.5) * dv_, du_, 0}, static_cast<float>(step * step),
                  run);
      draw_over(run, band.row(y));
    }
  }

 private:
  Texels texels_;
  double du_, dv_;
};

int whole(double value) { return static_cast<int>(std::floor(value + 0.5)); }

/// The size in samples that the layer's effect is built for.
Size stage_size_of(const LayerParams& layer, const Stage& stage) {
  if (!layer.rect) return stage.size;
  const std::array<Curve, 4>& curves = layer.rect->value.curves;
  const Size size{whole(curves[2].bounds().high) * stage.samples,
                  whole(curves[3].bounds().high) * stage.samples};
  const bool sound = stage.diagnostics->attempt(
      layer.rect->place, [&] { check_picture_size("the rectangle", size.width, size.height); });
  // After a fault the effect is still built, for its own faults.
  return sound ? size : stage.size;
}

class LayersEffect final : public Effect {
 public:
  LayersEffect(std::vector<LayerParams> layers, const Stage& stage) : stage_(stage) {
    for (LayerParams& params : layers) {
      Stage own = stage;
      own.size = stage_size_of(params, stage);
      std::unique_ptr<Effect> effect = params.effect.build(own);
      if (effect) layers_.push_back({std::move(params), own.size, std::move(effect)});
    }
  }

  std::unique_ptr<Drawing> prepare(const Moment& moment) const override {
    // From the top down, so that no work is done for hidden layers.
    std::vector<PlacedLayer> placed;
    for (std::size_t i = layers_.size(); i > 0; --i) {
      const Layer& layer = layers_[i - 1];
      const Rect rect = rect_of(layer, moment.t);
      const double opacity = std::min(layer.params.opacity.at(moment.t), 1.0);
      if (opacity <= 0 || !in_view(rect)) continue;
      placed.push_back({drawing_of(layer, moment, rect.size()), rect, layer.params.blend, opacity});
      if (placed.back().hides_all_of(stage_.size)) break;
    }
    std::ranges::reverse(placed);
    return stack_layers(std::move(placed), stage_.size);
  }

  Timing timing() const override {
    Timing all;
    for (const Layer& layer : layers_) {
      const Timing own = layer.effect->timing();
      all = {std::max(all.frames, own.frames), all.moves || own.moves, all.one_way || own.one_way};
    }
    return all;
  }

 private:
  struct Layer {
    LayerParams params;
    Size size;
    std::unique_ptr<Effect> effect;
  };

  Rect rect_of(const Layer& layer, Fraction t) const {
    if (!layer.params.rect) return {0, 0, layer.size.width, layer.size.height};
    const Vec4 rect = layer.params.rect->value.at(t);
    const int samples = stage_.samples;
    return {whole(rect[0] * samples), whole(rect[1] * samples), whole(rect[2]) * samples,
            whole(rect[3]) * samples};
  }

  bool in_view(Rect rect) const {
    return !rect.empty() && rect.x < stage_.size.width && rect.y < stage_.size.height &&
           rect.x + rect.width > 0 && rect.y + rect.height > 0;
  }

  static std::unique_ptr<Drawing> drawing_of(const Layer& layer, const Moment& moment, Size size) {
    if (size == layer.size) return layer.effect->prepare(moment);
    Image picture(layer.size);
    draw_effect(*layer.effect, moment, kTransparent, 1, picture.view());
    return std::make_unique<StretchedDrawing>(picture, layer.params.filter, size);
  }

  Stage stage_;
  std::vector<Layer> layers_;
};

std::unique_ptr<Effect> LayersParams::build(const Stage& stage) {
  return std::make_unique<LayersEffect>(std::move(layers), stage);
}

}  // namespace

std::unique_ptr<EffectParams> make_layers_params() { return std::make_unique<LayersParams>(); }

}  // namespace mode13
