#include "codec/model/byte_cursor.hpp"
#include "codec/model/channels.hpp"
#include "codec/model/formats.hpp"
#include "codec/model/gltf/base64.hpp"
#include "codec/model/gltf/constants.hpp"
#include "geometry/normals.hpp"
#include "geometry/position_range.hpp"
#include "params/json.hpp"

namespace mode13 {
namespace gltf {
namespace {

using Object = Json::Object;

template <class Vector>
Json::Array to_array(Vector vector) {
  Json::Array items;
  for (int i = 0; i < vector.length(); ++i) items.emplace_back(static_cast<double>(vector[i]));
  return items;
}

Json::Array only(Json item) {
  Json::Array items;
  items.push_back(std::move(item));
  return items;
}

int wrap_code(Wrap wrap) {
  return wrap == Wrap::kClamp ? kClampToEdge : (wrap == Wrap::kMirror ? kMirroredRepeat : kRepeat);
}

Json sampler_json(Sampling sampling) {
  const int close = sampling.filter == Filter::kNearest ? kNearest : kLinear;
  return Object{
      {"magFilter", close},
      {"minFilter", sampling.filter == Filter::kMipmap ? int{kLinearMipmapLinear} : close},
      {"wrapS", wrap_code(sampling.wrap_u)},
      {"wrapT", wrap_code(sampling.wrap_v)}};
}

void pad_to_words(std::string& bytes, char filler) {
  bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

/// Puts everything, pictures too, in one buffer, so that either form is a single file.
class Writer {
 public:
  explicit Writer(const ModelOutput& output) {
    root_["asset"] = Object{{"version", "2.0"}, {"generator", "mode13"}};
    for (const Material& material : output.materials()) add_material(material);
    Json::Array nodes;
    for (const Mesh& mesh : output.meshes()) {
      const std::size_t index = add("meshes", Object{{"primitives", only(primitive_json(mesh))}});
      nodes.emplace_back(add("nodes", Object{{"mesh", index}}));
    }
    root_["scene"] = add("scenes", Object{{"nodes", std::move(nodes)}});
  }

  std::string as_text() {
    add("buffers", Object{{"byteLength", buffer_.size()},
                          {"uri", "data:application/octet-stream;base64," + to_base64(buffer_)}});
    return to_text(root_, 1) + '\n';
  }

  std::string as_binary() {
    add("buffers", Object{{"byteLength", buffer_.size()}});
    std::string json = to_text(root_);
    pad_to_words(json, ' ');
    const auto json_size = static_cast<std::uint32_t>(json.size());
    const auto buffer_size = static_cast<std::uint32_t>(buffer_.size());
    std::string bytes;
    append_binary(bytes,
                  std::array{kGlbMagic, 2U, 28 + json_size + buffer_size, json_size, kJsonChunk});
    bytes += json;
    append_binary(bytes, std::array{buffer_size, kBinaryChunk});
    return bytes + buffer_;
  }

 private:
  /// Appends to a top-level array, which must be absent rather than empty, and gives the index.
  std::size_t add(const char* list, Json item) {
    Json& items = root_[list];
    if (items.array() == nullptr) items = Json::Array{};
    items.array()->push_back(std::move(item));
    return items.array()->size() - 1;
  }

  std::size_t add_view(std::string_view bytes, std::optional<int> target = {}) {
    Json view = Object{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
    if (target) view["target"] = *target;
    pad_to_words(buffer_ += bytes, '\0');
    return add("bufferViews", std::move(view));
  }

  template <class T>
  Json accessor_json(const std::vector<T>& values, const char* type) {
    constexpr bool kIndices = std::is_same_v<T, Triangle>;
    const std::string_view bytes(reinterpret_cast<const char*>(values.data()),
                                 values.size() * sizeof(T));
    return Object{{"bufferView", add_view(bytes, kIndices ? kIndexBuffer : kVertexBuffer)},
                  {"componentType", int{kIndices ? kUint32 : kFloat}},
                  {"count", values.size() * (kIndices ? 3 : 1)},
                  {"type", type}};
  }

  Json primitive_json(Mesh mesh) {
    if (!mesh.normals.empty()) complete_normals(mesh, kDefaultCreaseAngle);  // None may be zero.
    Json positions = accessor_json(mesh.positions, "VEC3");
    const auto [low, high] = range_of(mesh.positions);
    positions["min"] = to_array(low);
    positions["max"] = to_array(high);
    Json attributes = Object{{"POSITION", add("accessors", std::move(positions))}};
    const auto add_attribute = [&](const char* name, const auto& values, const char* type) {
      if (!values.empty()) attributes[name] = add("accessors", accessor_json(values, type));
    };
    std::vector<glm::vec4> colors;
    for (const Pixel color : mesh.colors) colors.emplace_back(to_linear(unpack(color)));
    add_attribute("NORMAL", mesh.normals, "VEC3");
    add_attribute("TEXCOORD_0", mesh.uvs, "VEC2");
    add_attribute("COLOR_0", colors, "VEC4");

    Json primitive = Object{{"attributes", std::move(attributes)}, {"material", mesh.material}};
    if (mesh.triangles.empty()) {
      primitive["mode"] = int{kPoints};
    } else {
      primitive["indices"] = add("accessors", accessor_json(mesh.triangles, "SCALAR"));
    }
    return primitive;
  }

  std::size_t add_texture(const Material& material) {
    const auto [image, is_new] = images_.try_emplace(material.texture.get());
    if (is_new) {
      const std::size_t view = add_view(png_bytes(*material.texture));
      image->second = add("images", Object{{"bufferView", view}, {"mimeType", "image/png"}});
    }
    const std::size_t sampler = add("samplers", sampler_json(material.sampling));
    return add("textures", Object{{"source", image->second}, {"sampler", sampler}});
  }

  void add_material(const Material& material) {
    Json surface =
        Object{{"baseColorFactor", to_array(to_linear(material.color))},
               {"metallicFactor", 0},
               {"roughnessFactor", std::clamp(1 - material.specular / kSmoothSpecular, 0.2, 1.0)}};
    if (material.texture) surface["baseColorTexture"]["index"] = add_texture(material);
    Json json = Object{{"name", material.name},
                       {"pbrMetallicRoughness", std::move(surface)},
                       {"doubleSided", !material.cull_back}};
    if (material.alpha == AlphaMode::kBlend) json["alphaMode"] = "BLEND";
    if (material.alpha == AlphaMode::kCutout && material.texture) {
      json["alphaMode"] = "MASK";
      json["alphaCutoff"] = static_cast<double>(material.cutoff);
    }
    if (material.unlit) {
      json["extensions"]["KHR_materials_unlit"] = Object{};
      root_["extensionsUsed"] = only("KHR_materials_unlit");
    }
    add("materials", std::move(json));
  }

  Json root_;
  std::string buffer_;
  std::map<const Image*, std::size_t> images_;
};

}  // namespace
}  // namespace gltf

std::string write_gltf(ModelOutput& output) { return gltf::Writer(output).as_text(); }
std::string write_glb(ModelOutput& output) { return gltf::Writer(output).as_binary(); }

}  // namespace mode13
