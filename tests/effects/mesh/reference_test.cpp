#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "core/random.hpp"
#include "effects/mesh/scenes.hpp"
#include "support/plain_sampler.hpp"

// Random triangles, drawn by the rasteriser and by a plain ray tracer in doubles.
namespace mode13::mesh_test {
namespace {

using glm::dvec3;

constexpr Size kSoupSize{45, 34};
constexpr std::string_view kSoupTexture = R"("pattern": "plasma", "size": [20, 12])";

struct Soup {
  /// The columns of each matrix are a triangle's corners.
  struct Face {
    glm::dmat3 at, normals, uvs, colors;
  };
  std::vector<Face> faces;
  std::string shading = "phong";
  bool orthographic = false;
  bool affine = false;
  bool blend = false;

  /// The eye is at the origin. With `near` above 0, some triangles pass behind it.
  Soup(int seed, double near) {
    Random random(seed, "soup");
    const auto between = [&](double low, double high) {
      return low + (high - low) * random.below(1025) / 1024;
    };
    for (int i = 0; i < 7; ++i) {
      Face& face = faces.emplace_back();
      for (int k = 0; k < 3; ++k) {
        face.at[k] = {between(-3, 3), between(-2, 2), between(-7, near)};
        face.uvs[k] = {between(-1, 1), between(-1, 1), 0};
        for (int c = 0; c < 3; ++c) face.colors[k][c] = std::round(between(100, 255));
      }
      for (int k = 0; k < 3; ++k) {
        const dvec3 lean{between(-0.5, 0.5), between(-0.5, 0.5), between(-0.5, 0.5)};
        face.normals[k] = glm::normalize(front_of(face) + lean);
      }
    }
  }

  static dvec3 front_of(const Face& face) {
    return glm::normalize(glm::cross(face.at[1] - face.at[0], face.at[2] - face.at[0]));
  }

  std::string list(glm::dmat3 Face::*member, bool pairs = false) const {
    std::string text;
    for (const Face& face : faces) {
      for (int k = 0; k < 3; ++k) {
        const dvec3 v = (face.*member)[k];
        text += fmt::format("{}[{}, {}", text.empty() ? "" : ",", v.x, v.y);
        text += pairs ? "]" : fmt::format(", {}]", v.z);
      }
    }
    return text;
  }

