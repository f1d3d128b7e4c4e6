#include <fmt/format.h>

#include <algorithm>

#include "codec/model/channels.hpp"
#include "codec/model/face_list.hpp"
#include "codec/model/formats.hpp"
#include "codec/model/obj/material_library.hpp"
#include "geometry/triple_index.hpp"

namespace mode13 {
namespace {

constexpr std::uint32_t kAbsent = ~0U;

/// The three lists that a corner indexes, in the order of `position/uv/normal`.
constexpr std::string_view kListKeywords[] = {"v", "vt", "vn"};
constexpr const char* kListNames[] = {"vertex", "texture coordinate", "normal"};
using Corner = TripleIndex::Key;
using ListSizes = std::array<std::int64_t, 3>;

/// Numbers the distinct corners. Most are their position's first, and need no hashing.
class CornerVertices {
 public:
  std::uint32_t vertex_of(const Corner& corner) {
    if (corner[0] >= first_at_.size()) first_at_.resize(corner[0] + 1, kAbsent);
    std::uint32_t& first = first_at_[corner[0]];
    if (first == kAbsent) first = add(corner);
    if (corners_[first][1] == corner[1] && corners_[first][2] == corner[2]) return first;
    const std::uint32_t other = others_.number(corner);
    if (other == vertex_of_other_.size()) vertex_of_other_.push_back(add(corner));
    return vertex_of_other_[other];
  }

  const std::vector<Corner>& corners() const { return corners_; }
  std::ptrdiff_t positions_used() const {
    return std::ssize(corners_) - std::ssize(vertex_of_other_);
  }

 private:
  std::uint32_t add(const Corner& corner) {
    corners_.push_back(corner);
    return static_cast<std::uint32_t>(corners_.size() - 1);
  }

  std::vector<Corner> corners_;
  std::vector<std::uint32_t> first_at_;
  TripleIndex others_{0};
  std::vector<std::uint32_t> vertex_of_other_;
};

class ObjReader {
 public:
  explicit ObjReader(ModelFile& file)
      : file_(file), place_(file.place()), text_(start()), faces_(place_), library_(file) {}

  Model read() {
    refuse_early_if_huge();
    while (text_.next_line()) read_statement(text_.keyword());
    if (totals_ && totals_ != list_sizes()) file_.fail("a backslash joins two statements");
    if (faces_.empty()) file_.fail("has no faces: it is cut short, or is not an OBJ model");
    std::vector<Mesh> meshes = faces_.finish(gather_vertices());
    for (Mesh& mesh : meshes) {
      const auto is_zero = [](glm::vec3 normal) { return normal == glm::vec3(0); };
      if (std::ranges::all_of(mesh.normals, is_zero)) mesh.normals.clear();
    }
    std::vector<Material> materials = library_.materials_for(material_names_, meshes);
    return single_node_model(std::move(meshes), std::move(materials));
  }

 private:
  TextCursor start() const { return {as_text(file_.bytes(), file_.path()), place_.file}; }
  glm::vec3 vector() { return {text_.number(), text_.number(), text_.number()}; }

  /// Counting faces is far quicker than reading them, and takes no memory.
  void refuse_early_if_huge() const {
    const Bytes& bytes = file_.bytes();
    if (bytes.size() < kMaxTriangles * std::string_view("f 1 2 3\n").size()) return;
    std::size_t faces = 0;
    for (std::size_t i = 2; i < bytes.size(); ++i) {
      faces += bytes[i - 2] == '\n' && bytes[i - 1] == 'f' && bytes[i] == ' ';
    }
    check_model_limit(place_, faces, kMaxTriangles, "triangles");
  }

  void read_statement(std::string_view keyword) {
    if (keyword == "v") return read_position();
    if (keyword == "f") return read_face();
    if (keyword == "vn") return normals_.push_back(vector());
    if (keyword == "vt") return uvs_.push_back({text_.number(), text_.more() ? text_.number() : 0});
    if (keyword == "l" || keyword == "p") return read_strokes(keyword == "l");
    if (keyword == "s") return read_smoothing_group();
    if (keyword == "usemtl") return use_material();
    if (keyword == "mtllib") library_.read({std::string(text_.rest_of_line()), text_.place()});
  }

  /// After x, y and z may come a weight, which only curves use, and a colour.
  void read_position() {
    positions_.push_back(vector());
    check_model_limit(place_, positions_.size(), kMaxVertices, "vertices");
    glm::vec4 extra{0};
    int count = 0;
    while (count < 4 && text_.more()) extra[count++] = static_cast<float>(text_.number());
    if (count < 3) return;
    colors_.resize(positions_.size());
    colors_.back() = glm::vec3(extra);
  }

