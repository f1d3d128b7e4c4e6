#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "mode13/scene.hpp"
#include "options.hpp"

namespace mode13 {
struct SharedFraming;
}

namespace mode13::cli {

/// One combination of the swept values.
struct Variant {
  std::string tag;  ///< The values, joined by `_`. Empty if nothing is swept.
  std::vector<Override> overrides;
};

/// The options that change a scene as it is loaded.
class SceneFlags {
 public:
  void declare(Options& options);
  void declare_sweep(Options& options);

  /// Set after `--set` and its short forms.
  void set(std::string key, std::string value);

  const std::vector<Override>& overrides() const { return overrides_; }
  const std::string& up() const { return up_; }
  bool sweeps() const { return !sweeps_.empty(); }

  /// At least one.
  std::vector<Variant> variants() const;

  /// A scene file, or a model file as a turntable. `inputs` learns of its files even if it fails.
  Scene load(const std::filesystem::path& file, const Variant& variant, Inputs& inputs,
             SharedFraming* framing = nullptr) const;
  Scene load(const std::filesystem::path& file, const Variant& variant = {}) const;

 private:
  struct Sweep {
    std::string key;
    std::vector<std::string> values;
  };

  std::vector<Override> overrides_;
  std::vector<Sweep> sweeps_;
  std::string up_;
};

}  // namespace mode13::cli
