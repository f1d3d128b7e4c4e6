#include "effects/layers/stack.hpp"

#include "core/pixels.hpp"

namespace mode13 {
namespace {

void draw_layer(const PlacedLayer& layer, Band band) {
  const Rect rect = layer.rect;
  const int left = std::max(rect.x, 0);
  const int top = std::max(rect.y, band.top);
  const int width = std::min(rect.x + rect.width, band.pixels.width) - left;
  const int height = std::min(rect.y + rect.height, band.bottom()) - top;
  if (width <= 0 || height <= 0) return;
  const ImageView target = band.pixels.crop({left, top - band.top, width, height});
  if (layer.plain() && width == rect.width) return layer.drawing->draw({target, top - rect.y});

  Image alone({rect.width, height});
  if (!layer.drawing->opaque()) fill(alone.values(), pack(kTransparent));
  layer.drawing->draw({alone.view(), top - rect.y});
  blend_over(alone.view().crop({left - rect.x, 0, width, height}), layer.blend, layer.opacity,
             target);
}

class LayerStack final : public Drawing {
 public:
  LayerStack(std::vector<PlacedLayer> layers, Size frame)
      : layers_(std::move(layers)),
        opaque_(!layers_.empty() && layers_.front().hides_all_of(frame)),
        blends_(std::ranges::any_of(
            layers_, [](const PlacedLayer& layer) { return layer.blend != Blend::kOver; })) {}

  bool opaque() const override { return opaque_; }

  void draw(Band band) const override {
    if (opaque_ || !blends_) return draw_layers(band);
    Image group(band.pixels.size());
    fill(group.values(), pack(kTransparent));
    draw_layers({group.view(), band.top});
    blend_over(group.view(), Blend::kOver, 1, band.pixels);
  }

 private:
  void draw_layers(Band band) const {
    for (const PlacedLayer& layer : layers_) draw_layer(layer, band);
  }

  std::vector<PlacedLayer> layers_;
  bool opaque_;
  bool blends_;
};

}  // namespace

bool PlacedLayer::hides_all_of(Size frame) const {
  return plain() && drawing->opaque() && rect.x <= 0 && rect.y <= 0 &&
         rect.x + rect.width >= frame.width && rect.y + rect.height >= frame.height;
}

std::unique_ptr<Drawing> stack_layers(std::vector<PlacedLayer> layers, Size frame) {
  // The bottom layer has nothing to blend with.
  if (!layers.empty()) layers.front().blend = Blend::kOver;
  return std::make_unique<LayerStack>(std::move(layers), frame);
}

}  // namespace mode13
