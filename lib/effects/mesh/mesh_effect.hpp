#pragma once

#include "effects/mesh/camera.hpp"
#include "effects/mesh/world.hpp"
#include "params/fog_params.hpp"

namespace mode13 {

enum class LightSpace { kWorld, kCamera };
enum class MeshVisibility { kZbuffer, kPainter };

struct LightParams {
  static constexpr std::string_view kName = "mesh_light";
  std::optional<Animated<Vec3>> direction, position;
  Animated<Color> color = kWhite;
  Animated<double> intensity = 0.8;
  LightSpace space = LightSpace::kWorld;

  void describe(Fields& fields);
};

struct OutlineParams {
  static constexpr std::string_view kName = "mesh_outline";
  Animated<Color> color = kBlack;
  Animated<double> width = 1;
  Animated<double> step = 0.05;

  void describe(Fields& fields);
};

/// The keys of a mesh scene, apart from its objects.
struct MeshSetting {
  MeshCamera camera;
  std::vector<LightParams> lights{{.direction = Vec3{1, 1, 2}, .space = LightSpace::kCamera}};
  Animated<double> ambient = 0.2;
  std::optional<FogParams> fog;
  MeshVisibility visibility = MeshVisibility::kZbuffer;
  std::optional<OutlineParams> outline;

  void describe(Fields& fields);
};

class MeshEffect final : public Effect {
 public:
  MeshEffect(std::vector<MeshObjectParams> objects, MeshSetting setting, const Stage& stage);

  std::unique_ptr<Drawing> prepare(const Moment& moment) const override;
  Timing timing() const override;

  const MeshWorld& world() const { return world_; }

 private:
  double border() const;

  MeshWorld world_;
  MeshSetting setting_;
  Stage stage_;
};

}  // namespace mode13