  void read_corners() {
    face_.clear();
    Corner previous{};
    while (text_.more()) {
      Corner corner{index(0), kAbsent, kAbsent};
      for (int list = 1; list < 3 && text_.skip('/'); ++list) {
        if (list == 1 && text_.skip('/')) ++list;
        if (!text_.at_gap()) corner[list] = index(list);
      }
      const bool shorter = !face_.empty() && ((corner[1] == kAbsent && previous[1] != kAbsent) ||
                                              (corner[2] == kAbsent && previous[2] != kAbsent));
      if (shorter && !text_.more() && text_.in_unended_line()) text_.fail("the file is cut short");
      previous = corner;
      face_.push_back(vertices_.vertex_of(corner));
      check_model_limit(place_, face_.size(), kMaxVertices, "corners");
    }
    check_model_limit(place_, vertices_.corners().size(), kMaxVertices, "vertices");
  }

  void read_face() {
    read_corners();
    if (text_.in_unended_line()) check_last_face();
    if (face_.size() < 3) text_.fail("a face needs three corners or more");
    faces_.add(face_, material_, groups_);
  }

  /// OBJ has no counts and no end mark, but a file cut among its faces leaves vertices unused.
  void check_last_face() const {
    const std::ptrdiff_t unused = std::ssize(positions_) - vertices_.positions_used();
    if (face_.size() < 3) text_.fail("the file is cut short");
    if (unused < 64 || unused < std::ssize(positions_) / 16) return;
    text_.fail(fmt::format(
        "the file seems cut short: it stops in a line, with {} vertices unused; if it is whole, "
        "end it with a line break",
        unused));
  }

  void read_strokes(bool joined) {
    read_corners();
    const std::size_t length = joined ? 2 : 1;
    for (std::size_t i = 0; i + length <= face_.size(); ++i) {
      faces_.add(std::span(face_).subspan(i, length));
    }
  }

  ListSizes list_sizes() const {
    return {std::ssize(positions_), std::ssize(uvs_), std::ssize(normals_)};
  }

  std::uint32_t index(int list) {
    const std::int64_t written = text_.integer();
    const std::int64_t so_far = list_sizes()[list];
    if (written > 0 && (written <= so_far || written <= total(list))) return written - 1;
    if (written < 0 && written >= -so_far) return so_far + written;
    // Some exporters write 0, or an index into a list that they leave out, for "none".
    if (list > 0 && (written == 0 || total(list) == 0)) return kAbsent;
    text_.fail(fmt::format("{} index {} is out of range: there are {}, numbered from 1",
                           kListNames[list], written, written < 0 ? so_far : total(list)));
  }

  /// How long a list is by the end of the file, since a face may come before its vertices.
  std::int64_t total(int list) {
    if (!totals_) {
      totals_ = ListSizes{};
      for (TextCursor text = start(); text.next_line();) {
        const std::string_view keyword = text.word();
        for (int i = 0; i < 3; ++i) (*totals_)[i] += keyword == kListKeywords[i];
      }
    }
    return (*totals_)[list];
  }

  void read_smoothing_group() {
    const std::string_view word = text_.peek_word();
    const auto group = is_number(word) ? static_cast<std::uint64_t>(text_.integer()) : word == "on";
    groups_ = group == 0 ? 0 : 1U << (group - 1) % 32;
  }

  void use_material() {
    const std::string name(text_.rest_of_line());
    const auto [known, is_new] = material_of_.try_emplace(name, material_names_.size());
    if (is_new) material_names_.push_back({name, text_.place()});
    material_ = known->second;
  }

  Mesh gather_vertices() {
    // Levels run to 1 or to 255, and only the whole file tells which.
    const auto is_level = [](const auto& c) { return c && std::max({c->r, c->g, c->b}) >= 2; };
    const double full = std::ranges::any_of(colors_, is_level) ? 255 : 1;
    if (!colors_.empty()) colors_.resize(positions_.size());
    Mesh mesh;
    for (const auto& [position, uv, normal] : vertices_.corners()) {
      mesh.positions.push_back(positions_[position]);
      if (!uvs_.empty()) mesh.uvs.push_back(flip_v(uv == kAbsent ? glm::vec2(0) : uvs_[uv]));
      if (!normals_.empty())
        mesh.normals.push_back(normal == kAbsent ? glm::vec3(0) : normals_[normal]);
      if (colors_.empty()) continue;
      const glm::dvec3 color = colors_[position].value_or(glm::vec3(full));
      mesh.colors.push_back(pack(to_color({color / full, 1})));
    }
    return mesh;
  }

  ModelFile& file_;
  Place place_;
  TextCursor text_;
  FaceList faces_;
  MaterialLibrary library_;

  std::vector<glm::vec3> positions_;
  std::vector<std::optional<glm::vec3>> colors_;
  std::vector<glm::vec2> uvs_;
  std::vector<glm::vec3> normals_;
  std::optional<ListSizes> totals_;
  CornerVertices vertices_;
  std::vector<std::uint32_t> face_;

  std::vector<Mention> material_names_{Mention{}};
  std::map<std::string, int> material_of_;
  int material_ = 0;
  std::uint32_t groups_ = 0;
};

}  // namespace

Model read_obj(ModelFile& file) { return ObjReader(file).read(); }

}  // namespace mode13
