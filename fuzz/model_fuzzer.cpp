#include <string_view>

#include "codec/model/formats.hpp"
#include "geometry/normals.hpp"
#include "geometry/pose.hpp"

namespace {

/// By content, so that any model file serves as a seed.
const char* name_for(std::string_view bytes) {
  if (bytes.starts_with("glTF") || bytes.starts_with('{')) return "model.gltf";
  if (bytes.starts_with("ply")) return "model.ply";
  if (bytes.starts_with("MM")) return "model.3ds";
  const bool binary = bytes.substr(0, 84).find('\0') != std::string_view::npos;
  return binary || bytes.starts_with("solid") ? "model.stl" : "model.obj";
}

}  // namespace

/// Reads a model, then uses it as a scene would: whatever loads must be safe to pose and shade.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mode13;
  Inputs inputs;
  Diagnostics diagnostics;
  const std::filesystem::path folder = "no such folder";
  try {
    ModelFile file(folder / name_for({reinterpret_cast<const char*>(data), size}),
                   Bytes(data, data + size), inputs, diagnostics);
    const Model model = read_model(file);
    for (const Clip& clip : model.clips) node_matrices(model, &clip, clip.duration / 3);
    for (Mesh& mesh : posed_meshes(model, node_matrices(model))) {
      complete_normals(mesh, kDefaultCreaseAngle);
    }
  } catch (const Error&) {
    return 0;  // A refusal is a right answer.
  }
  return 0;
}
