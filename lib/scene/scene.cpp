#include "mode13/scene.hpp"

#include <fmt/format.h>

#include "scene/scene_data.hpp"

namespace mode13 {

Scene Scene::load(const std::filesystem::path& file, const std::vector<Override>& overrides) {
  Inputs inputs;
  return load_scene({inputs.read_text(file), file, overrides}, inputs);
}

Scene Scene::parse(std::string_view json, const std::filesystem::path& file,
                   const std::vector<Override>& overrides) {
  Inputs inputs;
  return load_scene({std::string(json), file, overrides}, inputs);
}

const AnimationInfo& Scene::info() const { return data_->info; }
const std::vector<Diagnostic>& Scene::warnings() const { return data_->warnings; }
Fraction Scene::start(int index) const { return index / data_->stage.fps; }

void Scene::draw(int index, ImageView frame) const {
  if (index < 0 || index >= info().frames) {
    throw Error(fmt::format("there is no frame {}; the last is {}", index, info().frames - 1));
  }
  if (frame.size() != info().drawn_size) throw Error("the view is not of the scene's drawn size");
  const Fraction t = clock_at(data_->stage.playback, index, info().frames);
  data_->draw_at(t, frame);
  data_->params.palette.apply(t, frame);
}

}  // namespace mode13
