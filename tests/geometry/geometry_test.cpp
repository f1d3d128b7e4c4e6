#include <glm/geometric.hpp>
#include <map>

#include "core/math.hpp"
#include "core/random.hpp"
#include "geometry/normals.hpp"
#include "geometry/pose.hpp"
#include "geometry/position_range.hpp"
#include "geometry/quaternion.hpp"
#include "geometry/shapes.hpp"
#include "geometry/triangulate.hpp"
#include "geometry/triple_index.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"

namespace mode13 {
namespace {

/// Twice the area, along the normal.
glm::dvec3 area_of(std::span<const glm::vec3> at, const Triangle& triangle) {
  const glm::dvec3 origin = at[triangle[0]];
  return glm::cross(glm::dvec3(at[triangle[1]]) - origin, glm::dvec3(at[triangle[2]]) - origin);
}

double volume_of(const Mesh& mesh) {
  double sum = 0;
  for (const Triangle& triangle : mesh.triangles) {
    sum += glm::dot(area_of(mesh.positions, triangle), glm::dvec3(mesh.positions[triangle[0]]));
  }
  return sum / 6;
}

bool close_to(glm::dvec3 a, glm::dvec3 b, double within = 1e-6) {
  return glm::distance(a, b) < within;
}

/// The area that the triangles cover, counting any that is wound the wrong way as more.
double triangulated_area(const std::vector<glm::vec3>& outline, glm::dvec3 front) {
  std::vector<Triangle> triangles;
  triangulate(outline, triangles);
  REQUIRE(triangles.size() == outline.size() - 2);
  double sum = 0;
  for (const Triangle& triangle : triangles) {
    sum += std::abs(glm::dot(area_of(outline, triangle), front)) / 2;
  }
  return sum;
}

TEST_CASE("solid shapes are closed, wound outward and span -1 to 1", "[geometry]") {
  const auto [shape, volume] =
      GENERATE(std::pair{Shape::kCube, 8.0}, std::pair{Shape::kSphere, 4.189},
               std::pair{Shape::kCylinder, 6.283}, std::pair{Shape::kCone, 2.094},
               std::pair{Shape::kTorus, 1.244}, std::pair{Shape::kKnot, 0.78});
  const Mesh mesh = make_shape(shape);
  CHECK(std::abs(volume_of(mesh) / volume - 1) < 0.05);
  const auto [low, high] = range_of(mesh.positions);
  CHECK(close_to(low, -high));
  CHECK(std::abs(std::max({high.x, high.y, high.z}) - 1) < 1e-6);
  CHECK(mesh.uvs.size() == mesh.positions.size());
  CHECK(mesh.normals.empty() == (shape == Shape::kCube));

  TripleIndex places(0);
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
  int inward_normals = 0;
  for (const Triangle& triangle : mesh.triangles) {
    for (int k = 0; k < 3; ++k) {
      const auto a = places.number(TripleIndex::key_of(mesh.positions[triangle[k]]));
      const auto b = places.number(TripleIndex::key_of(mesh.positions[triangle[(k + 1) % 3]]));
      balance[std::minmax(a, b)] += a < b ? 1 : -1;
      if (mesh.normals.empty()) continue;
      const glm::dvec3 front = glm::normalize(area_of(mesh.positions, triangle));
      inward_normals += glm::dot(front, glm::dvec3(mesh.normals[triangle[k]])) < 0.9;
    }
  }
  CHECK(std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; }));
  CHECK(inward_normals == 0);
}

TEST_CASE("the plane and the cube's sides show a texture upright", "[geometry]") {
  for (const Mesh& mesh : {make_shape(Shape::kPlane), make_shape(Shape::kCube)}) {
    for (const Triangle& triangle : mesh.triangles) {
      const glm::vec3 front = glm::normalize(area_of(mesh.positions, triangle));
      if (front.y != 0) continue;
      for (const std::uint32_t vertex : triangle) {
        const glm::vec3 at = mesh.positions[vertex];
        const float right = glm::dot(at, glm::cross(glm::vec3(0, 1, 0), front));
        CHECK(mesh.uvs[vertex] == glm::vec2(1 + right, 1 - at.y) / 2.0F);
      }
    }
  }
}

