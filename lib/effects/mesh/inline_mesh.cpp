#include "effects/mesh/inline_mesh.hpp"

#include <fmt/format.h>

#include "geometry/vertices.hpp"
#include "params/param.hpp"

namespace mode13 {
namespace {

struct InlineLists {
  std::vector<Vec3> vertices, normals;
  std::vector<std::array<int, 3>> triangles;
  std::vector<Vec2> uvs;
  std::vector<std::array<Vec2, 3>> triangle_uvs;
  std::vector<Color> vertex_colors, triangle_colors;

  void describe(Fields& fields) {
    fields.add("vertices", vertices, "Points, as [x, y, z].", {.min_items = 1});
    const double last =
        vertices.empty() ? Rule::kLargest : static_cast<double>(vertices.size() - 1);
    fields.add("triangles", triangles,
               "Three indices of `vertices` each, from 0, wound either way.",
               {.min = 0, .max = last});
    fields.check(fields.has("vertices") || !fields.has("triangles"), "triangles",
                 R"(goes only with "vertices")");
    const auto add = [&](std::string_view key, auto& list, std::string_view owner,
                         std::size_t count, std::string_view doc) {
      fields.add(key, list, doc);
      if (!fields.has(key)) return;
      fields.check(fields.has(owner), key, fmt::format("goes only with \"{}\"", owner));
      fields.check(list.size() == count, key,
                   fmt::format("has {} entries, but needs one for each of the {} {}", list.size(),
                               count, owner));
    };
    add("normals", normals, "vertices", vertices.size(), "One for each vertex.");
    add("uvs", uvs, "vertices", vertices.size(), "Texture coordinates, a pair for each vertex.");
    add("vertex_colors", vertex_colors, "vertices", vertices.size(), "One for each vertex.");
    add("triangle_uvs", triangle_uvs, "triangles", triangles.size(),
        "Texture coordinates, three pairs for each triangle.");
    add("triangle_colors", triangle_colors, "triangles", triangles.size(),
        "One for each triangle.");
    fields.at_most_one({"uvs", "triangle_uvs"});
    fields.at_most_one({"vertex_colors", "triangle_colors"});
  }

  Mesh by_vertex() const {
    Mesh mesh;
    for (const Vec3& v : vertices) mesh.positions.emplace_back(v[0], v[1], v[2]);
    for (const Vec3& n : normals) mesh.normals.emplace_back(n[0], n[1], n[2]);
    for (const Vec2& uv : uvs) mesh.uvs.emplace_back(uv[0], uv[1]);
    for (const Color color : vertex_colors) mesh.colors.push_back(pack(color));
    for (const auto& corners : triangles)
      std::ranges::copy(corners, mesh.triangles.emplace_back().begin());
    return mesh;
  }

  /// Values given for triangles need a vertex for each corner.
  Mesh by_corner() const {
    std::vector<std::uint32_t> corners;
    for (const auto& triangle : triangles)
      corners.insert(corners.end(), triangle.begin(), triangle.end());
    Mesh mesh = select_vertices(by_vertex(), corners);
    for (std::uint32_t i = 0; i < corners.size(); i += 3)
      mesh.triangles.push_back({i, i + 1, i + 2});
    for (const auto& pairs : triangle_uvs) {
      for (const Vec2& uv : pairs) mesh.uvs.emplace_back(uv[0], uv[1]);
    }
    for (const Color color : triangle_colors) mesh.colors.insert(mesh.colors.end(), 3, pack(color));
    return mesh;
  }
};

}  // namespace

std::optional<Mesh> describe_inline_mesh(Fields& fields) {
  InlineLists lists;
  lists.describe(fields);
  if (!fields.sound() || lists.vertices.empty()) return {};
  const bool by_corner = !lists.triangle_uvs.empty() || !lists.triangle_colors.empty();
  return by_corner ? lists.by_corner() : lists.by_vertex();
}

}  // namespace mode13
