#include "scene/turntable.hpp"

namespace mode13 {

bool is_model_file(const std::filesystem::path& /*file*/) { return false; }
std::string turntable_scene(const std::filesystem::path& /*model*/, const std::string& /*up*/) {
  return {};
}

}  // namespace mode13
