#pragma once

#include <any>
#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "core/diagnostics.hpp"
#include "core/files.hpp"
#include "mode13/fraction.hpp"
#include "mode13/image.hpp"

namespace mode13 {

enum class Playback { kLoop, kOnce, kBounce };

/// The clock t at frame `index` of `frames`.
Fraction clock_at(Playback playback, int index, int frames);

/// Lets the variants of a sweep share one automatic framing. They are loaded twice: each adds
/// points that hold its objects, and frames all the points that are there.
struct SharedFraming {
  std::vector<std::array<double, 3>> points;
};

/// What an effect is built for.
struct Stage {
  Size size;        ///< In samples: the size in pixels times `samples`.
  int samples = 1;  ///< Across a pixel. Lengths that a scene gives in pixels are multiplied by it.
  double pixel_aspect = 1;
  Color background = kBlack;
  Playback playback = Playback::kLoop;
  Fraction fps = 25;
  std::optional<int> frames;  ///< If the scene says. For checks only: motion depends on t alone.
  int seed = 0;
  Inputs* inputs = nullptr;            ///< Only while building.
  Diagnostics* diagnostics = nullptr;  ///< Only while building.
  SharedFraming* framing = nullptr;    ///< Only while building, and only in a sweep.
};

/// The clock for one frame, and the work that the frame's effects share. Used by one thread.
class Moment {
 public:
  explicit Moment(Fraction clock) : t(clock), shared_(std::make_shared<Results>()) {}

  /// The same frame on another clock, for a shot of a sequence.
  Moment at(Fraction clock) const {
    Moment moment = *this;
    moment.t = clock;
    return moment;
  }

  /// The result of `make`, which runs once a frame for each `owner` and clock.
  template <class T>
  T once(const void* owner, const std::function<T()>& make) const {
    std::any& result = (*shared_)[{owner, t}];
    if (!result.has_value()) result = make();
    return std::any_cast<T>(result);
  }

  Fraction t;

 private:
  using Results = std::map<std::pair<const void*, Fraction>, std::any>;
  std::shared_ptr<Results> shared_;
};

/// Bands are this many rows and start at its multiples, except at edges and in offset layers.
/// Every antialias level divides it, and at usual widths a band stays in the L2 cache.
inline constexpr int kBandRows = 24;

/// Whole rows of the stage, from row `top` down.
struct Band {
  ImageView pixels;
  int top = 0;

  int bottom() const { return top + pixels.height; }
  std::span<Pixel> row(int y) const { return pixels.row(y - top); }
};

/// An effect at one moment, with its once-a-frame work done. It may refer to its effect.
class Drawing {
 public:
  virtual ~Drawing() = default;

  /// Draws over what `band` holds. Called from many threads; no pixel depends on the split.
  virtual void draw(Band band) const = 0;

  /// Whether `draw` overwrites every pixel, so that nothing need be drawn beneath.
  virtual bool opaque() const { return false; }
};

struct Timing {
  std::optional<int> frames;  ///< The natural length of a morph, a walk or a clip.
  bool moves = false;         ///< By itself. Animated values and textures are noticed on reading.
  bool one_way = false;       ///< It ends away from its start, so playback defaults to `once`.
};

/// Built once and never changed, so frames can be drawn in any order on any thread.
class Effect {
 public:
  virtual ~Effect() = default;
  virtual std::unique_ptr<Drawing> prepare(const Moment& moment) const = 0;
  virtual Timing timing() const { return {}; }
};

/// Draws `effect` over `background` into every pixel of `frame`, in parallel bands.
void draw_effect(const Effect& effect, const Moment& moment, Color background, int samples,
                 ImageView frame);

}  // namespace mode13
