#include "codec/read_picture.hpp"

#include <fmt/format.h>

#include "codec/read/compositor.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "mode13/error.hpp"

namespace mode13 {
namespace {

std::vector<Image> decode_frames(const PictureFile& file, int count) {
  const auto decode = [&](int index, Image& pixels) {
    pixels.resize(file.patches[index].area.size());
    file.decode(file.patches[index], pixels.view());
  };
  std::vector<Image> frames(count);
  if (count == 1 && file.patches[0].area == Rect{0, 0, file.size.width, file.size.height}) {
    decode(0, frames[0]);
    return frames;
  }
  Compositor compositor(file.size);
  std::vector<Image> patches(pipeline_slots(file.size.area() * sizeof(Pixel)));
  run_pipeline(count, static_cast<int>(patches.size()),
               {{PipelineStage::kParallel, [&](int i, int slot) { decode(i, patches[slot]); }},
                {PipelineStage::kInOrder, [&](int i, int slot) {
                   compositor.apply(file.patches[i], patches[slot].view());
                   frames[i] = compositor.canvas();
                 }}});
  return frames;
}

}  // namespace

Picture read_picture(ByteSpan bytes, const std::string& file) {
  const PictureFile source = open_picture(bytes, file);
  const auto count = static_cast<int>(source.patches.size());
  if (source.size.area() * count > kMaxLoadedPixels) {
    throw Error({file},
                fmt::format("has {} frames of {}x{}; the limit is {} million pixels in all", count,
                            source.size.width, source.size.height, kMaxLoadedPixels / 1'000'000));
  }
  Picture picture{decode_frames(source, count), {}, source.plays};
  Fraction end;
  for (const Patch& patch : source.patches) {
    end = end + (patch.duration == 0 ? Fraction(1) : patch.duration);
    picture.ends.push_back(end);
  }
  return picture;
}

Image read_image(ByteSpan bytes, const std::string& file) {
  return std::move(decode_frames(open_picture(bytes, file), 1).front());
}

}  // namespace mode13
