#include <fmt/format.h>

#include "codec/model/channels.hpp"
#include "codec/model/face_list.hpp"
#include "codec/model/formats.hpp"
#include "codec/model/ply/ply_tables.hpp"
#include "codec/model/texture_loader.hpp"
#include "geometry/vertices.hpp"

namespace mode13 {
namespace {

using Row = PlyTables::Row;

/// The properties that make up a vector. It is there if all but an alpha are.
struct Columns {
  std::vector<int> indices;

  Columns(const PlyElement& element,
          std::initializer_list<std::initializer_list<std::string_view>> components) {
    for (const auto& names : components) {
      const std::optional<int> index = element.find(names);
      if (!index) break;
      indices.push_back(*index);
    }
    if (indices.size() < std::min<std::size_t>(components.size(), 3)) indices.clear();
  }

  explicit operator bool() const { return !indices.empty(); }

  glm::vec4 of(const Row& row) const {
    glm::vec4 vector{0};
    for (int i = 0; i < std::ssize(indices); ++i)
      vector[i] = static_cast<float>(row[indices[i]][0]);
    return vector;
  }
};

/// Gathers an element's colours, whose range is known only when all have been seen.
class ColorColumns {
 public:
  explicit ColorColumns(const PlyElement& element)
      : columns_(element, {{"red", "r", "diffuse_red"},
                           {"green", "g", "diffuse_green"},
                           {"blue", "b", "diffuse_blue"},
                           {"alpha", "a", "diffuse_alpha"}}),
        type_(columns_ ? element.properties[columns_.indices[0]].type : PlyType::kUint8) {}

  void add(const Row& row) {
    if (!columns_) return;
    values_.push_back(columns_.of(row));
    for (int i = 0; i < 4; ++i) highest_[i] = std::max(highest_[i], values_.back()[i]);
  }

  std::vector<Pixel> pixels() const {
    const double full = full_level(std::max({highest_.r, highest_.g, highest_.b}));
    const double full_alpha = full_level(highest_.a);
    std::vector<Pixel> pixels;
    for (const glm::vec4& value : values_) {
      // Scanners leave alpha at 0 throughout.
      const double alpha = highest_.a == 0 ? 1 : value.a / full_alpha;
      pixels.push_back(pack(to_color({glm::dvec3(value) / full, alpha})));
    }
    return pixels;
  }

 private:
  double full_level(float highest) const {
    if (type_ >= PlyType::kFloat && highest < 2) return 1;
    return type_ == PlyType::kUint16 && highest > 255 ? 65535 : 255;
  }

  Columns columns_;
  PlyType type_;
  std::vector<glm::vec4> values_;
  glm::vec4 highest_{0};
};

bool varies(std::span<const Pixel> colors) {
  return std::ranges::adjacent_find(colors, std::not_equal_to()) != colors.end();
}

class PlyReader {
 public:
  explicit PlyReader(ModelFile& file) : file_(file), tables_(file), faces_(file.place()) {}

  Model read() {
    const auto& elements = tables_.elements();
    const auto vertices = std::ranges::find(elements, "vertex", &PlyElement::name);
    if (vertices == elements.end()) file_.fail("has no vertex element");
    vertex_count_ = vertices->count;
    for (const PlyElement& element : elements) {
      if (&element == &*vertices) {
        read_vertices(element);
      } else if (element.name == "face" || element.name == "tristrips") {
        read_faces(element);
      } else {
        for (std::size_t i = 0; i < element.count; ++i) tables_.read_row(element);
      }
    }
    tables_.expect_end();
    add_own_corners();
    std::vector<Material> materials = make_materials();
    return single_node_model(faces_.finish(std::move(mesh_)), std::move(materials));
  }

 private:
  /// A corner with a colour or texture coordinates of its own. It is numbered after the vertices.
  struct OwnCorner {
    std::uint32_t vertex;
    std::uint32_t face;
    std::optional<glm::vec2> uv;
  };

  void read_vertices(const PlyElement& element) {
    const Columns position(element, {{"x"}, {"y"}, {"z"}});
    const Columns normal(element, {{"nx", "normal_x"}, {"ny", "normal_y"}, {"nz", "normal_z"}});
    const Columns uv(element,
                     {{"s", "u", "texture_u", "texture_s"}, {"t", "v", "texture_v", "texture_t"}});
    if (!position) file_.fail("its vertices have no x, y and z");
    ColorColumns colors(element);
    for (std::size_t i = 0; i < element.count; ++i) {
      const Row& row = tables_.read_row(element);
      mesh_.positions.emplace_back(position.of(row));
      if (normal) mesh_.normals.emplace_back(normal.of(row));
      if (uv) mesh_.uvs.push_back(flip_v(uv.of(row)));
      colors.add(row);
    }
    mesh_.colors = colors.pixels();
  }

