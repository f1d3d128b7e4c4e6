#include "codec/model/formats.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace mode13 {
namespace {

constexpr ModelFormat kModelFormats[] = {
    {".3ds", read_3ds, write_3ds}, {".glb", read_gltf, write_glb}, {".gltf", read_gltf, write_gltf},
    {".obj", read_obj, write_obj}, {".ply", read_ply, write_ply},  {".stl", read_stl, write_stl},
};

}  // namespace

const ModelFormat* find_model_format(const std::filesystem::path& path) {
  const auto* found = std::ranges::find(kModelFormats, extension_of(path), &ModelFormat::extension);
  return found == std::end(kModelFormats) ? nullptr : found;
}

const ModelFormat& model_format(const std::filesystem::path& path) {
  if (const ModelFormat* format = find_model_format(path)) return *format;
  std::vector<std::string_view> extensions;
  for (const ModelFormat& format : kModelFormats) extensions.push_back(format.extension);
  throw Error({path.string()}, "a model's name must end in " + list_with_or(extensions));
}

}  // namespace mode13
