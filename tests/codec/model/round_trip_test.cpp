#include "codec/model/3ds/chunks.hpp"
#include "codec/model/face_list.hpp"
#include "codec/model/model_folder.hpp"
#include "core/random.hpp"
#include "geometry/shapes.hpp"
#include "support/catch.hpp"

namespace mode13::test {
namespace {

const std::vector<std::string> kModelNames{"a b.obj", "a.3DS", "a.gltf", "a.glb", "a.ply", "a.stl"};

/// Writes the files that go beside the model, and returns the model's own bytes.
std::string encode_into(const ModelFolder& folder, const Model& model, const std::string& name) {
  const std::vector<EncodedFile> files = encode_model(model, folder / name);
  for (const EncodedFile& file : files) folder.write(file.path.filename(), file.bytes);
  return files.back().bytes;
}

Model cone_and_cube() {
  const auto texture = std::make_shared<const Image>(noise_image({4, 4}, 1));
  Model model = single_node_model({make_shape(Shape::kCone, 8), make_shape(Shape::kCube)},
                                  {{.texture = texture}, {.name = "a #b", .color = rgb(0x10a0f0)}});
  model.meshes[1].material = 1;
  model.nodes[0].translation = {1, 2, 3};
  return model;
}

TEST_CASE("an exported model reads back the same way up, with what its format holds", "[model]") {
  const std::string name = GENERATE(from_range(kModelNames));
  CAPTURE(name);
  ModelFolder folder;
  const Model model = cone_and_cube();
  const Model back = folder.load(name, encode_into(folder, model, name));
  CHECK(folder.warnings().empty());
  CHECK(same_points(corners_of(back), corners_of(model), 0));
  if (name == "a.stl") return;

  const std::vector<Mesh> meshes = posed_meshes(back, node_matrices(back));
  REQUIRE(meshes.size() == 2);
  CHECK(*back.materials[meshes[0].material].texture == *model.materials[0].texture);
  CHECK((meshes[1].colors.empty() ? back.materials[meshes[1].material].color
                                  : unpack(meshes[1].colors[0])) == rgb(0x10a0f0));
  CHECK(meshes[1].normals.empty() == (name != "a.ply"));
  for (std::size_t i = 0; i < meshes[0].triangles.size(); ++i) {
    const std::uint32_t before = model.meshes[0].triangles[i][1];
    const std::uint32_t after = meshes[0].triangles[i][1];
    CHECK(glm::distance(meshes[0].uvs[after], model.meshes[0].uvs[before]) < 1e-6);
    CHECK(glm::dot(meshes[0].normals[after], model.meshes[0].normals[before]) > 0.999);
  }
}

TEST_CASE("vertex colours are exported, as a material in 3DS", "[model]") {
  const std::string name = GENERATE("a.obj", "a.3ds", "a.glb", "a.ply");
  ModelFolder folder;
  const Color color = rgb(0x01fe80);
  const Model model = single_node_model({{.positions = kUnitTriangle,
                                          .colors = std::vector(3, pack(color)),
                                          .triangles = {{0, 1, 2}}}},
                                        {{}});
  const Model back = folder.load(name, encode_into(folder, model, name));
  const Mesh& mesh = back.meshes[0];
  CHECK((name == "a.3ds" ? back.materials[mesh.material].color : unpack(mesh.colors[2])) == color);
}

TEST_CASE("a mesh past the counts of 3DS is split", "[model]") {
  Mesh mesh;
  const std::uint32_t new_vertices = GENERATE(0, 3);
  for (std::uint32_t i = 0; i < 66000; ++i) mesh.positions.emplace_back(i, i % 2, 0);
  for (std::uint32_t i = 0; i < (new_vertices == 0 ? 66000 : 22000); ++i) {
    mesh.triangles.push_back({i * new_vertices, i * new_vertices + 1, i * new_vertices + 2});
  }
  ModelFolder folder;
  const Model model = single_node_model({mesh}, {{}});
  const Model back = folder.load("a.3ds", encode_model(model, "a.3ds").back().bytes);
  CHECK(back.meshes.size() == 2);
  CHECK((corners_of(back) == corners_of(model)));
}

TEST_CASE("a damaged model is refused or is safe to use, and a cut one is refused", "[model]") {
  const std::string name = GENERATE(from_range(kModelNames));
  ModelFolder folder;
  const std::string whole = encode_into(folder, cone_and_cube(), name);
  Random random(1, name);
  const auto somewhere = [&] { return random.below(static_cast<int>(whole.size()) - 1); };
  for (int round = 0; round < 60; ++round) {
    std::string damaged = whole;
    damaged[somewhere()] = static_cast<char>(random.below(256));
    error_of([&] {
      for (const Mesh& mesh : folder.load(name, damaged).meshes) {
        REQUIRE(std::ranges::all_of(mesh.triangles, [&](const Triangle& triangle) {
          return std::ranges::max(triangle) < mesh.positions.size();
        }));
      }
    });
    if (name.ends_with(".obj")) continue;  // Cut between lines, it is a smaller model.
    REQUIRE(contains(folder.error(name, whole.substr(0, somewhere())), name));
  }
}

std::string chunk_3ds(tds::Chunk id, const std::string& content) {
  return packed(id, static_cast<std::uint32_t>(content.size() + 6)) + content;
}

TEST_CASE("3DS keyframes turn an object about its pivot, under its parent", "[model]") {
  using enum tds::Chunk;
  using Word = std::uint16_t;
  const auto track = [](tds::Chunk id, int count, const std::string& keys) {
    return chunk_3ds(id, std::string(10, 0) + packed(count) + keys);
  };
  const auto node = [](const std::string& name, Word parent, const std::string& content) {
    return chunk_3ds(kObjectNode,
                     chunk_3ds(kNodeHeader, name + '\0' + packed(0, parent)) + content);
  };
  const std::string mesh =
      chunk_3ds(kVertices, packed(Word{3}, glm::mat3(7, 0, 0, 8, 0, 0, 7, 1, 0))) +
      chunk_3ds(kMeshMatrix, packed(glm::mat3(1), glm::vec3(5, 0, 0))) +
      chunk_3ds(kFaces, packed(std::array<Word, 5>{1, 0, 1, 2, 0}));
  const std::string rising = packed(0, Word{}, glm::vec3(0), 60, Word{}, glm::vec3(0, 0, 8));
  const std::string whole_turn =
      packed(0, Word{}, 0.0F, glm::vec3(0), 60, Word{}, -6.2831853F, glm::vec3(0, 0, 1));
  const std::string keyframer =
      node("$$$DUMMY", 0xffff, track(kPositionTrack, 2, rising)) +
      node("a", 0,
           chunk_3ds(kPivot, packed(glm::vec3(1, 0, 0))) + track(kRotationTrack, 2, whole_turn));
  const std::string editor = chunk_3ds(kObject, std::string("a\0", 2) + chunk_3ds(kMesh, mesh));
  ModelFolder folder;
  const Model model = folder.load(
      "a.3ds", chunk_3ds(kMain, chunk_3ds(kEditor, editor) + chunk_3ds(kKeyframer, keyframer)));
  REQUIRE(model.clips.size() == 1);
  CHECK(model.clips[0].duration == 2);
  CHECK(same_points(corners_of(model), {{1, 0, 0}, {2, 0, 0}, {1, 0, -1}}));
  CHECK(same_points(corners_of(model, model.clips.data(), 0.5),
                    {{0, 2, -1}, {0, 2, -2}, {-1, 2, -1}}));
  // With no smoothing group, it stays hard even under smooth shading.
  CHECK(model.meshes[0].smoothing_groups == std::vector<std::uint32_t>{0});
}

TEST_CASE("other people's models load whole", "[model]") {
  const auto folder = corpus("models");
  if (!folder) return;
  using Case = std::tuple<const char*, std::size_t, bool, std::size_t>;
  const auto [name, triangles, textured, clips] = GENERATE(
      Case{"3ds/CameraRollAnim.3ds", 12, false, 0}, Case{"3ds/RotatingCube.3DS", 12, false, 1},
      Case{"3ds/cube_with_diffuse_texture.3DS", 12, true, 0}, Case{"3ds/fels.3ds", 768, false, 0},
      Case{"gltf/BoxAnimated/BoxAnimated.glb", 254, false, 1},
      Case{"gltf/BoxTextured/BoxTextured-embedded.gltf", 12, true, 0},
      Case{"gltf/BoxTextured/BoxTextured.glb", 12, true, 0},
      Case{"gltf/Fox/Fox.gltf", 576, true, 3},
      Case{"gltf/OrientationTest/OrientationTest.glb", 524, false, 0},
      Case{"gltf/RiggedFigure/RiggedFigure.glb", 256, false, 1},
      Case{"obj/concave_polygon.obj", 64, false, 0}, Case{"obj/cornell_box.obj", 36, false, 0},
      Case{"obj/fuze/fuze.obj", 1000, true, 0}, Case{"obj/negative_indices.obj", 12, false, 0},
      Case{"obj/regr01.obj", 2710, false, 0}, Case{"obj/spot/spot_control_mesh.obj", 372, false, 0},
      Case{"ply/reference.ply", 1610, false, 0}, Case{"stl/Spider_ascii.stl", 1368, false, 0},
      Case{"stl/angle_block.STL", 704, false, 0});
  CAPTURE(name);
  ModelFolder log;
  const Model model = read_model(*folder / name, log.inputs, log.diagnostics);
  CHECK(log.warnings().empty());
  CHECK(corners_of(model).size() == 3 * triangles);
  CHECK((model.materials[model.meshes[0].material].texture != nullptr) == textured);
  CHECK(model.clips.size() == clips);
}

TEST_CASE("3DS keyframes agree with the vertices that 3ds Max stored", "[model]") {
  const auto file = corpus("models/3ds/RotatingCube.3DS");
  if (!file) return;
  ModelFolder log;
  const Model model = read_model(*file, log.inputs, log.diagnostics);
  Model stored = single_node_model(model.meshes, model.materials);
  stored.nodes[0].matrix = tds::kZUpToYUp;
  constexpr double kSavedAt = 180 / 30.0;
  CHECK(same_points(corners_of(model, model.clips.data(), kSavedAt), corners_of(stored), 0.01F));
}

}  // namespace
}  // namespace mode13::test
