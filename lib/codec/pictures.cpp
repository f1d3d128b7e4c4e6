#include "mode13/pictures.hpp"

#include <fmt/format.h>

#include "codec/picture_paths.hpp"
#include "codec/read/frame_seeker.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "mode13/error.hpp"

namespace mode13 {
namespace {

constexpr int kStillsPerSecond = 25;

class PictureSequence final : public Animation {
 public:
  PictureSequence(std::vector<std::filesystem::path> files, std::optional<Fraction> fps,
                  Scale scale) {
    info_.scale = scale;
    info_.inputs = std::move(files);
    for (const std::filesystem::path& path : info_.inputs) {
      throw_if_stopped();
      add(open_picture(path), path, fps);
    }
    info_.frames = first_frames_.back();
    check_picture_size("the enlarged picture", std::int64_t{info_.drawn_size.width} * scale.x,
                       std::int64_t{info_.drawn_size.height} * scale.y);
  }

  const AnimationInfo& info() const override { return info_; }
  Fraction start(int index) const override { return starts_[index]; }

  void draw(int index, ImageView frame) const override {
    const std::size_t file =
        std::ranges::upper_bound(first_frames_, index) - first_frames_.begin() - 1;
    seeker_of(file)->draw(index - first_frames_[file], frame);
  }

 private:
  void add(const PictureFile& file, const std::filesystem::path& path,
           std::optional<Fraction> fps) {
    const bool is_alone = info_.inputs.size() == 1;
    if (is_alone) info_.plays = file.plays;
    if (starts_.size() == 1) info_.drawn_size = file.size;
    if (file.size != info_.drawn_size) {
      throw Error({path.string()},
                  fmt::format("is {}x{}, but {} is {}x{}; all the pictures must have one size",
                              file.size.width, file.size.height, info_.inputs.front().string(),
                              info_.drawn_size.width, info_.drawn_size.height));
    }
    if (first_frames_.back() + std::ssize(file.patches) > kMaxFrames) {
      throw Error({path.string()},
                  fmt::format("takes the frames past the limit of {}", kMaxFrames));
    }
    // Among other files, a GIF of one frame is a still like them.
    if (!fps && file.patches.size() == 1 && (!is_alone || file.patches[0].duration == 0)) {
      fps = kStillsPerSecond;
    }
    for (const Patch& patch : file.patches) {
      starts_.push_back(starts_.back() + (fps ? Fraction(1) / *fps : patch.duration));
    }
    first_frames_.push_back(static_cast<int>(starts_.size()) - 1);
  }

  /// Only the last few animated files stay open.
  std::shared_ptr<FrameSeeker> seeker_of(std::size_t file) const {
    constexpr std::size_t kMostOpen = 3;
    if (frames_in(file) == 1) return open(file);
    const std::lock_guard lock(mutex_);
    for (const auto& [index, seeker] : open_) {
      if (index == file) return seeker;
    }
    if (open_.size() == kMostOpen) open_.pop_front();
    return open_.emplace_back(file, open(file)).second;
  }

  std::shared_ptr<FrameSeeker> open(std::size_t file) const {
    PictureFile picture = open_picture(info_.inputs[file]);
    if (picture.size != info_.drawn_size || std::ssize(picture.patches) != frames_in(file)) {
      throw Error({info_.inputs[file].string()}, "changed while it was being read");
    }
    return std::make_shared<FrameSeeker>(std::move(picture));
  }

  int frames_in(std::size_t file) const { return first_frames_[file + 1] - first_frames_[file]; }

  AnimationInfo info_;
  std::vector<int> first_frames_{0};  ///< Of each file, and then the count.
  std::vector<Fraction> starts_{Fraction()};
  mutable std::mutex mutex_;
  mutable std::deque<std::pair<std::size_t, std::shared_ptr<FrameSeeker>>> open_;
};

}  // namespace

std::shared_ptr<const Animation> open_pictures(const std::vector<std::filesystem::path>& paths,
                                               std::optional<Fraction> fps, Scale scale) {
  if (paths.empty()) throw Error("no pictures are given");
  if (fps && *fps <= 0) throw Error("fps must be above 0");
  return std::make_shared<PictureSequence>(list_pictures(paths), fps, scale);
}

}  // namespace mode13
