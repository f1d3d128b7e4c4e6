#pragma once

#include <string>
#include <vector>

#include "codec/model/byte_cursor.hpp"
#include "geometry/model.hpp"

namespace mode13::tds {

/// A named object. Its vertices are stored where `matrix` had put them when the file was saved.
struct Object {
  std::string name;
  glm::dmat4 matrix{1};
  std::vector<int> meshes;
};

/// Puts `objects` under the model's root, with the hierarchy, instances and animation that the
/// keyframer chunk gives them.
void place_objects(ByteCursor keyframer, std::span<const Object> objects, Model& model);

}  // namespace mode13::tds