  void read_faces(const PlyElement& element) {
    if (element.count == 0) return;
    const auto indices = element.find({"vertex_indices", "vertex_index"}, true);
    if (!indices) file_.fail("its faces have no vertex_indices");
    const auto uvs = element.find({"texcoord"}, true);
    const auto texture = element.find({"texnumber"});
    const bool colored = element.find({"red", "r", "diffuse_red"}).has_value();
    ColorColumns colors(element);
    std::vector<std::uint32_t> corners;
    for (std::uint32_t face = 0; face < element.count; ++face) {
      const Row& row = tables_.read_row(element);
      if (element.name == "tristrips") {
        add_strips(row[*indices]);
        continue;
      }
      const bool mapped = uvs && row[*uvs].size() == 2 * row[*indices].size();
      corners.clear();
      for (const double index : row[*indices]) {
        OwnCorner own{checked(index), face};
        const std::size_t k = 2 * corners.size();
        if (mapped) own.uv = flip_v({row[*uvs][k], row[*uvs][k + 1]});
        corners.push_back(mapped || colored ? vertex_count_ + own_corners_.size() : own.vertex);
        if (mapped || colored) own_corners_.push_back(own);
      }
      check_model_limit(place_, own_corners_.size(), kMaxVertices, "vertices");
      colors.add(row);
      faces_.add(corners, material_of(texture ? row[*texture][0] : 0));
    }
    if (colored) face_colors_ = colors.pixels();
  }

  /// Each index makes a triangle with the two before it, and -1 begins a new strip.
  void add_strips(std::span<const double> indices) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < indices.size(); ++i) {
      length = indices[i] == -1 ? 0 : length + 1;
      if (length < 3) continue;
      Triangle triangle{checked(indices[i - 2]), checked(indices[i - 1]), checked(indices[i])};
      if (length % 2 == 0) std::swap(triangle[0], triangle[1]);
      faces_.add(triangle);
    }
  }

  std::uint32_t checked(double index) const {
    if (index < 0 || index >= vertex_count_ || index != std::floor(index)) {
      tables_.fail(fmt::format("vertex index {} is out of range: there are {}, numbered from 0",
                               index, vertex_count_));
    }
    return static_cast<std::uint32_t>(index);
  }

  /// There is a material for each texture, and a last one with none.
  int material_of(double texture) const {
    const auto count = static_cast<int>(tables_.texture_files().size());
    return texture >= 0 && texture < count ? static_cast<int>(texture) : count;
  }

  void add_own_corners() {
    // Where a file has both kinds of colour, one is usually an editor's uniform default.
    const bool by_face = !face_colors_.empty() && !varies(mesh_.colors) &&
                         (mesh_.colors.empty() || varies(face_colors_));
    if (by_face) mesh_.colors.resize(vertex_count_, pack(kWhite));
    for (const OwnCorner& corner : own_corners_) {
      copy_vertex(mesh_, corner.vertex);
      if (by_face && corner.face < face_colors_.size())
        mesh_.colors.back() = face_colors_[corner.face];
      if (!corner.uv) continue;
      mesh_.uvs.resize(mesh_.positions.size());
      mesh_.uvs.back() = *corner.uv;
    }
  }

  std::vector<Material> make_materials() {
    const bool clear = std::ranges::any_of(mesh_.colors, [](Pixel c) { return c < kAlphaMask; });
    const std::vector<std::string>& files = tables_.texture_files();
    std::vector<Material> materials(files.size() + 1,
                                    {.alpha = clear ? AlphaMode::kBlend : AlphaMode::kCutout});
    TextureLoader textures(file_);
    for (std::size_t i = 0; i < files.size() && !mesh_.uvs.empty(); ++i) {
      textures.assign(i, textures.add_file(place_, files[i]));
    }
    textures.load(materials);
    return materials;
  }

  ModelFile& file_;
  Place place_ = file_.place();
  PlyTables tables_;
  FaceList faces_;
  Mesh mesh_;
  std::size_t vertex_count_ = 0;
  std::vector<OwnCorner> own_corners_;
  std::vector<Pixel> face_colors_;
};

}  // namespace

Model read_ply(ModelFile& file) { return PlyReader(file).read(); }

}  // namespace mode13
