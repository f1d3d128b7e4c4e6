#include "codec/model/3ds/keyframer.hpp"

#include <glm/matrix.hpp>
#include <map>
#include <numbers>
#include <set>

#include "codec/model/3ds/chunks.hpp"
#include "geometry/pose.hpp"
#include "geometry/quaternion.hpp"

namespace mode13::tds {
namespace {

constexpr double kFramesPerSecond = 30;
constexpr int kNoParent = 0xffff;

struct Key {
  double frame = 0;
  double tension = 0;
  double continuity = 0;
  double bias = 0;
  double turns = 0;  ///< Of a rotation, about `value`, from the key before.
  glm::dvec3 value{0};
};

struct KeyedNode {
  int id = 0;
  int parent_id = kNoParent;
  const Object* object = nullptr;
  glm::dvec3 pivot{0};
  std::vector<Track> tracks;
};

std::vector<Key> read_keys(ByteCursor bytes, bool rotation) {
  bytes.take(10);  // Flags for the editor.
  std::vector<Key> keys;
  for (auto left = bytes.read<std::uint32_t>(); left > 0; --left) {
    Key key{.frame = static_cast<double>(bytes.read<std::int32_t>())};
    const auto present = bytes.read<std::uint16_t>();
    double ease = 0;
    double* const options[] = {&key.tension, &key.continuity, &key.bias, &ease, &ease};
    for (int i = 0; i < 5; ++i) {
      if ((present >> i & 1) != 0) *options[i] = bytes.finite_float();
    }
    if (rotation) key.turns = -bytes.finite_float() / (2 * std::numbers::pi);
    key.value = bytes.finite_vector();
    if (!keys.empty() && key.frame < keys.back().frame) bytes.fail("keys are out of order");
    keys.push_back(key);
  }
  return keys;
}

/// Kochanek and Bartels's spline, as cubic pieces.
Track spline_track(std::span<const Key> keys, Track::Property property) {
  Track track{.property = property, .interpolation = Track::Interpolation::kCubic};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Key& key = keys[i];
    const Key& before = keys[i == 0 ? i : i - 1];
    const Key& after = keys[std::min(i + 1, keys.size() - 1)];
    const double seconds = std::max(after.frame - before.frame, 1.0) / kFramesPerSecond;
    const glm::dvec3 behind = (key.value - before.value) * (1 + key.bias);
    const glm::dvec3 ahead = (after.value - key.value) * (1 - key.bias);
    const auto tangent = [&](double lean) {
      return glm::dvec4((behind * (1 + lean) + ahead * (1 - lean)) * (1 - key.tension) / seconds,
                        0);
    };
    track.times.push_back(key.frame / kFramesPerSecond);
    track.values.insert(track.values.end(), {tangent(-key.continuity), glm::dvec4(key.value, 0),
                                             tangent(key.continuity)});
  }
  return track;
}

/// A key may be several turns from the one before, so it is reached in quarter turns at most.
Track rotation_track(std::span<const Key> keys, const ByteCursor& bytes, std::size_t& key_count) {
  Track track{.property = Track::Property::kRotation};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Key& key = keys[i];
    const glm::dvec4 start = i == 0 ? kNoRotation : track.values.back();
    const double steps = i == 0 ? 1 : std::floor(4 * std::abs(key.turns)) + 1;
    if (steps > static_cast<double>(kMaxAnimationKeys - key_count)) {
      bytes.fail("too many animation keys; the limit is " + std::to_string(kMaxAnimationKeys));
    }
    key_count += static_cast<std::size_t>(steps);
    const double frames = i == 0 ? 0 : key.frame - keys[i - 1].frame;
    for (int step = 1; step <= steps; ++step) {
      const double share = step / steps;
      track.times.push_back((key.frame - frames * (1 - share)) / kFramesPerSecond);
      track.values.push_back(rotation_product(rotation_about(key.value, key.turns * share), start));
    }
  }
  return track;
}

/// Takes stored vertices back to the object's own space, with the pivot at the origin.
glm::dmat4 to_object_space(const Object& object, glm::dvec3 pivot) {
  const double determinant = glm::determinant(object.matrix);
  // A mirrored object is stored with x reversed.
  return compose_transform(-pivot, kNoRotation, {determinant < 0 ? -1 : 1, 1, 1}) *
         (determinant == 0 ? glm::dmat4(1) : glm::inverse(object.matrix));
}