  Image drawn() const {
    const std::string object = fmt::format(
        R"({{"vertices": [{}], "normals": [{}], "uvs": [{}], "vertex_colors": [{}], "shading": "{}",
        "triangles": [[0,1,2], [3,4,5], [6,7,8], [9,10,11], [12,13,14], [15,16,17], [18,19,20]],
        "texture": {{{}, "filter": "bilinear"}}, "specular": 0.4, "shininess": 9.5,
        "mapping": "{}", "alpha": "blend", "color": [255, 204, 255, {}]}})",
        list(&Face::at), list(&Face::normals), list(&Face::uvs, true), list(&Face::colors), shading,
        kSoupTexture, affine ? "affine" : "perspective", blend ? 102 : 255);
    const std::string keys = fmt::format(
        R"("camera": {{"position": [0, 0, 0], "target": [0, 0, -1] {}}}, "ambient": 0.3,
        "lights": [{{"direction": [1, 2, 2]}},
                   {{"position": [-2, 0, -1], "color": "#ff0033", "intensity": 0.5}}],
        "fog": {{"color": "#0000ff", "near": 2, "far": 12}},)",
        orthographic ? R"(, "projection": "orthographic", "view_height": 4)" : "");
    return still(kSoupSize, object, keys, R"("pixel_aspect": 1.25,)");
  }

  /// The columns are the diffuse light and the shine.
  glm::dmat3 light(dvec3 point, dvec3 normal) const {
    const dvec3 eye = orthographic ? dvec3(0, 0, 1) : glm::normalize(-point);
    glm::dmat3 sum(dvec3(0.3), dvec3(0), dvec3(0));
    for (const auto& [way, color] : {std::pair(dvec3(1, 2, 2), dvec3(0.8)),
                                     std::pair(dvec3(-2, 0, -1) - point, dvec3(0.5, 0, 0.1))}) {
      const dvec3 toward = glm::normalize(way);
      double facing = glm::dot(normal, toward);
      if (facing <= 0) continue;
      double shine = std::pow(std::max(glm::dot(normal, glm::normalize(toward + eye)), 0.0), 9.5);
      if (shading == "toon") facing = std::floor(facing * 3) / 2;
      if (shading == "toon") shine = std::round(shine);
      sum[0] += color * facing;
      sum[1] += color * (0.4 * shine);
    }
    return sum;
  }

  dvec3 shade(const Face& face, dvec3 shares, dvec3 ray, const Image& texture) const {
    const dvec3 point = face.at * shares;
    const double side = glm::dot(front_of(face), ray) < 0 ? 1 : -1;
    glm::dmat3 lit = light(point, glm::normalize(face.normals * shares) * side);
    if (shading == "none") lit = {dvec3(1), dvec3(0), dvec3(0)};
    if (shading == "flat") lit = light(face.at * dvec3(1.0 / 3), front_of(face) * side);
    if (shading == "gouraud") {
      lit = glm::dmat3(0);
      for (int k = 0; k < 3; ++k) lit += light(face.at[k], face.normals[k] * side) * shares[k];
    }
    const dvec3 on_screen = shares * glm::transpose(face.at)[2] / point.z;
    const dvec3 uv = face.uvs * (affine ? on_screen : shares);
    const Color texel = unpack(test::plain_sample(texture, {Filter::kBilinear}, uv.x, uv.y));
    const dvec3 base =
        dvec3(texel.r, texel.g, texel.b) * (face.colors * shares) / 255.0 * dvec3(1, 0.8, 1);
    return glm::mix(glm::min(base * lit[0] + lit[1] * 255.0, 255.0), dvec3(0, 0, 255),
                    glm::clamp((-point.z - 2) / 10, 0.0, 1.0));
  }

  Pixel trace(int x, int y, const Image& texture) const {
    const dvec3 across =
        dvec3((x + 0.5 - kSoupSize.width / 2.0) * 1.25, kSoupSize.height / 2.0 - y - 0.5, 0) /
        double{kSoupSize.height};
    const dvec3 from = orthographic ? across * 4.0 : dvec3(0);
    const dvec3 ray = (orthographic ? dvec3(0) : across) - dvec3(0, 0, 1);
    std::vector<std::pair<double, dvec3>> hits;
    for (const Face& face : faces) {
      const dvec3 hit =
          glm::inverse(glm::dmat3(face.at[1] - face.at[0], face.at[2] - face.at[0], -ray)) *
          (from - face.at[0]);
      if (std::min({hit.x, hit.y, 1 - hit.x - hit.y, hit.z}) < 0) continue;
      hits.emplace_back(blend ? -(face.at * dvec3(1)).z : hit.z,
                        shade(face, {1 - hit.x - hit.y, hit.x, hit.y}, ray, texture));
    }
    std::ranges::sort(hits, {}, [](const auto& hit) { return hit.first; });
    dvec3 sum(0);
    double alpha = 0;
    for (const auto& [distance, color] : hits) {
      const double share = (1 - alpha) * (blend ? 0.4 : 1);
      sum += color * share;
      alpha += share;
    }
    const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
    if (hits.empty()) return 0;
    return pack({byte(sum.x / alpha), byte(sum.y / alpha), byte(sum.z / alpha), byte(alpha * 255)});
  }

  void check() const {
    const Image texture = Scene::parse(fmt::format(R"({{"size": [20, 12],
        "effect": {{"type": "image", "texture": {{{}}}}}}})",
                                                   kSoupTexture))
                              .frame(0);
    const Image image = drawn();
    CHECK(ink(image) > 60);
    CHECK(test::share_within(image, 2, [&](int x, int y) { return trace(x, y, texture); }) > 0.99);
  }
};

TEST_CASE("every shading follows the lighting formula", "[mesh]") {
  int seed = 0;
  for (const char* shading : {"none", "flat", "gouraud", "phong", "toon"}) {
    INFO(shading);
    Soup soup(++seed, -3);
    soup.shading = shading;
    soup.check();
    soup.orthographic = true;
    soup.check();
  }
}

TEST_CASE("triangles that pass behind the eye are clipped, and keep their values", "[mesh]") {
  int seed = 10;
  for (const char* shading : {"flat", "gouraud", "phong"}) {
    INFO(shading);
    Soup soup(++seed, 3);
    soup.shading = shading;
    soup.check();
  }
}

TEST_CASE("affine texture coordinates are linear on the screen", "[mesh]") {
  Soup soup(20, -1);
  soup.affine = true;
  soup.faces[0].at[0] = {1.5, 0.25, -0.015625};  // Far outside the frame, so it is clipped.
  for (int k = 0; k < 3; ++k) soup.faces[0].normals[k] = Soup::front_of(soup.faces[0]);
  soup.check();
}

TEST_CASE("blended faces are drawn from far to near", "[mesh]") {
  Soup soup(30, -3);
  soup.blend = true;
  soup.check();
}

}  // namespace
}  // namespace mode13::mesh_test
