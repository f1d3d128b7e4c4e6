#include "codec/model/gltf/base64.hpp"
#include "codec/model/model_folder.hpp"
#include "params/override.hpp"
#include "support/catch.hpp"

namespace mode13::test {
namespace {

/// A glTF file of one triangle, to add to and to spoil.
class GltfFile : public ModelFolder {
 public:
  GltfFile() {
    set(kPrimitive + "attributes.POSITION", floats("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0}));
  }

  static inline const std::string kPrimitive = "meshes.0.primitives.0.";

  void set(const std::string& key, const std::string& value) { set_path(json_, key, value); }

  /// Returns the new accessor's index.
  std::string accessor(const char* type, int count, int component_type, const std::string& bytes) {
    const std::size_t index = json_["accessors"].array()->size();
    json_["bufferViews"].array()->push_back(
        Json::Object{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}});
    json_["accessors"].array()->push_back(Json::Object{{"bufferView", index},
                                                       {"type", type},
                                                       {"count", count},
                                                       {"componentType", component_type}});
    buffer_ += bytes;
    return std::to_string(index);
  }
  std::string floats(const char* type, int count, std::initializer_list<float> values) {
    std::string bytes;
    for (const float value : values) bytes += packed(value);
    return accessor(type, count, 5126, bytes);
  }

  Model read() {
    write("the data.bin", buffer_);
    return load("a.gltf", "\xef\xbb\xbf" + to_text(json_, 1));
  }
  std::string fault() {
    return error_of([&] { read(); });
  }

 private:
  std::string buffer_;
  Json json_ = parse_json(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
      "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{}]}], "accessors": [], "bufferViews": [],
      "buffers": [{"uri": "the%20data.bin", "byteLength": 36}]})",
                          "a.gltf");
};

TEST_CASE("base64 both ways", "[model]") {
  CHECK(to_base64("light work") == "bGlnaHQgd29yaw==");
  CHECK(to_base64("\xff\xfe") == "//4=");
  CHECK(from_base64("//4=") == Bytes{0xff, 0xfe});
  CHECK(!from_base64("a*"));
}

TEST_CASE("glTF nodes nest in any order, and only the scene's are shown", "[model]") {
  GltfFile file;
  file.set("nodes", R"([{"mesh": 0, "rotation": [0, 0, 1, 0], "scale": [2, 1, 1]}, {"mesh": 0},
      {"children": [0], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]}])");
  file.set("scenes.0.nodes", "[2]");
  CHECK(same_points(corners_of(file.read()), {{0, 0, 5}, {-2, 0, 5}, {0, -1, 5}}));
}

TEST_CASE("glTF strips, sparse and quantised accessors, and morph weights", "[model]") {
  GltfFile file;
  SECTION("strip") {
    file.set(GltfFile::kPrimitive + "indices", file.accessor("SCALAR", 4, 5121, {0, 1, 2, 0}));
    file.set(GltfFile::kPrimitive + "mode", "5");
    CHECK(file.read().meshes[0].triangles == std::vector<Triangle>{{0, 1, 2}, {1, 0, 2}});
  }
  SECTION("sparse") {
    file.set("accessors.0.sparse", R"({"count": 1, "indices": {"componentType": 5121}})");
    file.set("accessors.0.sparse.indices.bufferView", file.accessor("SCALAR", 1, 5121, {1}));
    file.set("accessors.0.sparse.values.bufferView", file.floats("VEC3", 1, {7, 8, 9}));
    CHECK(same_points(corners_of(file.read()), {{0, 0, 0}, {7, 8, 9}, {0, 1, 0}}));
  }
  SECTION("quantised and interleaved") {
    file.set(GltfFile::kPrimitive + "attributes.POSITION",
             file.accessor("VEC3", 3, 5120, {0, 0, 0, 9, 127, 0, 0, 9, 0, 127, 0}));
    file.set("accessors.1.normalized", "true");
    file.set("bufferViews.1.byteStride", "4");
    CHECK(same_points(corners_of(file.read()), kUnitTriangle));
  }
  SECTION("morphed") {
    file.set(GltfFile::kPrimitive + "targets", R"([{"POSITION": 0}])");
    file.set("meshes.0.weights", "[0.5]");
    CHECK(corners_of(file.read())[1].x == 1.5F);
  }
}

