#include "codec/model/obj/material_library.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "codec/model/channels.hpp"
#include "codec/model/texture_loader.hpp"
#include "core/text.hpp"

namespace mode13 {
namespace {

/// Exporters disagree with themselves on case, quotes, and spaces against underscores.
std::string loose_name(std::string_view name) {
  std::string loose = to_lower(name);
  std::erase(loose, '"');
  std::ranges::replace(loose, ' ', '_');
  return loose;
}

/// One number is a grey. A spectrum leaves `color` as it is.
void read_mtl_color(TextCursor& text, glm::dvec3& color) {
  if (text.peek_word() == "spectral") return;
  if (text.peek_word() == "xyz") text.word();
  color = glm::dvec3(text.number());
  if (text.more()) color = {color.r, text.number(), text.number()};
}

/// Up to three numbers, of which the first two matter.
void read_map_numbers(TextCursor& text, glm::vec2& values) {
  for (int i = 0; i < 3 && is_number(text.peek_word()); ++i) {
    const auto value = static_cast<float>(text.number());
    if (i < 2) values[i] = value;
  }
}

}  // namespace

void MaterialLibrary::read(const Mention& files) {
  const std::string_view whole = file_name(files);
  std::vector<std::string_view> names{whole};
  if (!file_.find(files.place, whole)) {
    // A name ends at an extension that is followed by a space.
    names.clear();
    const std::string lower = to_lower(whole);
    std::size_t start = 0;
    for (std::size_t end = 1; end <= whole.size(); ++end) {
      const std::string_view name = std::string_view(lower).substr(start, end - start);
      const bool named = name.ends_with(".mtl") || name.ends_with(".mtl\"");
      if (end < whole.size() && !(named && (whole[end] == ' ' || whole[end] == '\t'))) continue;
      names.push_back(trim(whole.substr(start, end - start)));
      start = end;
    }
  }
  for (const std::string_view name : names) {
    if (const auto path = file_.find(files.place, name)) {
      read_file(*path);
    } else {
      file_.warn(files.place, fmt::format("the material file \"{}\" is missing", name));
      file_missing_ = true;
    }
  }
}

std::string_view MaterialLibrary::file_name(const Mention& mention) {
  return file_.find(mention.place, mention.name) ? mention.name : without_comment(mention.name);
}

void MaterialLibrary::read_file(const std::filesystem::path& path) {
  if (!files_read_.insert(path.lexically_normal()).second) return;
  const std::string content = file_.inputs().read_text(path);
  for (TextCursor text(content, path.string()); text.next_line();) {
    const std::string keyword = to_lower(text.keyword());
    if (keyword == "newmtl") {
      const std::string_view name = text.rest_of_line();
      by_name_.try_emplace(std::string(name), entries_.size());
      by_loose_name_.try_emplace(loose_name(name), entries_.size());
      by_loose_name_.try_emplace(loose_name(without_comment(name)), entries_.size());
      entries_.emplace_back();
    } else if (!entries_.empty()) {
      read_statement(keyword, text, entries_.back());
    }
  }
}

void MaterialLibrary::read_statement(std::string_view keyword, TextCursor& text, Entry& entry) {
  if (keyword == "kd") read_mtl_color(text, entry.diffuse);
  if (keyword == "ks") read_mtl_color(text, entry.specular);
  if (keyword == "ns") entry.exponent = text.number();
  if (keyword == "tr") entry.transparency = text.number();
  if (keyword == "illum") entry.has_highlights = text.number() >= 2;
  if (keyword == "map_kd") entry.texture = read_map(text);
  if (keyword == "map_d") entry.mask = read_map(text);
  if (keyword == "d") {
    if (text.peek_word() == "-halo") text.word();
    entry.opacity = text.number();
  }
}

std::optional<MaterialLibrary::Map> MaterialLibrary::read_map(TextCursor& text) {
  static constexpr std::string_view kWordOptions[] = {"-blendu",  "-blendv", "-cc",        "-clamp",
                                                      "-imfchan", "-type",   "-colorspace"};
  static constexpr std::string_view kNumberOptions[] = {"-bm", "-boost", "-mm",    "-o",
                                                        "-s",  "-t",     "-texres"};
  Map map;
  while (true) {
    const std::string option = to_lower(text.peek_word());
    if (std::ranges::count(kWordOptions, option) > 0) {
      text.word();
      if (to_lower(text.word()) == "on" && option == "-clamp") map.clamp = true;
    } else if (std::ranges::count(kNumberOptions, option) > 0) {
      text.word();
      glm::vec2 unused;
      read_map_numbers(text, option == "-s" ? map.scale : (option == "-o" ? map.offset : unused));
    } else {
      map.file = {std::string(text.rest_of_line()), text.place()};
      return map.file.name.empty() || map.file.name == "." ? std::nullopt : std::optional(map);
    }
  }
}

Material MaterialLibrary::to_material(const Entry& entry) {
  // Half of all exporters mean opacity by `Tr`, and none means a material to be invisible.
  const double opacity =
      entry.opacity.value_or(entry.transparency < 1 ? 1 - entry.transparency : 1);
  // Others write black where a texture gives the colour.
  const bool textured_black = entry.texture && entry.diffuse == glm::dvec3(0);
  Material material{.color = to_color({textured_black ? glm::dvec3(1) : entry.diffuse, opacity})};
  if (material.color.a < 255) material.alpha = AlphaMode::kBlend;
  // An exponent of 0 would whiten every lit face.
  if (entry.has_highlights && entry.exponent >= 1) {
    const double strength = (entry.specular.r + entry.specular.g + entry.specular.b) / 3;
    material.specular = static_cast<float>(std::clamp(strength, 0.0, 1.0));
    material.shininess = static_cast<float>(std::min(entry.exponent, 1000.0));
  }
  if (entry.texture && entry.texture->clamp) {
    material.sampling.wrap_u = material.sampling.wrap_v = Wrap::kClamp;
  }
  return material;
}

const MaterialLibrary::Entry* MaterialLibrary::find(const Mention& mention) {
  const std::string_view bare = without_comment(mention.name);
  for (const std::string_view name : {std::string_view(mention.name), bare}) {
    if (const auto exact = by_name_.find(std::string(name)); exact != by_name_.end()) {
      return &entries_[exact->second];
    }
    if (const auto loose = by_loose_name_.find(loose_name(name)); loose != by_loose_name_.end()) {
      return &entries_[loose->second];
    }
  }
  static constexpr std::string_view kNoMaterial[] = {"", "(null)", "none", "default"};
  if (!file_missing_ && std::ranges::count(kNoMaterial, to_lower(bare)) == 0) {
    file_.warn(mention.place, fmt::format("no material file defines \"{}\"", mention.name));
  }
  return nullptr;
}

std::vector<Material> MaterialLibrary::materials_for(std::span<const Mention> names,
                                                     std::span<Mesh> meshes) {
  std::vector<Material> materials(names.size());
  TextureLoader textures(file_);
  const auto add = [&](const std::optional<Map>& map) {
    return map ? textures.add_file(map->file.place, file_name(map->file)) : std::nullopt;
  };
  for (Mesh& mesh : meshes) {
    const Entry* entry = find(names[mesh.material]);
    if (entry == nullptr) continue;
    materials[mesh.material] = to_material(*entry);
    materials[mesh.material].name = names[mesh.material].name;
    const TextureLoader::Id picture = add(entry->texture);
    if (!mesh.uvs.empty()) textures.assign(mesh.material, picture, add(entry->mask));
    const std::optional<Map>& map = entry->texture;
    if (!map || (map->scale == glm::vec2(1) && map->offset == glm::vec2(0))) continue;
    for (glm::vec2& uv : mesh.uvs) uv = flip_v(flip_v(uv) * map->scale + map->offset);
  }
  textures.load(materials);
  return materials;
}

}  // namespace mode13
