#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

// Rotations as x, y, z, w. GLM's own call the C library's trigonometry, which is not portable.
namespace mode13 {

inline constexpr glm::dvec4 kNoRotation{0, 0, 0, 1};

/// At length 1. Zero becomes `kNoRotation`.
glm::dvec4 unit_quaternion(glm::dvec4 quaternion);

glm::dvec4 rotation_about(glm::dvec3 axis, double turns);

/// `first`, then `second`.
glm::dvec4 rotation_product(glm::dvec4 second, glm::dvec4 first);

/// At an even pace, the short way round.
glm::dvec4 slerp(glm::dvec4 from, glm::dvec4 to, double share);

/// Scales, then rotates, then moves.
glm::dmat4 compose_transform(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale);

}  // namespace mode13
