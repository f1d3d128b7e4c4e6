// Three-dimensional vectors, a lane each.
#if defined(MODE13_MESH_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MODE13_MESH_VECTORS_INL
#undef MODE13_MESH_VECTORS_INL
#else
#define MODE13_MESH_VECTORS_INL
#endif

#include <glm/mat3x3.hpp>

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::raster::HWY_NAMESPACE {

using namespace mode13::HWY_NAMESPACE;

struct V3 {
  F32 x, y, z;
};

HWY_INLINE V3 v3(const glm::vec3& v) { return {f32(v.x), f32(v.y), f32(v.z)}; }

HWY_INLINE V3 operator+(const V3& a, const V3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE V3 operator-(const V3& a, const V3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE V3 operator*(const V3& a, const V3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE V3 operator*(const V3& v, F32 by) { return {v.x * by, v.y * by, v.z * by}; }
HWY_INLINE V3 operator*(const glm::mat3& m, const V3& v) {
  return v3(m[0]) * v.x + v3(m[1]) * v.y + v3(m[2]) * v.z;
}

HWY_INLINE F32 dot(const V3& a, const V3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE V3 cross(const V3& a, const V3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Zero stays zero.
HWY_INLINE V3 unit(const V3& v) { return v * (f32(1) / hn::Sqrt(dot(v, v) + f32(1e-36F))); }

/// Three aligned rows of a table, which hold x, y and z.
class Rows {
 public:
  Rows(float* first, std::ptrdiff_t stride) : first_(first), stride_(stride) {}
  template <std::size_t kLength>
  explicit Rows(float (*rows)[kLength]) : Rows(rows[0], kLength) {}

  HWY_INLINE V3 at(int i) const {
    return {hn::Load(kF32, first_ + i), hn::Load(kF32, first_ + stride_ + i),
            hn::Load(kF32, first_ + 2 * stride_ + i)};
  }
  HWY_INLINE void set(int i, const V3& v) const {
    hn::Store(v.x, kF32, first_ + i);
    hn::Store(v.y, kF32, first_ + stride_ + i);
    hn::Store(v.z, kF32, first_ + 2 * stride_ + i);
  }

 private:
  float* first_;
  std::ptrdiff_t stride_;
};

}  // namespace mode13::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
