#include "golden/frame_hashes.hpp"

#include "core/parallel.hpp"
#include "core/pixels.hpp"

namespace mode13 {

Hash hash_image(const Image& image, Scale scale) {
  const auto bytes_in = [](const Image& pixels) {
    return ByteSpan(reinterpret_cast<const std::uint8_t*>(pixels.values().data()),
                    pixels.values().size_bytes());
  };
  if (scale == Scale{}) return hash_bytes(bytes_in(image));
  // The enlarged frame is never whole in memory: each row is widened, and hashed from the cache.
  Hasher hasher;
  Image row({image.width() * scale.x, 1});
  for (int y = 0; y < image.height(); ++y) {
    enlarge(image.view().rows(y, 1), {scale.x, 1}, row.view());
    for (int copy = 0; copy < scale.y; ++copy) hasher.add(bytes_in(row));
  }
  return hasher.result();
}

void hash_frames(const Animation& animation, const std::function<void(int, Hash)>& take) {
  const AnimationInfo& info = animation.info();
  const int slots = pipeline_slots(info.drawn_size.area() * sizeof(Pixel));
  std::vector<Image> images(slots);
  std::vector<Hash> hashes(slots);
  const auto draw = [&](int index, int slot) {
    images[slot].resize(info.drawn_size);
    animation.draw(index, images[slot].view());
    hashes[slot] = hash_image(images[slot], info.scale);
  };
  const auto deliver = [&](int index, int slot) { take(index, hashes[slot]); };
  run_pipeline(info.frames, slots,
               {{PipelineStage::kParallel, draw}, {PipelineStage::kInOrder, deliver}});
}

std::vector<Hash> hash_frames(const Animation& animation) {
  std::vector<Hash> hashes(animation.info().frames);
  hash_frames(animation, [&](int index, Hash hash) { hashes[index] = hash; });
  return hashes;
}

}  // namespace mode13
