#pragma once

#include <cstdint>

// The numbers of the glTF 2.0 specification, most of which come from OpenGL.
namespace mode13::gltf {

inline constexpr std::uint32_t kGlbMagic = 0x46546c67;     // glTF
inline constexpr std::uint32_t kJsonChunk = 0x4e4f534a;    // JSON
inline constexpr std::uint32_t kBinaryChunk = 0x004e4942;  // BIN

enum ComponentType { kInt8 = 5120, kUint8, kInt16, kUint16, kUint32 = 5125, kFloat };
enum Mode { kPoints, kLines, kLineLoop, kLineStrip, kTriangles, kTriangleStrip, kTriangleFan };
enum WrapCode { kRepeat = 10497, kClampToEdge = 33071, kMirroredRepeat = 33648 };
enum FilterCode { kNearest = 9728, kLinear = 9729, kLinearMipmapLinear = 9987 };
enum Target { kVertexBuffer = 34962, kIndexBuffer = 34963 };

/// The strength of the highlight on a perfectly smooth surface. It falls to 0 as roughness rises.
inline constexpr double kSmoothSpecular = 0.6;

}  // namespace mode13::gltf
