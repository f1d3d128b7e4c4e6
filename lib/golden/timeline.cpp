#include "golden/timeline.hpp"

#include "core/files.hpp"
#include "mode13/pictures.hpp"

namespace mode13 {
namespace {

std::vector<FramePair> pair_by_time(const Footage& a, const Footage& b) {
  std::vector<FramePair> pairs;
  FramePair next;
  while (next.a < a.frames() && next.b < b.frames()) {
    pairs.push_back(next);
    const Fraction a_ends = a.start(next.a + 1, b);
    const Fraction b_ends = b.start(next.b + 1, a);
    next.start = std::min(a_ends, b_ends);
    if (a_ends == next.start) ++next.a;
    if (b_ends == next.start) ++next.b;
  }
  // A last frame with no duration is the one that stays on show.
  while (next.a < a.frames() && a.start(next.a + 1, b) == next.start) {
    pairs.push_back({next.a++, pairs.back().b, next.start});
  }
  while (next.b < b.frames() && b.start(next.b + 1, a) == next.start) {
    pairs.push_back({pairs.back().a, next.b++, next.start});
  }
  return pairs;
}

/// `a` of each pair is the untimed frame. It meets what `timed` shows at its middle, which rounded
/// delays do not shift; and a timed frame that is too short for that still meets one.
std::vector<FramePair> pair_by_spreading(int count, const Animation& timed) {
  const int last = timed.info().frames - 1;
  const Fraction step = timed.start(last + 1) / count;
  std::vector<FramePair> pairs;
  int shown = 0;
  const auto add = [&](int index) {
    pairs.push_back({index, shown, std::max(step * index, timed.start(shown))});
  };
  for (int index = 0; index < count; ++index) {
    const Fraction middle = step * index + step / 2;
    for (; shown < last && timed.start(shown + 1) <= middle; ++shown) {
      if (pairs.empty() || pairs.back().b != shown) add(index);
    }
    add(index);
  }
  while (++shown <= last) add(count - 1);
  return pairs;
}

}  // namespace

Fraction Footage::start(int index, const Footage& other) const {
  const Fraction exact = animation->start(index);
  return other.clockwork == Clockwork::kCentiseconds ? Fraction((exact * 100).round(), 100) : exact;
}

Footage open_footage(const std::filesystem::path& path, std::optional<Fraction> fps) {
  std::error_code code;
  const bool is_folder = is_directory(path, code);
  Footage footage{open_pictures({path}, is_folder ? fps : std::nullopt)};
  const std::string extension = is_folder ? "" : extension_of(path);
  const bool animated = footage.frames() > std::ssize(footage.animation->info().inputs) ||
                        extension == ".gif" || extension == ".apng";
  footage.has_plays = animated;
  if (extension == ".gif") footage.clockwork = Clockwork::kCentiseconds;
  if (!animated && !(is_folder && fps)) footage.clockwork = Clockwork::kNone;
  return footage;
}

std::vector<FramePair> pair_frames(const Footage& a, const Footage& b) {
  const bool a_timed = a.clockwork != Clockwork::kNone;
  const bool b_timed = b.clockwork != Clockwork::kNone;
  if (a_timed && b_timed) return pair_by_time(a, b);
  const Animation& timed = a_timed ? *a.animation : *b.animation;
  std::vector<FramePair> pairs;
  if (a_timed == b_timed || a.frames() == b.frames()) {
    pairs.resize(std::min(a.frames(), b.frames()));
    for (int i = 0; i < std::ssize(pairs); ++i) pairs[i] = {i, i, timed.start(i)};
    return pairs;
  }
  pairs = pair_by_spreading(a_timed ? b.frames() : a.frames(), timed);
  if (a_timed) {
    for (FramePair& pair : pairs) std::swap(pair.a, pair.b);
  }
  return pairs;
}

}  // namespace mode13
