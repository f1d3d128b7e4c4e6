#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mode13/animation.hpp"
#include "mode13/error.hpp"

namespace mode13 {

/// Replaces the value at a path such as `effect.roll`. `value` is JSON, or else a string.
struct Override {
  std::string key;
  std::string value;
};

/// A loaded scene. It never changes, and copies share it.
class Scene final : public Animation {
 public:
  /// Reads a scene file. Throws an `Error` that holds every fault found.
  static Scene load(const std::filesystem::path& file, const std::vector<Override>& overrides = {});

  /// As `load`, from text. `file` names it in messages, and its paths are relative to that.
  static Scene parse(std::string_view json, const std::filesystem::path& file = "scene.json",
                     const std::vector<Override>& overrides = {});

  const AnimationInfo& info() const override;
  Fraction start(int index) const override;
  void draw(int index, ImageView frame) const override;

  const std::vector<Diagnostic>& warnings() const;

  struct Data;
  explicit Scene(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
  const Data& data() const { return *data_; }

 private:
  std::shared_ptr<const Data> data_;
};

/// The JSON Schema of scene files.
std::string scene_schema();

}  // namespace mode13