class Keyframer {
 public:
  Keyframer(ByteCursor bytes, std::span<const Object> objects) {
    for (const Object& object : objects) objects_.try_emplace(object.name, &object);
    for_each_chunk(bytes, [&](Chunk id, ByteCursor content) {
      if (id >= Chunk::kAmbientNode && id <= Chunk::kSpotlightNode) read_node(id, content);
      if (id != Chunk::kSegment) return;
      start_ = content.read<std::int32_t>() / kFramesPerSecond;
      end_ = content.read<std::int32_t>() / kFramesPerSecond;
    });
  }

  /// Stored vertices are already in place, and many exporters write nodes that disagree with
  /// them. So nodes count only where they add something: motion, or a second copy.
  bool matters() const { return moves_ || has_instances_; }
  bool places(const Object& object) const { return uses_.contains(&object); }

  void add_to(Model& model) const {
    Clip clip{.name = "keyframes"};
    std::map<int, int> node_of_id;
    for (const KeyedNode& keyed : nodes_) {
      const auto index = static_cast<int>(model.nodes.size());
      const auto parent = node_of_id.find(keyed.parent_id);
      ModelNode node{.parent = parent == node_of_id.end() ? 0 : parent->second};
      if (keyed.id != kNoParent) node_of_id[keyed.id] = index;
      for (Track track : keyed.tracks) {
        const glm::dvec4 rest = sample_track(track, start_);
        if (track.property == Track::Property::kTranslation) node.translation = rest;
        if (track.property == Track::Property::kRotation) node.rotation = rest;
        if (track.property == Track::Property::kScale) node.scale = rest;
        track.node = index;
        for (double& time : track.times) time -= start_;
        clip.duration = std::max(clip.duration, track.times.back());
        if (track.times.size() > 1) clip.tracks.push_back(std::move(track));
      }
      model.nodes.push_back(node);
      if (keyed.object == nullptr) continue;
      model.nodes.push_back({.parent = index,
                             .matrix = to_object_space(*keyed.object, keyed.pivot),
                             .meshes = keyed.object->meshes});
    }
    if (end_ > start_) clip.duration = end_ - start_;
    if (moves_ && clip.duration > 0) model.clips.push_back(std::move(clip));
  }

 private:
  void read_node(Chunk kind, ByteCursor bytes) {
    KeyedNode node{.id = static_cast<int>(nodes_.size())};
    for_each_chunk(bytes, [&](Chunk id, ByteCursor content) {
      if (id == Chunk::kNodeId) node.id = content.read<std::uint16_t>();
      if (id == Chunk::kPivot) node.pivot = content.finite_vector();
      if (id == Chunk::kNodeHeader) {
        const auto object = objects_.find(content.text());
        if (kind == Chunk::kObjectNode && object != objects_.end()) node.object = object->second;
        content.take(4);
        node.parent_id = content.read<std::uint16_t>();
      }
      if (id < Chunk::kPositionTrack || id > Chunk::kScaleTrack) return;
      const std::vector<Key> keys = read_keys(content, id == Chunk::kRotationTrack);
      if (keys.empty()) return;
      moves_ |= kind == Chunk::kObjectNode && keys.size() > 1;
      const auto property =
          id == Chunk::kScaleTrack ? Track::Property::kScale : Track::Property::kTranslation;
      node.tracks.push_back(id == Chunk::kRotationTrack ? rotation_track(keys, content, key_count_)
                                                        : spline_track(keys, property));
    });
    if (node.object != nullptr) {
      has_instances_ |= !uses_.insert(node.object).second;
      shown_meshes_ += node.object->meshes.size();
      if (shown_meshes_ > kMaxTriangles) bytes.fail("too many instances");
    }
    nodes_.push_back(std::move(node));
  }

  std::map<std::string, const Object*> objects_;
  std::set<const Object*> uses_;
  std::vector<KeyedNode> nodes_;
  double start_ = 0;
  double end_ = 0;
  std::size_t key_count_ = 0;
  std::size_t shown_meshes_ = 0;
  bool moves_ = false;
  bool has_instances_ = false;
};

}  // namespace

void place_objects(ByteCursor keyframer, std::span<const Object> objects, Model& model) {
  const Keyframer nodes(keyframer, objects);
  if (nodes.matters()) nodes.add_to(model);
  for (const Object& object : objects) {
    if (nodes.matters() && nodes.places(object)) continue;
    std::vector<int>& loose = model.nodes[0].meshes;
    loose.insert(loose.end(), object.meshes.begin(), object.meshes.end());
  }
}

}  // namespace mode13::tds
