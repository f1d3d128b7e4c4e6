#include <fmt/format.h>

#include <map>

#include "codec/model/3ds/chunks.hpp"
#include "codec/model/3ds/keyframer.hpp"
#include "codec/model/channels.hpp"
#include "codec/model/face_list.hpp"
#include "codec/model/formats.hpp"
#include "codec/model/text_cursor.hpp"
#include "codec/model/texture_loader.hpp"
#include "geometry/normals.hpp"

namespace mode13 {
namespace tds {
namespace {

struct Map {
  std::string file;
  double amount = 1;
  Wrap wrap = Wrap::kRepeat;
  glm::vec2 scale{1};
  glm::vec2 offset{0};
};

/// A colour may be given twice; the first is the one shown on a screen.
glm::dvec3 read_color(ByteCursor bytes) {
  std::optional<glm::dvec3> color;
  for_each_chunk(bytes, [&](Chunk id, ByteCursor content) {
    if (color) return;
    if (id == Chunk::kFloatColor || id == Chunk::kLinearFloatColor) color = content.finite_vector();
    if (id == Chunk::kByteColor || id == Chunk::kLinearByteColor) {
      const ByteSpan levels = content.take(3);
      color = glm::dvec3(levels[0], levels[1], levels[2]) / 255.0;
    }
  });
  return color.value_or(glm::dvec3(1));
}

double read_share(ByteCursor bytes, double share = 0) {
  for_each_chunk(bytes, [&](Chunk id, ByteCursor content) {
    if (id == Chunk::kIntegerPercent) share = content.read<std::int16_t>() / 100.0;
    if (id != Chunk::kFloatPercent) return;
    share = content.finite_float();
    if (share > 1) share /= 100;  // Exporters differ.
  });
  return std::clamp(share, 0.0, 1.0);
}

Map read_map(ByteCursor bytes) {
  Map map{.amount = read_share(bytes, 1)};
  for_each_chunk(bytes, [&](Chunk id, ByteCursor content) {
    if (id == Chunk::kMapFile) map.file = content.text();
    if (id == Chunk::kMapScaleU) map.scale.x = content.finite_float();
    if (id == Chunk::kMapScaleV) map.scale.y = content.finite_float();
    if (id == Chunk::kMapOffsetU) map.offset.x = content.finite_float();
    if (id == Chunk::kMapOffsetV) map.offset.y = content.finite_float();
    if (id != Chunk::kMapTiling) return;
    const auto flags = content.read<std::uint16_t>();
    if ((flags & kNoTiling) != 0) map.wrap = Wrap::kClamp;
    if ((flags & kMirrorTiling) != 0) map.wrap = Wrap::kMirror;
  });
  for (int i = 0; i < 2; ++i) {
    if (map.scale[i] == 0) map.scale[i] = 1;
  }
  return map;
}

class Reader {
 public:
  explicit Reader(ModelFile& file) : file_(file), textures_(file) {}

  Model read() {
    ByteCursor bytes(file_);
    if (bytes.read<Chunk>() != Chunk::kMain) file_.fail("is not a 3DS file");
    const std::uint32_t length = std::max(bytes.read<std::uint32_t>(), kChunkHeaderBytes);
    ByteCursor editor = bytes.take_part(0);
    ByteCursor keyframer = editor;
    for_each_chunk(bytes.take_part(length - kChunkHeaderBytes), [&](Chunk id, ByteCursor content) {
      if (id == Chunk::kEditor) editor = content;
      if (id == Chunk::kKeyframer) keyframer = content;
    });
    // Materials first, as they may follow the objects that name them.
    for_each_chunk(editor, [&](Chunk id, ByteCursor content) {
      if (id == Chunk::kMaterial) read_material(content);
    });
    for_each_chunk(editor, [&](Chunk id, ByteCursor content) {
      if (id == Chunk::kObject) read_object(content);
    });
    place_objects(keyframer, objects_, model_);
    textures_.load(model_.materials);
    return std::move(model_);
  }

 private:
  void read_material(ByteCursor bytes) {
    Material material;
    glm::dvec4 color{1};
    glm::dvec3 highlight{1};
    double level = 0;
    double glossiness = 0;
    Map texture;
    Map mask;
    for_each_chunk(bytes, [&](Chunk id, ByteCursor content) {
      if (id == Chunk::kMaterialName) material.name = content.text();
      if (id == Chunk::kDiffuse) color = {read_color(content), color.a};
      if (id == Chunk::kSpecular) highlight = read_color(content);
      if (id == Chunk::kGlossiness) glossiness = read_share(content);
      if (id == Chunk::kSpecularLevel) level = read_share(content);
      if (id == Chunk::kTransparency) color.a = 1 - read_share(content);
      if (id == Chunk::kTextureMap) texture = read_map(content);
      if (id == Chunk::kOpacityMap) mask = read_map(content);
    });
    const auto add = [&](const Map& map) {
      return map.file.empty() ? std::nullopt : textures_.add_file(file_.place(), map.file);
    };
    const TextureLoader::Id picture = add(texture);
    textures_.assign(model_.materials.size(), picture, add(mask));
    // A texture covers the colour, by its amount.
    if (picture) color = {glm::dvec3(color) * (1 - texture.amount) + texture.amount, color.a};
    material.color = to_color(color);
    if (material.color.a < 255) material.alpha = AlphaMode::kBlend;
    material.sampling.wrap_u = material.sampling.wrap_v = texture.wrap;
    const double brightness = std::clamp((highlight.r + highlight.g + highlight.b) / 3, 0.0, 1.0);
    if (glossiness > 0) material.specular = static_cast<float>(level * brightness);
    material.shininess = static_cast<float>(portable_exp2(kGlossinessOctaves * glossiness));
    material_of_.try_emplace(material.name, model_.materials.size());
    model_.materials.push_back(material);
    maps_.push_back(texture);
  }

