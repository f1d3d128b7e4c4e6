#include "golden/update_golden.hpp"

#include <numeric>

#include "codec/write_png.hpp"
#include "core/parallel.hpp"
#include "golden/frame_hashes.hpp"
#include "output/atomic_file.hpp"
#include "output/input_guard.hpp"

namespace mode13 {
namespace {

std::vector<int> frames_to_keep(Keep keep, int count) {
  constexpr int kFew = 3;
  if (keep == Keep::kFew && count > kFew) return {0, count / 2, count - 1};
  std::vector<int> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

void write_pictures(const Animation& scene, const std::filesystem::path& folder, Golden& golden) {
  const AnimationInfo& info = scene.info();
  const std::vector<int> frames = frames_to_keep(golden.keep, info.frames);
  // A few pictures are worth the time to make them small, as they stay in git for ever.
  const PngOptions options{golden.keep == Keep::kFew ? Compression::kBest : Compression::kFast,
                           info.scale, info.palette};
  std::vector<std::string> names(frames.size());
  const auto store = [&](int item, int /*slot*/) {
    Image image(info.drawn_size);
    scene.draw(frames[item], image.view());
    const Bytes png = encode_png(image.view(), options);
    const Hash hash = hash_bytes(png);
    names[item] = golden_picture_name(frames[item], hash);
    if (hash_file(folder / names[item]) != hash) write_file(folder / names[item], png);
  };
  run_pipeline(static_cast<int>(frames.size()),
               pipeline_slots(3 * golden.size.area() * sizeof(Pixel)),
               {{PipelineStage::kParallel, store}});
  golden.pictures.clear();
  for (std::size_t i = 0; i < frames.size(); ++i) golden.pictures[frames[i]] = names[i];
}

/// Those of an earlier golden, or of an update that was cut short.
void remove_unlisted_pictures(const std::filesystem::path& folder, const Golden& golden,
                              const InputGuard& inputs) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    const std::optional<int> frame = golden_picture_frame(name);
    if (!frame || (golden.pictures.contains(*frame) && golden.pictures.at(*frame) == name))
      continue;
    if (!entry.is_symlink() && is_own_png(entry.path()) && !inputs.is_input(entry.path())) {
      std::filesystem::remove(entry.path());
    }
  }
}

}  // namespace

bool update_golden(const Animation& scene, const std::filesystem::path& folder,
                   std::optional<Keep> keep) {
  const AnimationInfo& info = scene.info();
  const InputGuard inputs(info.inputs);
  inputs.check(folder / kGoldenFile);
  std::optional<Golden> old;
  try {
    old = read_golden(folder);
    if (old && !keep) keep = old->keep;
    if (old) verify_golden_pictures(folder, *old);
  } catch (const DamagedGolden&) {
    old.reset();
  }

  Golden golden{info.size(), rate_of(scene), info.plays, keep.value_or(Keep::kFew),
                hash_frames(scene)};
  if (old && old->pictures.size() == frames_to_keep(golden.keep, info.frames).size()) {
    golden.pictures = old->pictures;
  }
  const bool changes = golden != old || golden.pictures.empty();
  if (changes) {
    write_pictures(scene, folder, golden);
    write_golden(folder, golden);
  }
  remove_unlisted_pictures(folder, golden, inputs);
  return changes;
}

}  // namespace mode13
