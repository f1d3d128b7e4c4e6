#include "codec/read/frame_seeker.hpp"

#include "core/math.hpp"
#include "core/parallel.hpp"

namespace mode13 {

FrameSeeker::FrameSeeker(PictureFile file) : file_(std::move(file)) {
  constexpr std::size_t kPixelsKept = 8'000'000;
  const auto affordable = static_cast<int>(kPixelsKept / file_.size.area());
  const int landmarks = std::clamp(affordable, 2, 16);
  landmark_interval_ = ceil_div(static_cast<int>(file_.patches.size()), landmarks);
  most_recent_ = 1 + pipeline_slots(2 * file_.size.area() * sizeof(Pixel));
}

bool FrameSeeker::hides_earlier_frames(int index) const {
  const Patch& patch = file_.patches[index];
  return patch.area == Rect{0, 0, file_.size.width, file_.size.height} &&
         (index == 0 || !patch.blends);
}

Image FrameSeeker::decode(int index) const {
  Image pixels(file_.patches[index].area.size());
  file_.decode(file_.patches[index], pixels.view());
  return pixels;
}

/// Call it with the lock held.
void FrameSeeker::keep(int index, std::shared_future<State> state) {
  if (!states_.emplace(index, std::move(state)).second || index % landmark_interval_ == 0) return;
  recent_.push_back(index);
  if (recent_.size() <= most_recent_) return;
  states_.erase(recent_.front());
  recent_.pop_front();
}

/// Goes on from frame `known`, which another thread may still be building; -1 is the beginning.
FrameSeeker::State FrameSeeker::build(int index, int known,
                                      const std::shared_future<State>& known_state) {
  // Decoding is most of the work, and does not have to wait.
  const Image last = decode(index);
  int next = index;
  while (next > known + 1 &&
         !(hides_earlier_frames(next) && file_.patches[next].disposal != Patch::kRestore)) {
    --next;
  }
  const bool continues = known >= 0 && next == known + 1;
  auto state = continues ? std::make_shared<Compositor>(*known_state.get())
                         : std::make_shared<Compositor>(file_.size);
  for (; next < index; ++next) {
    throw_if_stopped();
    state->apply(file_.patches[next], decode(next).view());
    if (next % landmark_interval_ != 0) continue;
    std::promise<State> landmark;
    landmark.set_value(std::make_shared<Compositor>(*state));
    const std::lock_guard lock(mutex_);
    keep(next, landmark.get_future());
  }
  state->apply(file_.patches[index], last.view());
  return state;
}

void FrameSeeker::draw(int index, ImageView frame) {
  if (hides_earlier_frames(index)) return file_.decode(file_.patches[index], frame);

  std::promise<State> promise;
  std::shared_future<State> state = promise.get_future();
  std::pair<int, std::shared_future<State>> known{-1, {}};
  {
    const std::lock_guard lock(mutex_);
    const auto later = states_.upper_bound(index);
    if (later != states_.begin()) known = *std::prev(later);
    keep(index, state);
  }
  if (known.first == index) {
    state = known.second;
  } else {
    try {
      promise.set_value(build(index, known.first, known.second));
    } catch (...) {
      promise.set_exception(std::current_exception());
    }
  }
  const Image& canvas = state.get()->canvas();
  for (int y = 0; y < frame.height; ++y) std::ranges::copy(canvas.row(y), frame.row(y).begin());
}

}  // namespace mode13