  void read_object(ByteCursor bytes) {
    Object object{.name = bytes.text()};
    for_each_chunk(bytes, [&](Chunk id, ByteCursor content) {
      if (id == Chunk::kMesh) read_mesh(content, object);
    });
    objects_.push_back(std::move(object));
  }

  void read_mesh(ByteCursor bytes, Object& object) {
    Mesh mesh;
    std::optional<ByteCursor> faces;
    for_each_chunk(bytes, [&](Chunk id, ByteCursor content) {
      if (id == Chunk::kFaces) faces = content;
      for (int i = 0; id == Chunk::kMeshMatrix && i < 4; ++i) {
        object.matrix[i] = {content.finite_vector(), i == 3};
      }
      if (id != Chunk::kVertices && id != Chunk::kTextureCoordinates) return;
      for (int left = content.read<std::uint16_t>(); left > 0; --left) {
        if (id == Chunk::kVertices) {
          mesh.positions.push_back(content.finite_vector());
        } else {
          mesh.uvs.push_back(flip_v({content.finite_float(), content.finite_float()}));
        }
      }
    });
    if (!faces) return;
    if (!mesh.uvs.empty()) mesh.uvs.resize(mesh.positions.size());
    const std::vector<int> materials = read_faces(*faces, object.name, mesh);
    if (materials.empty()) return;
    check_model_limit(file_.place(), triangle_count_ += materials.size(), kMaxTriangles,
                      "triangles");
    // Groups are how the format gives normals, and they reach across materials.
    if (std::ranges::max(mesh.smoothing_groups) != 0) complete_normals(mesh, 180);
    for (Mesh& part : split_by_material(std::move(mesh), materials)) {
      const Map& map = maps_[part.material];
      if (map.scale != glm::vec2(1) || map.offset != glm::vec2(0)) {
        for (glm::vec2& uv : part.uvs)
          uv = flip_v((flip_v(uv) - map.offset - 0.5F) * map.scale + 0.5F);
      }
      object.meshes.push_back(static_cast<int>(model_.meshes.size()));
      model_.meshes.push_back(std::move(part));
    }
  }

  /// Returns each triangle's material.
  std::vector<int> read_faces(ByteCursor bytes, const std::string& object, Mesh& mesh) {
    const auto read_index = [&](ByteCursor& from, std::size_t count, const char* what) {
      const auto index = from.read<std::uint16_t>();
      if (index < count) return index;
      from.fail(fmt::format("{} index {} is out of range: \"{}\" has {}, numbered from 0", what,
                            index, excerpt(object), count));
    };
    mesh.triangles.resize(bytes.read<std::uint16_t>());
    for (Triangle& triangle : mesh.triangles) {
      for (auto& vertex : triangle) vertex = read_index(bytes, mesh.positions.size(), "vertex");
      bytes.take(2);  // Which edges an editor shows.
    }
    mesh.smoothing_groups.resize(mesh.triangles.size());
    std::vector<int> materials(mesh.triangles.size());
    for_each_chunk(bytes, [&](Chunk id, ByteCursor content) {
      if (id == Chunk::kSmoothingGroups) {
        for (auto& groups : mesh.smoothing_groups) groups = content.read<std::uint32_t>();
      } else if (id == Chunk::kFaceMaterial) {
        const int material = material_named(content.text());
        for (int left = content.read<std::uint16_t>(); left > 0; --left) {
          materials[read_index(content, materials.size(), "face")] = material;
        }
      }
    });
    return materials;
  }

  int material_named(const std::string& name) {
    auto found = material_of_.find(name);
    if (found != material_of_.end()) return found->second;
    file_.warn(file_.place(), fmt::format("the material \"{}\" is not defined", excerpt(name)));
    return 0;
  }

  ModelFile& file_;
  TextureLoader textures_;
  Model model_{.materials = {Material{}}, .nodes = {ModelNode{.matrix = kZUpToYUp}}};
  std::vector<Map> maps_{Map{}};  ///< Of each material.
  std::map<std::string, int> material_of_;
  std::vector<Object> objects_;
  std::size_t triangle_count_ = 0;
};

}  // namespace
}  // namespace tds

Model read_3ds(ModelFile& file) { return tds::Reader(file).read(); }

}  // namespace mode13
