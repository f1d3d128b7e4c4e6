#pragma once

#include <memory>
#include <optional>

#include "core/effect.hpp"
#include "params/param.hpp"
#include "texture/texels.hpp"

namespace mode13 {

constexpr auto names_of(Wrap /*wrap*/) { return names("repeat", "clamp", "mirror"); }
constexpr auto names_of(Filter /*filter*/) {
  return names("nearest", "average", "bilinear", "gaussian", "mipmap");
}

using SharedImage = std::shared_ptr<const Image>;
using SharedTexels = std::shared_ptr<const Texels>;

/// Where a texture's picture comes from.
struct TextureSource {
  Size size;
  bool moves = false;
  std::function<SharedImage(const Moment&)> draw;
};

/// A picture, which may change with the clock, and how to sample it. Copies share their work: it
/// is drawn once a frame however often it is used, and once in all if it does not move.
class Texture {
 public:
  explicit Texture(Color color = kWhite);
  Texture(const SharedImage& picture, Sampling sampling);
  Texture(TextureSource source, Filter filter, std::optional<Wrap> wrap, std::optional<Rect> crop);

  Size size() const;
  bool moves() const;

  /// For the sampler. `usual_wrap` applies unless the scene chose one.
  SharedTexels at(const Moment& moment, Wrap usual_wrap = Wrap::kRepeat) const;

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

/// Reading a texture loads it, so that one run reports bad files along with bad keys.
template <>
struct Param<Texture> {
  static bool accepts(const Json& json);
  static void read(const Node& node, Texture& texture, const Rule& rule);
  static Json schema(Schema& schema, const Rule& rule);
};

}  // namespace mode13
