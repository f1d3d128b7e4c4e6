#include <fmt/format.h>

#include <list>

#include "codec/append.hpp"
#include "codec/model/read_model.hpp"
#include "codec/model/write_model.hpp"
#include "command.hpp"
#include "effects/mesh/baked_model.hpp"
#include "output/atomic_file.hpp"
#include "output/input_guard.hpp"
#include "scene/scene_data.hpp"
#include "scene/turntable.hpp"
#include "scene_flags.hpp"

namespace mode13::cli {
namespace {

/// No file takes its name until all have been written.
void write_together(std::span<const EncodedFile> files, const InputGuard& guard) {
  for (const EncodedFile& file : files) guard.check(file.path);
  std::list<AtomicFile> written;
  for (const EncodedFile& file : files) written.emplace_back(file.path).write(bytes_of(file.bytes));
  for (AtomicFile& file : written) file.commit();
}

class ExportCommand final : public Command {
 public:
  About about() const override {
    return {"export",
            "Write a mesh scene's geometry as a model file",
            {"mode13 export cube.json -o cube.3ds", "mode13 export part.stl --up z -o part.glb"}};
  }

  void declare(Options& options) override {
    options.argument("SCENE", "A mesh scene, or a model to convert", file_);
    options.text("-o,--output", "MODEL", "A .3ds, .obj, .gltf, .glb, .stl or .ply file", target_)
        .required = true;
    scene_.declare(options);
  }

  ExitStatus run(Console& console) override {
    const Scene scene = load();
    console.report(scene.warnings());
    const std::optional<Model> model = baked_model(*scene.data().effect);
    if (!model) {
      throw Error(scene.data().params.effect.place, "only a mesh effect has geometry to export");
    }
    const std::vector<EncodedFile> files = encode_model(*model, target_);
    write_together(files, InputGuard(scene.info().inputs));
    report(console, *model, files);
    return kDone;
  }

 private:
  /// A model is converted as it is, without the turntable's size, place and colour.
  Scene load() const {
    if (!is_model_file(file_)) return scene_.load(file_);
    Inputs inputs;
    return load_scene({bare_model_scene(file_, scene_.up()), file_, scene_.overrides()}, inputs);
  }

  void report(Console& console, const Model& model, std::span<const EncodedFile> files) const {
    std::int64_t triangles = 0;
    for (const Mesh& mesh : model.meshes) triangles += std::ssize(mesh.triangles);
    std::uint64_t bytes = 0;
    Json::Array paths;
    for (const EncodedFile& file : files) {
      bytes += file.bytes.size();
      paths.emplace_back(file.path.string());
    }
    if (console.json()) {
      return console.result(Json::Object{
          {"ok", true}, {"triangles", triangles}, {"bytes", bytes}, {"files", std::move(paths)}});
    }
    console.summary(fmt::format("{}: {}, {} in {}", target_, count_of(triangles, "triangle"),
                                format_bytes(bytes), count_of(std::ssize(files), "file")));
  }

  std::string file_;
  std::string target_;
  SceneFlags scene_;
};

}  // namespace

std::unique_ptr<Command> make_export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace mode13::cli