TEST_CASE("glTF materials", "[model]") {
  GltfFile file;
  const Image picture = noise_image({3, 2}, 1);
  file.set(GltfFile::kPrimitive + "material", "0");
  file.set(GltfFile::kPrimitive + "attributes.TEXCOORD_1",
           file.floats("VEC2", 3, {1, 0.25, 0, 0, 0, 0}));
  file.set(GltfFile::kPrimitive + "attributes.COLOR_0",
           file.floats("VEC3", 3, {0.5, 0, 1, 0, 0, 0, 0, 0, 0}));
  file.set("materials", R"([{"alphaMode": "MASK", "alphaCutoff": 0.25, "pbrMetallicRoughness": {
      "baseColorFactor": [0.216, 0, 1, 0.5], "baseColorTexture": {"index": 0, "texCoord": 1,
      "extensions": {"KHR_texture_transform": {"offset": [1, 0], "scale": [2, 2]}}}}}])");
  file.set("textures", R"([{"source": 0, "sampler": 0}])");
  file.set("samplers", R"([{"magFilter": 9728, "wrapS": 33648, "wrapT": 33071}])");
  file.set("images",
           R"([{"uri": "data:image/png;base64,)" + to_base64(png_bytes(picture)) + "\"}]");
  const Model model = file.read();
  const Material& material = model.materials[0];
  CHECK(material.color == Color{128, 0, 255, 128});
  CHECK(*material.texture == picture);
  CHECK(material.sampling == Sampling{Filter::kNearest, Wrap::kMirror, Wrap::kClamp});
  CHECK((material.alpha == AlphaMode::kCutout && material.cutoff == 0.25F && material.cull_back));
  CHECK(model.meshes[0].uvs[0] == glm::vec2(3, 0.5));
  CHECK(model.meshes[0].colors[0] == pack(Color{188, 0, 255}));

  file.set("images.0.uri", "gone.png");
  CHECK(!file.read().materials[0].texture);
  CHECK(contains(file.warnings(), "images.0: the texture \"gone.png\" is missing"));
}

TEST_CASE("glTF clips keep their seconds and interpolation, and drive skins", "[model]") {
  GltfFile file;
  file.set("nodes", R"([{"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {}])");
  file.set("skins", R"([{"joints": [1]}])");
  file.set(GltfFile::kPrimitive + "attributes.JOINTS_0",
           file.accessor("VEC4", 3, 5121, std::string(12, 0)));
  file.set(GltfFile::kPrimitive + "attributes.WEIGHTS_0",
           file.accessor("VEC4", 3, 5121, std::string(12, 3)));
  file.set("animations", R"([{"name": "rise", "samplers": [{}],
      "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}])");
  file.set("animations.0.samplers.0.input", file.floats("SCALAR", 2, {0, 2}));
  file.set("animations.0.samplers.0.output",
           file.floats("VEC3", 6, {0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0}));
  const auto [mode, height] = GENERATE(std::pair{"LINEAR", 1.0F}, std::pair{"STEP", 0.0F},
                                       std::pair{"CUBICSPLINE", 4.625F});
  file.set("animations.0.samplers.0.interpolation", mode);
  const Model model = file.read();
  CHECK(model.clips[0].name == "rise");
  CHECK(model.clips[0].duration == 2);
  CHECK(corners_of(model, model.clips.data(), 0.5)[0] == glm::vec3(0, height, 0));
  file.set("skins.0.joints", "[]");
  CHECK(contains(file.fault(), "nodes.0.skin: the mesh uses joint 0"));
}

TEST_CASE("a broken glTF is an error that names the key", "[model]") {
  using Case = std::array<const char*, 3>;
  const auto [key, value, message] = GENERATE(
      Case{"nodes.0.mesh", "1", "nodes.0.mesh: index 1 is out of range"},
      Case{"nodes.0.children", "[0]", "its own ancestor"},
      Case{"nodes.0.scale", "[1, 1]", "nodes.0.scale: expected 3 numbers"},
      Case{"nodes",
           R"([{"scale": [1e30, 1, 1], "children": [1]}, {"scale": [1e30, 1, 1], "mesh": 0}])",
           "too large"},
      Case{"accessors.0.count", "6", "accessors.0: ends at byte 72"},
      Case{"accessors.0", R"({"count": 2e9, "type": "VEC3", "componentType": 5126})",
           "the limit is"},
      Case{"accessors.0.type", "VEC2", "POSITION: its accessor has 2 components"},
      Case{"bufferViews.0.byteOffset", "4", "bufferViews.0: ends at byte 40"},
      Case{"buffers.0.byteLength", "99", "the data.bin is cut short"},
      Case{"buffers.0.uri", "gone.bin", "\"gone.bin\" is missing"},
      Case{"extensionsRequired", R"(["KHR_draco_mesh_compression"])", "without it"},
      Case{"asset.version", "\"1.0\"", "only glTF 2"},
      Case{"meshes.0.primitives", "[]", "nothing to draw"});
  GltfFile file;
  file.set(key, value);
  CHECK(contains(file.fault(), message));
}

TEST_CASE("glTF data is checked as it is read", "[model]") {
  GltfFile file;
  file.set(GltfFile::kPrimitive + "attributes.NORMAL",
           file.floats("VEC3", 3, {0, 0, 0, 0, NAN, 0, 0, 0, 0}));
  CHECK(contains(file.fault(), "accessors.1: element 1 is not finite"));
  file.set(GltfFile::kPrimitive + "indices", file.accessor("SCALAR", 3, 5121, {0, 1, 3}));
  CHECK(contains(file.fault(), "indices: vertex index 3 is out of range"));
}

}  // namespace
}  // namespace mode13::test
