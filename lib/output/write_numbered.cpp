#include "output/write_numbered.hpp"

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "output/atomic_file.hpp"
#include "output/frame_encoder.hpp"
#include "output/input_guard.hpp"
#include "output/listening.hpp"

namespace mode13 {
namespace {

using NumberedFiles = std::set<std::pair<int, std::filesystem::path>>;

std::string list_files(const NumberedFiles& files) {
  constexpr std::size_t kMostListed = 8;
  std::string text;
  std::size_t listed = 0;
  for (const auto& [number, path] : files) {
    if (++listed == kMostListed && listed < files.size()) {
      return fmt::format("{}, ... {}", text, files.rbegin()->second.string());
    }
    text += (text.empty() ? "" : ", ") + path.string();
  }
  return text;
}

/// Whoever reads the sequence next would take leftovers for a part of it.
void clear_leftovers(const FramePattern& pattern, bool any_digits, int count,
                     const InputGuard& inputs, const Listener& listener) {
  NumberedFiles removed;
  NumberedFiles kept;
  std::error_code code;
  for (const auto& entry : std::filesystem::directory_iterator(pattern.folder / ".", code)) {
    const std::filesystem::path path = pattern.folder / entry.path().filename();
    const std::optional<int> number = pattern.number_in(path.filename().native());
    if (!number) continue;
    const bool fits = pattern.path(*number) == path;
    if (fits ? *number < count : !any_digits) continue;
    const bool is_stale =
        fits && !entry.is_symlink(code) && is_own_png(path) && !inputs.is_input(path);
    (is_stale && std::filesystem::remove(path, code) ? removed : kept).emplace(*number, path);
  }
  const auto plural = [](const NumberedFiles& files) { return files.size() == 1 ? "" : "s"; };
  if (!removed.empty()) {
    tell(listener, Severity::kNote,
         fmt::format("removed {} frame{} of an earlier, longer run: {}", removed.size(),
                     plural(removed), list_files(removed)));
  }
  if (!kept.empty()) {
    tell(listener, Severity::kWarning,
         fmt::format("left alone {} other file{} named like these frames: {}", kept.size(),
                     plural(kept), list_files(kept)));
  }
}

}  // namespace

Written write_numbered(const Selection& frames, const FramePattern& pattern,
                       const Destination& destination, const OutputOptions& options) {
  const int count = frames.info().frames;
  const InputGuard inputs(frames.info().inputs);
  Written written{count};
  for (int i = 0; i < count; ++i) {
    inputs.check(written.files.emplace_back(pattern.path(frames.number(i))));
  }

  const int slots = FrameEncoder::slots_for(frames.info().size());
  std::vector<FrameEncoder> encoders(slots, FrameEncoder(destination.format, options));
  std::vector<std::unique_ptr<AtomicFile>> files(slots);
  const auto encode = [&](int index, int slot) {
    files[slot] = std::make_unique<AtomicFile>(written.files[index]);
    encoders[slot].encode(frames, index);
    files[slot]->write(encoders[slot].bytes());
  };
  // Only the naming is in order, so that a run cut short leaves no gap.
  const auto commit = [&](int index, int slot) {
    files[slot]->commit();
    written.bytes += files[slot]->size();
    tell_progress(options.listener, index + 1, count);
  };
  run_pipeline(count, slots,
               {{PipelineStage::kParallel, encode}, {PipelineStage::kInOrder, commit}});

  if (frames.is_whole()) {
    clear_leftovers(pattern, destination.is_folder, count, inputs, options.listener);
  }
  return written;
}

}  // namespace mode13
