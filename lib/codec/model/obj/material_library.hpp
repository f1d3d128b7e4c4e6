#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "codec/model/model_file.hpp"
#include "codec/model/text_cursor.hpp"
#include "geometry/model.hpp"

namespace mode13 {

/// A name, and where a file gives it.
struct Mention {
  std::string name;
  Place place;
};

/// The materials of an OBJ file's MTL files.
class MaterialLibrary {
 public:
  explicit MaterialLibrary(ModelFile& file) : file_(file) {}

  /// Reads what an `mtllib` line names: one file, whose name may have spaces, or several.
  void read(const Mention& files);

  /// The material for each of `names`, with its texture. A texture's scale and offset are worked
  /// into the coordinates of `meshes`.
  std::vector<Material> materials_for(std::span<const Mention> names, std::span<Mesh> meshes);

 private:
  struct Map {
    Mention file;
    glm::vec2 scale{1};
    glm::vec2 offset{0};
    bool clamp = false;
  };
  struct Entry {
    glm::dvec3 diffuse{1};
    glm::dvec3 specular{0};
    double exponent = 32;
    std::optional<double> opacity;
    double transparency = 0;
    bool has_highlights = true;
    std::optional<Map> texture;
    std::optional<Map> mask;
  };

  void read_file(const std::filesystem::path& path);
  static void read_statement(std::string_view keyword, TextCursor& text, Entry& entry);
  static std::optional<Map> read_map(TextCursor& text);
  static Material to_material(const Entry& entry);
  const Entry* find(const Mention& mention);
  std::string_view file_name(const Mention& mention);

  ModelFile& file_;
  std::set<std::filesystem::path> files_read_;
  bool file_missing_ = false;
  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> by_name_;
  std::map<std::string, std::size_t> by_loose_name_;
};

}  // namespace mode13
