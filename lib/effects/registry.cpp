#include "effects/registry.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "effects/image/image.hpp"
#include "effects/layers/layers.hpp"
#include "effects/mesh/mesh.hpp"
#include "effects/morph/morph.hpp"
#include "effects/raycaster/raycaster.hpp"
#include "effects/sequence/sequence.hpp"
#include "effects/tunnel/tunnel.hpp"

namespace mode13 {
namespace {

struct EffectKind {
  std::string_view name;
  std::unique_ptr<EffectParams> (*make_params)();

  void describe(Fields& fields, EffectParams& params) const {
    fields.tag("type", name);
    params.describe(fields);
  }
};

constexpr std::array kEffectKinds{
    EffectKind{"image", make_image_params},          //
    EffectKind{"tunnel", make_tunnel_params},        //
    EffectKind{"raycaster", make_raycaster_params},  //
    EffectKind{"morph", make_morph_params},          //
    EffectKind{"mesh", make_mesh_params},            //
    EffectKind{"layers", make_layers_params},        //
    EffectKind{"sequence", make_sequence_params},
};

const EffectKind* read_kind(const Node& node) {
  std::array<std::string_view, kEffectKinds.size()> kinds;
  std::ranges::transform(kEffectKinds, kinds.begin(), &EffectKind::name);
  for (const Json::Member& member : *node.json().object()) {
    if (member.key != "type") continue;
    const std::optional<std::size_t> index = read_choice(node.member(member), kinds);
    return index ? &kEffectKinds[*index] : nullptr;
  }
  node.error("\"type\" is required: " + list_with_or(kinds));
  return nullptr;
}

}  // namespace

std::unique_ptr<Effect> EffectRecipe::build(const Stage& stage) const {
  std::unique_ptr<Effect> effect;
  if (params && stage.diagnostics->attempt(place, [&] { effect = params->build(stage); })) {
    return effect;
  }
  return nullptr;
}

void Param<EffectRecipe>::read(const Node& node, EffectRecipe& recipe, const Rule& /*rule*/) {
  Reading& reading = node.reading();
  if (!accepts(node.json())) return node.expected(R"(an object such as {"type": "tunnel"})");
  if (reading.effect_depth >= kMaxEffectDepth) {
    return node.error(fmt::format("effects nest too deeply; the limit is {}", kMaxEffectDepth));
  }
  if (++reading.effects > kMaxEffects) {
    return reading.diagnostics.error({reading.file.string()},
                                     fmt::format("too many effects; the limit is {}", kMaxEffects));
  }
  const EffectKind* kind = read_kind(node);
  if (kind == nullptr) return;

  std::shared_ptr<EffectParams> params = kind->make_params();
  const int moving_before = reading.moving_values;
  recipe.place = node.place();
  ++reading.effect_depth;
  const bool sound = reading.diagnostics.attempt(recipe.place, [&] {
    Fields::read(node, [&](Fields& fields) { kind->describe(fields, *params); });
  });
  --reading.effect_depth;
  recipe.moves = reading.moving_values != moving_before;
  if (sound) recipe.params = std::move(params);
}

Json Param<EffectRecipe>::schema(Schema& schema, const Rule& /*rule*/) {
  return schema.ref("effect", [&] {
    Json::Array kinds;
    for (const EffectKind& kind : kEffectKinds) {
      kinds.push_back(schema.ref(kind.name, [&] {
        return Fields::schema(schema,
                              [&](Fields& fields) { kind.describe(fields, *kind.make_params()); });
      }));
    }
    return any_of(std::move(kinds));
  });
}

}  // namespace mode13
