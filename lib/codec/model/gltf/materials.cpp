#include "codec/model/gltf/materials.hpp"

#include <numbers>

#include "codec/model/channels.hpp"
#include "codec/model/gltf/constants.hpp"

namespace mode13::gltf {
namespace {

Wrap to_wrap(const Entry& code) {
  const std::size_t value = code.whole_or(kRepeat);
  if (value == kClampToEdge) return Wrap::kClamp;
  return value == kMirroredRepeat ? Wrap::kMirror : Wrap::kRepeat;
}

Sampling to_sampling(const Entry& sampler) {
  const std::size_t shrinking = sampler["minFilter"].whole_or(kLinearMipmapLinear);
  Filter filter = shrinking > kLinear ? Filter::kMipmap : Filter::kBilinear;
  if (sampler["magFilter"].whole_or(kLinear) == kNearest) filter = Filter::kNearest;
  return {filter, to_wrap(sampler["wrapS"]), to_wrap(sampler["wrapT"])};
}

AlphaMode to_alpha_mode(const Entry& mode) {
  const std::string_view name = mode.text_or("OPAQUE");
  if (name == "MASK") return AlphaMode::kCutout;
  if (name == "BLEND") return AlphaMode::kBlend;
  if (name != "OPAQUE") mode.fail("expected OPAQUE, MASK or BLEND");
  return AlphaMode::kOpaque;
}

void set_highlight(Material& material, double roughness) {
  roughness = std::clamp(roughness, 0.0, 1.0);
  if (roughness == 1) return;
  material.specular = static_cast<float>(kSmoothSpecular * (1 - roughness));
  // The exponent whose highlight is as wide as that of the specification's microfacet model.
  const double width = std::max(roughness * roughness, 0.0625);
  material.shininess = static_cast<float>(std::max(2 / (width * width) - 2, 8.0));
}

glm::dmat3x2 to_uv_transform(const Entry& transform) {
  const glm::dvec2 scale = transform["scale"].vector_or(2, glm::dvec4(1));
  const double turns = transform["rotation"].number_or(0) / (2 * std::numbers::pi);
  const double sine = sin_turns(turns);
  const double cosine = cos_turns(turns);
  return {glm::dvec2(cosine, -sine) * scale.x, glm::dvec2(sine, cosine) * scale.y,
          glm::dvec2(transform["offset"].vector_or(2, glm::dvec4(0)))};
}

}  // namespace

const Materials::Binding& Materials::bind(const Entry& index) {
  const auto [known, is_new] = bindings_.try_emplace(index.whole_or(SIZE_MAX));
  if (is_new) known->second = read(index ? document_.follow(index, "materials") : index);
  return known->second;
}

Materials::Binding Materials::read(const Entry& entry) {
  Material material{.name = std::string(entry["name"].text_or("")),
                    .alpha = to_alpha_mode(entry["alphaMode"]),
                    .cutoff = static_cast<float>(entry["alphaCutoff"].number_or(0.5)),
                    .cull_back = !entry["doubleSided"].flag(),
                    .unlit = static_cast<bool>(entry["extensions"]["KHR_materials_unlit"])};
  const Entry metallic = entry["pbrMetallicRoughness"];
  const Entry glossy = entry["extensions"]["KHR_materials_pbrSpecularGlossiness"];
  const bool by_gloss = glossy && !metallic["baseColorTexture"];
  Entry texture = by_gloss ? glossy["diffuseTexture"] : metallic["baseColorTexture"];
  glm::dvec4 color = (by_gloss ? glossy["diffuseFactor"] : metallic["baseColorFactor"])
                         .vector_or(4, glm::dvec4(1));
  set_highlight(material, by_gloss ? 1 - glossy["glossinessFactor"].number_or(1)
                                   : metallic["roughnessFactor"].number_or(1));

  // A black surface that glows is how scans and baked lighting are often saved.
  const glm::dvec4 glow = entry["emissiveFactor"].vector_or(3, {0, 0, 0, color.a});
  if (glm::dvec3(color) == glm::dvec3(0) && glm::dvec3(glow) != glm::dvec3(0)) {
    color = glow;
    texture = entry["emissiveTexture"];
    material.unlit = true;
  }
  material.color = from_linear(color);

  Binding binding{static_cast<int>(materials_.size())};
  if (texture) read_texture(texture, material, binding);
  materials_.push_back(std::move(material));
  return binding;
}

void Materials::read_texture(const Entry& reference, Material& material, Binding& binding) {
  const Entry transform = reference["extensions"]["KHR_texture_transform"];
  binding.uv_set = transform["texCoord"].whole_or(reference["texCoord"].whole_or(0));
  binding.uv_transform = to_uv_transform(transform);
  const Entry texture = document_.follow(reference["index"], "textures");
  const Entry sampler = texture["sampler"];
  material.sampling = to_sampling(sampler ? document_.follow(sampler, "samplers") : sampler);
  if (const Entry source = texture["source"]) {
    textures_.assign(binding.material, picture(source));
  } else {
    document_.file().warn(texture.place(), "has no PNG or JPEG picture; export it with one");
  }
}

TextureLoader::Id Materials::picture(const Entry& index) {
  const auto [known, is_new] = pictures_.try_emplace(index.whole());
  if (!is_new) return known->second;
  const Entry image = document_.follow(index, "images");
  const Entry view = image["bufferView"];
  const auto bytes = view ? document_.view_bytes(view) : document_.embedded_bytes(image["uri"]);
  return known->second = bytes
                             ? textures_.add_bytes(image.place(), *bytes)
                             : textures_.add_file(image.place(), document_.file_name(image["uri"]));
}

std::vector<Material> Materials::finish() {
  textures_.load(materials_);
  return std::move(materials_);
}

}  // namespace mode13::gltf
