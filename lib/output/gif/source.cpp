#include "output/gif/source.hpp"

#include <algorithm>

#include "codec/gif/blocks.hpp"
#include "core/parallel.hpp"
#include "core/pixels.hpp"
#include "output/gif/rows.hpp"

namespace mode13::gif {
namespace {

constexpr double kNoisyShare = 0.3;
constexpr std::size_t kKeptBytes = std::size_t{64} << 20;

/// From the first frame to the last. With few colours one palette serves throughout, and so has
/// to know more of the animation.
std::vector<int> preview_indices(int frames, const GifOptions& options) {
  const int count = std::min(frames, options.colors < kMaxColors ? 16 : 6);
  std::vector<int> indices(count);
  for (int i = 1; i < count; ++i) indices[i] = i * (frames - 1) / (count - 1);
  return indices;
}

}  // namespace

Source::Source(const Animation& animation, const GifOptions& options, bool reread)
    : animation_(animation), options_(options) {
  const AnimationInfo& info = animation.info();
  const std::size_t frame_bytes = info.drawn_size.area() * sizeof(Pixel);
  const auto room = static_cast<int>(std::clamp<std::size_t>(kKeptBytes / frame_bytes, 1, 4096));
  std::vector<int> indices = preview_indices(info.frames, options);
  const auto previewed = static_cast<int>(indices.size());
  for (int i = 0; reread && i < info.frames && std::ssize(indices) < room; ++i) {
    if (!std::binary_search(indices.begin(), indices.begin() + previewed, i)) indices.push_back(i);
  }
  const auto places =
      static_cast<int>(std::clamp<std::size_t>(info.drawn_size.area() / 4, 6144, 32768));

  std::vector<std::shared_ptr<SourceFrame>> frames(pipeline_slots(frame_bytes));
  std::map<int, std::shared_ptr<SourceFrame>> kept;
  int noisy = 0;
  const auto draw = [&](int item, int slot) { load(indices[item], frames[slot]); };
  const auto note = [&](int item, int slot) {
    const SourceFrame& frame = *frames[slot];
    if (item < room) kept[indices[item]] = frames[slot];
    if (item >= previewed) return;
    if (frame.colors) preview_.colors.push_back(*frame.colors);
    preview_.has_too_many_colors |= !frame.colors;
    preview_.sample.add(
        {typical_colors(frame.image.view(), places / previewed, item), frame.range});
    preview_.has_clear |= frame.has_clear;
    noisy += static_cast<int>(frame.noisy);
  };
  run_pipeline(static_cast<int>(indices.size()), static_cast<int>(frames.size()),
               {{PipelineStage::kParallel, draw}, {PipelineStage::kInOrder, note}});
  kept_ = std::move(kept);
  preview_.noisy = 2 * noisy > previewed;
}

void Source::load(int index, std::shared_ptr<SourceFrame>& frame) const {
  if (const auto kept = kept_.find(index); kept != kept_.end()) {
    frame = kept->second;
    return;
  }
  if (frame.use_count() != 1) frame = std::make_shared<SourceFrame>();
  Image& image = frame->image;
  image.resize(animation_.info().drawn_size);
  animation_.draw(index, image.view());
  frame->has_clear = !is_opaque(image.view()) &&
                     flatten_alpha(image.values(), options_.alpha_threshold, options_.matte);
  frame->noisy = share_of_edges(image.view()) > kNoisyShare;
  frame->colors = distinct_colors(image.view(), options_.colors);
  frame->range = frame->colors ? *frame->colors : color_range(image.view());
  std::erase(frame->range, kClear);
}

}  // namespace mode13::gif