TEST_CASE("normals are smooth within the crease angle, however faces are wound", "[geometry]") {
  Mesh mesh = make_shape(Shape::kCylinder, GENERATE(12, 100));
  const Mesh exact = mesh;
  mesh.normals.clear();
  Random random(1, "winding");
  const bool mixed = GENERATE(false, true);
  for (Triangle& triangle : mesh.triangles) {
    if (mixed && random.below(2) == 0) std::swap(triangle[1], triangle[2]);
  }
  complete_normals(mesh, kDefaultCreaseAngle);
  int wrong = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const glm::vec3 normal = mesh.normals[mesh.triangles[i][0]];
    wrong += std::abs(glm::dot(normal, exact.normals[exact.triangles[i][0]])) < 0.995;
    wrong += glm::dot(glm::dvec3(normal), area_of(mesh.positions, mesh.triangles[i])) <= 0;
  }
  CHECK(wrong == 0);
}

TEST_CASE("creases, smoothing groups and given normals are kept", "[geometry]") {
  Mesh roof{.positions = {{0, 1, 0}, {0, 1, 1}, {2, 0, 0}, {-2, 0, 0}},
            .triangles = {{0, 1, 2}, {1, 0, 3}, {0, 0, 1}}};
  const glm::dvec3 slope = glm::normalize(glm::dvec3(1, 2, 0));
  const auto ridge_normal = [&](double crease_angle) {
    complete_normals(roof, crease_angle);
    return roof.normals[roof.triangles[0][0]];
  };
  SECTION("smooth") { CHECK(close_to(ridge_normal(60), {0, 1, 0})); }
  SECTION("creased") {
    CHECK(close_to(ridge_normal(50), slope));
    CHECK(roof.positions.size() == 6);
  }
  SECTION("groups apart") {
    roof.smoothing_groups = {1, 2, 0};
    CHECK(close_to(ridge_normal(180), slope));
  }
  SECTION("groups that overlap") {
    roof.smoothing_groups = {3, 2, 0};
    CHECK(close_to(ridge_normal(180), {0, 1, 0}));
  }
  SECTION("one given, the rest zero") {
    roof.normals = {{0, 0, 5}, {}, {}, {}};
    CHECK(close_to(ridge_normal(60), {0, 0, 1}));
    CHECK(close_to(roof.normals[1], {0, 1, 0}));
  }
}

TEST_CASE("normals are the same on every machine, at the tip of a large fan too", "[geometry]") {
  Mesh cone{.positions = {{0, 1, 0}}};
  constexpr std::uint32_t kSides = 9000;
  for (std::uint32_t i = 0; i < kSides; ++i) {
    cone.positions.emplace_back(sin_turns(1.0 * i / kSides), 0, cos_turns(1.0 * i / kSides));
    cone.triangles.push_back({0, 1 + i, 1 + (i + 1) % kSides});
  }
  std::vector<glm::vec3> first;
  test::on_every_machine([&] {
    Mesh mesh = cone;
    complete_normals(mesh, 180);
    if (first.empty()) first = mesh.normals;
    CHECK((mesh.normals == first));
  });
  CHECK(close_to(first[0], {0, 1, 0}, 1e-3));
}

TEST_CASE("a concave face covers only its outline", "[geometry]") {
  std::vector<glm::vec3> ell{{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}};
  for (int start = 0; start < 12; ++start) {
    CHECK(triangulated_area(ell, {0, 0, 1}) == 3);
    std::rotate(ell.begin(), ell.begin() + 1, ell.end());
    if (start == 5) std::ranges::reverse(ell);
  }
  const std::vector<glm::vec3> frame{{0, 0, 0}, {0, 3, 0}, {0, 3, 3}, {0, 0, 3}, {0, 0, 0},
                                     {0, 1, 1}, {0, 1, 2}, {0, 2, 2}, {0, 2, 1}, {0, 1, 1}};
  CHECK(triangulated_area(frame, {1, 0, 0}) == 8);
  CHECK(triangulated_area(std::vector<glm::vec3>(7, glm::vec3(1)), {1, 0, 0}) == 0);
}

