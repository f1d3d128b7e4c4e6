#include "effects/mesh/object_params.hpp"

#include "core/math.hpp"
#include "effects/mesh/inline_mesh.hpp"

namespace mode13 {

constexpr auto names_of(MeshStyle /*style*/) {
  return names("solid", "points", "wireframe", "hidden_line");
}
constexpr auto names_of(MeshMapping /*mapping*/) { return names("perspective", "affine"); }
constexpr auto names_of(MeshCull /*cull*/) { return names("none", "back"); }
constexpr auto names_of(PivotWord /*word*/) { return names("center"); }
constexpr auto names_of(AlphaMode /*mode*/) { return names("cutout", "blend", "opaque"); }
constexpr auto names_of(Shape /*shape*/) {
  return names("cube", "plane", "sphere", "cylinder", "cone", "torus", "knot");
}
namespace raster {
constexpr auto names_of(Shading /*shading*/) {
  return names("none", "flat", "gouraud", "phong", "toon");
}
}  // namespace raster

void MeshLook::describe(Fields& fields) {
  constexpr Rule kStroke{.min = 0, .max = 32, .positive = true, .when_left_out = "1"};
  fields.add("style", style,
             "Faces, vertices, every edge, or the edges that show. Only faces are lit.",
             {.when_left_out = "`solid`"});
  fields.add(
      "shading", shading,
      "Unlit, or lit once a face, once a vertex, at every pixel, or at every pixel in bands.",
      {.when_left_out = "`phong` where there are normals, else `flat`"});
  fields.add("crease_angle", crease_angle,
             "Where normals are missing, faces that meet within this many degrees are smoothed.",
             {.min = 0, .max = 180, .when_left_out = "60"});
  fields.add("bands", bands, "How many levels of light `toon` has.",
             {.min = 2, .max = 64, .when_left_out = "3"});
  fields.add("color", color, "Multiplies the texture and the vertices' colours.",
             {.when_left_out = "the file's, or white"});
  fields.add("texture", texture, "Laid on by the texture coordinates.",
             {.when_left_out = "the file's, or none"});
  fields.add("specular", specular, "The strength of highlights.",
             {.min = 0, .when_left_out = "the file's, or 0"});
  fields.add("shininess", shininess, "The higher, the smaller the highlights.",
             {.min = 0, .when_left_out = "the file's, or 32"});
  fields.add("alpha", alpha,
             "Whether alpha cuts holes where it is under a half, blends, or is ignored.",
             {.when_left_out = "the file's, or `cutout`"});
  fields.add("mapping", mapping,
             "`affine` keeps texture coordinates linear on the screen, so they warp.",
             {.when_left_out = "`perspective`"});
  fields.add("cull", cull, "`back` leaves out faces whose corners go clockwise on the screen.",
             {.when_left_out = "the file's, or `none`"});
  fields.add("line_width", line_width, "Of `wireframe` and `hidden_line`, in pixels.", kStroke);
  fields.add("point_size", point_size, "The side of each square of `points`, in pixels.", kStroke);
}

void MeshLook::inherit(const MeshLook& group) {
  const auto take = [&](auto... keys) {
    ((this->*keys = this->*keys ? this->*keys : group.*keys), ...);
  };
  take(&MeshLook::style, &MeshLook::shading, &MeshLook::crease_angle, &MeshLook::bands,
       &MeshLook::color, &MeshLook::texture, &MeshLook::specular, &MeshLook::shininess,
       &MeshLook::alpha, &MeshLook::mapping, &MeshLook::cull, &MeshLook::line_width,
       &MeshLook::point_size);
}

void MeshPlacement::describe(Fields& fields) {
  fields.add("position", position, "Moves it, after scaling and rotating.");
  fields.add("rotation", rotation, "Degrees about x, then y, then z.");
  fields.add("scale", scale, "One factor, or one for each axis. A negative one mirrors.",
             {.uniform = true});
  fields.add("pivot", pivot,
             "What it is scaled and rotated around: a point, or its box's `center`.",
             {.when_left_out = "the origin"});
  fields.add("fit", fit, "First centres its box on the origin and scales its half diagonal to 1.");
}

glm::dmat4 MeshPlacement::at(Fraction t, glm::dvec3 center) const {
  const Vec3 factors = scale.at(t);
  const Vec3 degrees = rotation.at(t);
  glm::dmat3 linear(1);
  for (int axis = 0; axis < 3; ++axis) linear[axis][axis] = factors[axis];
  // Matrices, not quaternions, keep quarter turns exact.
  for (int axis = 0; axis < 3; ++axis) {
    if (degrees[axis] == 0) continue;
    const int from = (axis + 1) % 3;
    const int to = (axis + 2) % 3;
    glm::dmat3 turn(1);
    turn[from][from] = turn[to][to] = cos_degrees(degrees[axis]);
    turn[from][to] = sin_degrees(degrees[axis]);
    turn[to][from] = -turn[from][to];
    linear = turn * linear;
  }
  const auto* point = std::get_if<Animated<Vec3>>(&pivot);
  const glm::dvec3 fixed = point != nullptr ? to_glm(point->at(t)) : center;
  glm::dmat4 matrix(linear);
  matrix[3] = glm::dvec4(fixed - linear * fixed + to_glm(position.at(t)), 1);
  return matrix;
}

void ClipParams::describe(Fields& fields) {
  clip.place = fields.place();
  fields.add("clip", clip, "Its name, or its index from 0.",
             {.min = 0, .when_left_out = "the first"});
  fields.add("cycles", cycles, "How often it plays as t goes from 0 to 1.", {.positive = true});
  fields.add("time", time, "In place of `cycles`, the moment to show, in seconds.");
  fields.at_most_one({"cycles", "time"});
}

void MeshObjectParams::describe(Fields& fields) {
  place = fields.place();
  fields.add("shape", shape, "A shape that spans -1 to 1.");
  fields.add("segments", segments, "How many steps go round a curved `shape`.",
             {.min = 3, .max = 1024});
  fields.add("file", file, "An OBJ, 3DS, glTF, GLB, STL or PLY model.");
  fields.add("animation", animation, "Plays one of the file's clips.",
             {.when_left_out = "the model is at rest"});
  inline_mesh = describe_inline_mesh(fields);
  placement.describe(fields);
  look.describe(fields);
  fields.add("children", children,
             "Objects that move with this one. If it has no geometry, they take its look too.");

  fields.at_most_one({"shape", "file", "vertices"});
  fields.check(shape || file || inline_mesh || fields.has("children"), {},
               R"(an object needs a "shape", a "file", "vertices" or "children")");
  fields.check(!inline_mesh || fields.has("triangles") || look.style == MeshStyle::kPoints,
               "vertices", R"(needs "triangles", unless the "style" is "points")");
  fields.check(shape || !fields.has("segments"), "segments", R"(goes only with a "shape")");
  fields.check(
      file || !animation, "animation",
      R"(goes only with a "file"; to move an object, animate its "position" or "rotation")");
}

}  // namespace mode13
