#include "texture/texture.hpp"

#include <mutex>

namespace mode13 {

struct Texture::Shared {
  /// One for each usual wrap.
  struct Layout {
    std::once_flag made;
    SharedTexels still;
  };

  TextureSource source;
  Rect crop;
  Sampling sampling;
  bool wrap_chosen = true;
  SharedImage still_picture;
  std::array<Layout, 3> layouts;
};

Texture::Texture(Color color)
    : Texture(std::make_shared<const Image>(Size{1, 1}, pack(color)), Sampling{}) {}

Texture::Texture(const SharedImage& picture, Sampling sampling)
    : shared_(std::make_shared<Shared>()) {
  shared_->crop = {0, 0, picture->width(), picture->height()};
  shared_->sampling = sampling;
  shared_->still_picture = picture;
}

Texture::Texture(TextureSource source, Filter filter, std::optional<Wrap> wrap,
                 std::optional<Rect> crop)
    : shared_(std::make_shared<Shared>()) {
  shared_->crop = crop.value_or(Rect{0, 0, source.size.width, source.size.height});
  shared_->sampling = {filter, wrap.value_or(Wrap::kRepeat), wrap.value_or(Wrap::kRepeat)};
  shared_->wrap_chosen = wrap.has_value();
  if (source.moves) {
    shared_->source = std::move(source);
  } else {
    shared_->still_picture = source.draw(Moment(0));
  }
}

Size Texture::size() const { return shared_->crop.size(); }
bool Texture::moves() const { return shared_->source.moves; }

SharedTexels Texture::at(const Moment& moment, Wrap usual_wrap) const {
  Shared& shared = *shared_;
  Sampling sampling = shared.sampling;
  if (!shared.wrap_chosen) sampling.wrap_u = sampling.wrap_v = usual_wrap;
  Shared::Layout& layout = shared.layouts[static_cast<std::size_t>(sampling.wrap_u)];
  const auto lay_out = [&](const SharedImage& picture) {
    return std::make_shared<const Texels>(picture->view().crop(shared.crop), sampling);
  };
  if (!moves()) {
    std::call_once(layout.made, [&] { layout.still = lay_out(shared.still_picture); });
    return layout.still;
  }
  return moment.once<SharedTexels>(&layout, [&] {
    return lay_out(moment.once<SharedImage>(&shared, [&] { return shared.source.draw(moment); }));
  });
}

}  // namespace mode13
