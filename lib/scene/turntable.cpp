#include "scene/turntable.hpp"

namespace mode13 {

std::string turntable_scene(const std::filesystem::path& /*model*/, const std::string& /*up*/) {
  return {};
}

}  // namespace mode13
