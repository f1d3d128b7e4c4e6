#include "codec/model/gltf/motion.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mode13::gltf {
namespace {

std::optional<Track::Property> to_property(std::string_view path) {
  if (path == "translation") return Track::Property::kTranslation;
  if (path == "rotation") return Track::Property::kRotation;
  if (path == "scale") return Track::Property::kScale;
  return std::nullopt;
}

Track::Interpolation to_interpolation(const Entry& entry) {
  const std::string_view name = entry.text_or("LINEAR");
  if (name == "STEP") return Track::Interpolation::kStep;
  if (name == "CUBICSPLINE") return Track::Interpolation::kCubic;
  if (name != "LINEAR") entry.fail("expected LINEAR, STEP or CUBICSPLINE");
  return Track::Interpolation::kLinear;
}

void read_keys(const Entry& sampler, Accessors& accessors, Track& track, std::size_t& key_count) {
  track.interpolation = to_interpolation(sampler["interpolation"]);
  const int components = track.property == Track::Property::kRotation ? 4 : 3;
  const Accessor& times = accessors.get(sampler["input"], 1, 1);
  const Accessor& values = accessors.get(sampler["output"], components, components);
  const std::size_t needed =
      times.count() * (track.interpolation == Track::Interpolation::kCubic ? 3 : 1);
  if (values.count() < needed) {
    sampler.fail(fmt::format("has {} values for {} times", values.count(), times.count()));
  }
  check_model_limit(sampler.place(), key_count += needed, kMaxAnimationKeys, "animation keys");
  for (std::size_t i = 0; i < times.count(); ++i) track.times.push_back(times.at(i).x);
  if (!std::ranges::is_sorted(track.times)) sampler["input"].fail("the times must rise");
  for (std::size_t i = 0; i < needed; ++i) track.values.push_back(values.at(i));
}

}  // namespace

std::vector<Clip> read_clips(Document& document, Accessors& accessors,
                             std::span<const int> node_of) {
  std::vector<Clip> clips;
  std::size_t key_count = 0;
  bool warned = false;
  for (const Entry& animation : document["animations"].items()) {
    Clip& clip = clips.emplace_back(Clip{std::string(animation["name"].text_or(""))});
    const Entry samplers = animation["samplers"];
    for (const Entry& channel : animation["channels"].items()) {
      const Entry target = channel["target"];
      const auto property = to_property(target["path"].text());
      if (!property || !target["node"]) {
        if (!warned) {
          document.file().warn(target.place(),
                               "this is not played: only translation, rotation and scale are");
        }
        warned = true;
        continue;
      }
      Track track{node_of[target["node"].index_into(document["nodes"])], *property};
      read_keys(samplers.at(channel["sampler"].index_into(samplers)), accessors, track, key_count);
      if (track.times.empty()) continue;
      clip.duration = std::max(clip.duration, track.times.back());
      clip.tracks.push_back(std::move(track));
    }
  }
  return clips;
}

std::vector<Skin> read_skins(Document& document, Accessors& accessors,
                             std::span<const int> node_of) {
  std::vector<Skin> skins;
  for (const Entry& entry : document["skins"].items()) {
    Skin& skin = skins.emplace_back();
    for (const Entry& joint : entry["joints"].items()) {
      skin.joints.push_back(node_of[joint.index_into(document["nodes"])]);
    }
    skin.inverse_binds.resize(skin.joints.size(), glm::dmat4(1));
    const Entry binds = entry["inverseBindMatrices"];
    if (!binds) continue;
    const Accessor& matrices = accessors.get(binds, 16, 16);
    if (matrices.count() < skin.joints.size())
      binds.fail("has fewer matrices than there are joints");
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
      for (int k = 0; k < 4; ++k) skin.inverse_binds[i][k] = matrices.at(i, 4 * k);
    }
  }
  return skins;
}

}  // namespace mode13::gltf
