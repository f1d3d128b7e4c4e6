#pragma once

#include <deque>
#include <future>
#include <map>
#include <mutex>

#include "codec/read/compositor.hpp"

namespace mode13 {

/// Gives the frames of a picture file in any order, to any thread, in bounded memory.
///
/// A frame is built on the nearest earlier one that is at hand. It keeps the last few that were
/// asked for, which makes going forward cheap, and some spread evenly, which bounds a jump.
class FrameSeeker {
 public:
  explicit FrameSeeker(PictureFile file);

  const PictureFile& file() const { return file_; }
  void draw(int index, ImageView frame);

 private:
  using State = std::shared_ptr<const Compositor>;

  bool hides_earlier_frames(int index) const;
  Image decode(int index) const;
  State build(int index, int known, const std::shared_future<State>& known_state);
  void keep(int index, std::shared_future<State> state);

  PictureFile file_;
  int landmark_interval_;
  std::size_t most_recent_;
  std::mutex mutex_;
  std::map<int, std::shared_future<State>> states_;
  std::deque<int> recent_;
};

}  // namespace mode13