TEST_CASE("random skylines, with points in line and repeated, keep their area", "[geometry]") {
  Random random(2, "skyline");
  for (int round = 0; round < 200; ++round) {
    const int width = 1 + random.below(12);
    std::vector<glm::vec3> outline{{width, 0, 0}, {0, 0, 0}};
    double area = 0;
    for (int x = 0; x < width; ++x) {
      const int height = 1 + random.below(3);
      outline.insert(outline.end(), {{x, 0, height}, {x + 1, 0, height}});
      area += height;
    }
    const int start = random.below(static_cast<int>(outline.size()));
    std::rotate(outline.begin(), outline.begin() + start, outline.end());
    REQUIRE(triangulated_area(outline, {0, 1, 0}) == area);
  }
}

TEST_CASE("tracks hold their ends and interpolate as they say", "[geometry]") {
  Track track{.times = {1, 3}, .values = {glm::dvec4(0), glm::dvec4(8)}};
  CHECK(sample_track(track, 0).x == 0);
  CHECK(sample_track(track, 1.5).x == 2);
  CHECK(sample_track(track, 9).x == 8);
  track.interpolation = Track::Interpolation::kStep;
  CHECK(sample_track(track, 2.99).x == 0);
  CHECK(sample_track(track, 3).x == 8);

  // The cube of the time since the first key has slopes of 0 and 12 at the two.
  track.interpolation = Track::Interpolation::kCubic;
  track.values.clear();
  for (const double value : {99, 0, 0, 12, 8, 99}) track.values.emplace_back(value);
  CHECK(sample_track(track, 2.5).x == 1.5 * 1.5 * 1.5);

  const glm::dvec4 third = -rotation_about({0, 0, 2}, 1.0 / 3);  // The same rotation, negated.
  const Track turn{
      .property = Track::Property::kRotation, .times = {0, 4}, .values = {kNoRotation, third}};
  const glm::dmat4 matrix = compose_transform({0, 0, 0}, sample_track(turn, 1), {1, 1, 1});
  CHECK(close_to(matrix[0], {std::sqrt(0.75), 0.5, 0}, 1e-12));
}

TEST_CASE("a skin follows its joints, not the node that holds it", "[geometry]") {
  const glm::vec3 out{0, 0, 1};
  Model model{
      .meshes = {{.positions = {{2, 0, 0}, {2, 0, 0}},
                  .normals = {{1, 0, 0}, out},
                  .joints = {{1, 0, 0, 0}, {0, 1, 0, 0}},
                  .weights = {{1, 0, 0, 0}, {0.5, 0.5, 0, 0}}}},
      .nodes = {{},
                {.parent = 0, .translation = {1, 0, 0}},
                {.translation = {50, 0, 0}, .meshes = {0}, .skin = 0}},
      .skins = {{{0, 1}, {glm::dmat4(1), compose_transform({-1, 0, 0}, kNoRotation, {1, 1, 1})}}}};
  const Clip bend{
      .tracks = {{1, Track::Property::kRotation, {}, {0}, {rotation_about(out, 0.25)}}}};
  CHECK(close_to(posed_meshes(model, node_matrices(model))[0].positions[0], {2, 0, 0}));
  const Mesh bent = posed_meshes(model, node_matrices(model, &bend, 0))[0];
  CHECK(close_to(bent.positions[0], {1, 1, 0}));
  CHECK(close_to(bent.normals[0], {0, 1, 0}));
  CHECK(close_to(bent.positions[1], {1.5, 0.5, 0}));
}

TEST_CASE("a mirrored mesh keeps its outside", "[geometry]") {
  const Mesh mesh = transformed(make_shape(Shape::kSphere),
                                compose_transform({0, 0, 0}, kNoRotation, {-2, 1, 1}));
  CHECK(volume_of(mesh) > 8);
  const glm::vec3 at = mesh.positions[300];
  CHECK(close_to(mesh.normals[300], glm::normalize(glm::vec3(at.x / 4, at.y, at.z))));
}

}  // namespace
}  // namespace mode13
