#include "geometry/quaternion.hpp"

#include <glm/geometric.hpp>

#include "core/math.hpp"

namespace mode13 {

glm::dvec4 unit_quaternion(glm::dvec4 quaternion) {
  const double length = glm::length(quaternion);
  return length > 0 ? quaternion / length : kNoRotation;
}

glm::dvec4 rotation_about(glm::dvec3 axis, double turns) {
  const double length = glm::length(axis);
  if (length == 0) return kNoRotation;
  return {axis / length * sin_turns(turns / 2), cos_turns(turns / 2)};
}

glm::dvec4 rotation_product(glm::dvec4 second, glm::dvec4 first) {
  const glm::dvec3 a(second);
  const glm::dvec3 b(first);
  return {second.w * b + first.w * a + glm::cross(a, b), second.w * first.w - glm::dot(a, b)};
}

glm::dvec4 slerp(glm::dvec4 from, glm::dvec4 to, double share) {
  from = unit_quaternion(from);
  to = unit_quaternion(to);
  if (glm::dot(from, to) < 0) to = -to;
  // Unlike an arc cosine, this stays exact for small angles.
  const double turns = 2 * atan2_turns(glm::length(to - from), glm::length(to + from));
  if (turns < 1e-9) return from;
  return unit_quaternion(from * sin_turns((1 - share) * turns) + to * sin_turns(share * turns));
}

glm::dmat4 compose_transform(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale) {
  // Dividing by the squared length needs no square root, and so keeps quarter turns exact.
  const double square = glm::dot(rotation, rotation);
  const double k = square > 0 ? 2 / square : 0;
  const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
  const glm::dvec4 right{1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w), 0};
  const glm::dvec4 up{k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w), 0};
  const glm::dvec4 front{k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y), 0};
  return {right * scale.x, up * scale.y, front * scale.z, glm::dvec4(translation, 1)};
}

}  // namespace mode13
