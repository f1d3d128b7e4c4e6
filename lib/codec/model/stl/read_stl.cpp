#include <fmt/format.h>

#include <algorithm>

#include "codec/model/byte_cursor.hpp"
#include "codec/model/channels.hpp"
#include "codec/model/face_list.hpp"
#include "codec/model/formats.hpp"
#include "codec/model/stl/layout.hpp"
#include "codec/model/text_cursor.hpp"
#include "core/text.hpp"
#include "geometry/triple_index.hpp"
#include "geometry/vertices.hpp"

// A facet's own normal is passed over: it is often zero or wrong, and its corners say the same.
namespace mode13 {
namespace {

std::vector<glm::vec3> positions_of(const TripleIndex& places) {
  std::vector<glm::vec3> positions;
  positions.reserve(places.keys().size());
  for (const auto& [x, y, z] : places.keys()) {
    positions.emplace_back(std::bit_cast<float>(x), std::bit_cast<float>(y),
                           std::bit_cast<float>(z));
  }
  return positions;
}

/// Two conventions put 15 bits of colour in a facet's spare word. Materialise's has the colour of
/// the whole in the header; VisCAM's reverses the channels and the flag.
std::optional<Color> facet_color(std::uint16_t bits, std::optional<Color> header_color) {
  const bool flag = bits >> 15 != 0;
  if (flag == header_color.has_value()) return header_color;
  const auto channel = [&](int shift) { return (bits >> shift & 31) / 31.0; };
  return to_color({channel(flag ? 10 : 0), channel(5), channel(flag ? 0 : 10), 1});
}

std::optional<Color> color_in_header(ByteSpan header) {
  constexpr std::string_view kTag = "COLOR=";
  const auto tag = std::search(header.begin(), header.end(), kTag.begin(), kTag.end());
  if (header.end() - tag < std::ssize(kTag) + 3) return std::nullopt;
  const auto levels = tag + std::ssize(kTag);
  return Color{levels[0], levels[1], levels[2]};
}

void paint_facets(Mesh& mesh, std::span<const Pixel> colors) {
  std::vector<std::uint32_t> corners;
  for (const Triangle& triangle : mesh.triangles) {
    corners.insert(corners.end(), triangle.begin(), triangle.end());
  }
  mesh = select_vertices(mesh, corners);
  for (std::uint32_t i = 0; i < colors.size(); ++i) {
    mesh.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
    mesh.colors.insert(mesh.colors.end(), 3, colors[i]);
  }
}

Model read_binary_stl(const ModelFile& file) {
  ByteCursor bytes(file);
  const std::optional<Color> header_color = color_in_header(bytes.take(kStlHeaderBytes));
  const std::size_t promised = bytes.read<std::uint32_t>();
  const std::size_t present = bytes.left() / kStlFacetBytes;
  if (present < promised) {
    file.fail(
        fmt::format("is cut short, or is not STL: it has {} of the {} triangles that it counts",
                    present, promised));
  }
  const std::size_t count = promised == 0 ? present : promised;  // Streaming writers leave 0.
  check_model_limit(file.place(), count, kMaxTriangles, "triangles");

  Mesh mesh{.triangles = std::vector<Triangle>(count)};
  TripleIndex places(count / 2 + 8);
  std::vector<Pixel> colors;
  for (Triangle& triangle : mesh.triangles) {
    bytes.take(sizeof(glm::vec3));
    for (auto& vertex : triangle)
      vertex = places.number(TripleIndex::key_of(bytes.finite_vector()));
    colors.push_back(pack(facet_color(bytes.read<std::uint16_t>(), header_color).value_or(kWhite)));
  }
  mesh.positions = positions_of(places);
  Material material;
  if (std::ranges::adjacent_find(colors, std::not_equal_to()) != colors.end()) {
    paint_facets(mesh, colors);
  } else if (count > 0 && unpack(colors[0]) != kBlack) {  // Black throughout is an unset field.
    material.color = unpack(colors[0]);
  }
  std::vector<Mesh> meshes;
  meshes.push_back(std::move(mesh));
  return single_node_model(std::move(meshes), {material});
}

Model read_text_stl(const ModelFile& file) {
  TextCursor text(as_text(file.bytes(), file.path()), file.path().string());
  TripleIndex places(0);
  FaceList faces(file.place());
  std::vector<std::uint32_t> loop;
  bool in_solid = false;
  while (text.next_line()) {
    // Words that mean nothing here are passed over, so a facet may be on one line or on seven.
    for (std::string_view word = text.word(); !word.empty(); word = text.word()) {
      const std::string keyword = to_lower(word);
      if (keyword == "vertex") {
        const glm::vec3 position{text.number(), text.number(), text.number()};
        loop.push_back(places.number(TripleIndex::key_of(position)));
      } else if (keyword == "endloop") {
        if (loop.size() < 3) text.fail("a facet needs three vertices");
        faces.add(loop);
        loop.clear();
      } else if (keyword == "endfacet" && !loop.empty()) {
        text.fail("expected endloop");
      } else if (keyword.starts_with("solid") || keyword.starts_with("endsolid") ||
                 (keyword == "end" && to_lower(text.peek_word()) == "solid")) {
        in_solid = keyword.starts_with("solid");
        break;  // The rest is a name.
      }
    }
  }
  if (in_solid || !loop.empty()) text.fail("the file is cut short: there is no endsolid");
  return single_node_model(faces.finish({.positions = positions_of(places)}), {Material{}});
}

/// Many binary files begin with "solid" too, but the high byte of their count is no letter.
bool is_text_stl(ByteSpan bytes) {
  const ByteSpan head = bytes.first(std::min(bytes.size(), kStlHeaderBytes + 4));
  if (head.size() == kStlHeaderBytes + 4 && head.back() < '\t' && head[0] < 0xfe) return false;
  const std::string start = to_lower(std::string(head.begin(), head.end()));
  return start.find("solid") != std::string::npos || start.starts_with("\xff\xfe") ||
         start.starts_with("\xfe\xff");
}

}  // namespace

Model read_stl(ModelFile& file) {
  return is_text_stl(file.bytes()) ? read_text_stl(file) : read_binary_stl(file);
}

}  // namespace mode13
