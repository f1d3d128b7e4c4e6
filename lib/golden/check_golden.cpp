#include "golden/check_golden.hpp"

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "golden/frame_hashes.hpp"

namespace mode13 {

Comparison check_golden(const Animation& scene, const std::filesystem::path& folder,
                        const Golden& golden, int tolerance) {
  if (tolerance > 0 && golden.pictures.size() < golden.hashes.size()) {
    throw Error({folder.string()},
                "--tolerance needs every frame as a picture; store them with --update --keep all");
  }
  const AnimationInfo& info = scene.info();
  Comparison comparison;
  comparison.expect_size(golden.size, info.size());
  comparison.expect("frames", std::to_string(golden.hashes.size()), std::to_string(info.frames));
  comparison.expect("fps (timing)", fmt::format("{}", golden.fps.value()),
                    fmt::format("{}", rate_of(scene).value()));
  comparison.expect_plays(golden.plays, info.plays);
  if (golden.size != info.size()) return comparison;

  verify_golden_pictures(folder, golden);
  std::vector<FrameDifference>& frames = comparison.frames;
  comparison.frames_compared = std::min(info.frames, static_cast<int>(golden.hashes.size()));
  hash_frames(scene, [&](int index, Hash hash) {
    if (index < comparison.frames_compared && hash != golden.hashes[index]) {
      frames.push_back({index});
    }
  });

  const auto measure = [&](int item, int /*slot*/) {
    const int index = frames[item].frame;
    if (!golden.pictures.contains(index)) return;
    const Image expected = read_golden_picture(folder, golden, index);
    const Image actual = scene.frame(index);
    frames[item].measured = measure_difference(expected.view(), actual.view(), {tolerance});
  };
  run_pipeline(static_cast<int>(frames.size()),
               pipeline_slots(3 * golden.size.area() * sizeof(Pixel)),
               {{PipelineStage::kParallel, measure}});
  std::erase_if(frames, [](const FrameDifference& frame) {
    return frame.measured && frame.measured->pixels == 0;
  });
  return comparison;
}

}  // namespace mode13
