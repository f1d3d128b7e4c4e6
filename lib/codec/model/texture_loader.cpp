#include "codec/model/texture_loader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "codec/read_picture.hpp"
#include "core/parallel.hpp"

namespace mode13 {
namespace {

using SharedImage = std::shared_ptr<const Image>;

/// Kinds that models often name and that are not read. The model is still worth drawing.
const char* unread_picture_kind(ByteSpan bytes) {
  using namespace std::string_view_literals;
  static constexpr std::pair<std::string_view, const char*> kKinds[] = {
      {"RIFF", "WebP"},    {"DDS ", "DDS"}, {"\xabKTX", "KTX"},   {"II*\0"sv, "TIFF"},
      {"MM\0*"sv, "TIFF"}, {"8BPS", "PSD"}, {"v/1\1", "OpenEXR"}, {"#?R", "Radiance HDR"}};
  const std::string_view start(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  for (const auto& [signature, name] : kKinds) {
    if (start.starts_with(signature)) return name;
  }
  return nullptr;
}

Image masked(Image picture, const Image& mask) {
  const bool has_alpha = std::ranges::any_of(mask.values(), [](Pixel p) { return p < kAlphaMask; });
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const Pixel cover =
          mask.at(x * mask.width() / picture.width(), y * mask.height() / picture.height());
      Pixel& pixel = picture.at(x, y);
      pixel = (pixel & ~kAlphaMask) | ((has_alpha ? cover : cover << 16) & kAlphaMask);
    }
  }
  return picture;
}

}  // namespace

TextureLoader::Id TextureLoader::add_file(const Place& written_at, std::string_view name) {
  const auto path = file_.find(written_at, name);
  if (!path) {
    file_.warn(written_at, fmt::format("the texture \"{}\" is missing", name));
    return std::nullopt;
  }
  const auto [known, is_new] = files_.try_emplace(path->lexically_normal());
  if (is_new) {
    Bytes bytes = file_.inputs().read(*path);
    const ByteSpan view = bytes;
    known->second = add(written_at, {path->string(), std::move(bytes), view});
  }
  return known->second;
}

TextureLoader::Id TextureLoader::add_bytes(const Place& place, ByteSpan bytes) {
  return add(place, {fmt::format("{} ({})", place.file, place.key), {}, bytes});
}

TextureLoader::Id TextureLoader::add(const Place& written_at, Source source) {
  if (const char* kind = unread_picture_kind(source.bytes)) {
    file_.warn(written_at, fmt::format("the texture {} is {}, which is not read; save it as PNG",
                                       source.name, kind));
    return std::nullopt;
  }
  sources_.push_back(std::move(source));
  return sources_.size() - 1;
}

void TextureLoader::assign(std::size_t material, Id picture, Id mask) {
  if (picture || mask) uses_.push_back({material, picture, mask});
}

void TextureLoader::load(std::span<Material> materials) {
  std::atomic<std::size_t> texels = 0;
  const auto keep = [&](Image image) {
    check_model_limit(file_.place(), texels += image.size().area(), kMaxLoadedPixels,
                      "pixels in all its textures");
    return std::make_shared<const Image>(std::move(image));
  };
  std::vector<SharedImage> images(sources_.size());
  parallel_for(static_cast<int>(images.size()), [&](int i) {
    images[i] = keep(file_.decodes_textures ? read_image(sources_[i].bytes, sources_[i].name)
                                            : Image({1, 1}, pack(kWhite)));
  });

  std::map<std::pair<Id, Id>, SharedImage> combined;
  for (const Use& use : uses_) {
    SharedImage& texture = combined[{use.picture, use.mask}];
    if (!texture && use.mask && use.mask != use.picture) {
      const Image& mask = *images[*use.mask];
      texture = keep(
          masked(use.picture ? *images[*use.picture] : Image(mask.size(), pack(kWhite)), mask));
    } else if (!texture && use.picture) {
      texture = images[*use.picture];
    }
    materials[use.material].texture = texture;
  }
}

}  // namespace mode13
