#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>

#include "codec/model/byte_cursor.hpp"

// A 3DS file is a tree of chunks: an id, a length that counts its own six bytes, data, children.
namespace mode13::tds {

enum class Chunk : std::uint16_t {
  kVersion = 0x0002,
  kFloatColor = 0x0010,
  kByteColor = 0x0011,
  kLinearByteColor = 0x0012,
  kLinearFloatColor = 0x0013,
  kIntegerPercent = 0x0030,
  kFloatPercent = 0x0031,
  kEditor = 0x3d3d,
  kMeshVersion = 0x3d3e,
  kObject = 0x4000,
  kMesh = 0x4100,
  kVertices = 0x4110,
  kFaces = 0x4120,
  kFaceMaterial = 0x4130,
  kTextureCoordinates = 0x4140,
  kSmoothingGroups = 0x4150,
  kMeshMatrix = 0x4160,
  kMain = 0x4d4d,
  kMaterialName = 0xa000,
  kDiffuse = 0xa020,
  kSpecular = 0xa030,
  kGlossiness = 0xa040,
  kSpecularLevel = 0xa041,
  kTransparency = 0xa050,
  kTwoSided = 0xa081,
  kTextureMap = 0xa200,
  kOpacityMap = 0xa210,
  kMapFile = 0xa300,
  kMapTiling = 0xa351,
  kMapScaleU = 0xa354,
  kMapScaleV = 0xa356,
  kMapOffsetU = 0xa358,
  kMapOffsetV = 0xa35a,
  kMaterial = 0xafff,
  kKeyframer = 0xb000,
  kAmbientNode = 0xb001,
  kObjectNode = 0xb002,
  kSpotlightNode = 0xb007,
  kSegment = 0xb008,
  kNodeHeader = 0xb010,
  kPivot = 0xb013,
  kPositionTrack = 0xb020,
  kRotationTrack = 0xb021,
  kScaleTrack = 0xb022,
  kNodeId = 0xb030,
};

inline constexpr std::uint32_t kChunkHeaderBytes = 6;
inline constexpr std::uint16_t kMirrorTiling = 0x02;
inline constexpr std::uint16_t kNoTiling = 0x10;

/// Glossiness runs from 0 to 1, and the exponent of a highlight from 1 to 2 to this power.
inline constexpr double kGlossinessOctaves = 10;

/// 3DS has z up and y away from the viewer.
inline const glm::dmat4 kZUpToYUp{1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1};

/// Calls `visit(id, content)` for each chunk in what is left of `bytes`.
template <class Visit>
void for_each_chunk(ByteCursor bytes, const Visit& visit) {
  while (bytes.left() >= kChunkHeaderBytes) {
    const auto id = bytes.read<Chunk>();
    const auto length = bytes.read<std::uint32_t>();
    if (length < kChunkHeaderBytes) bytes.fail("a chunk is shorter than its own header");
    visit(id, bytes.take_part(length - kChunkHeaderBytes));
  }
}

}  // namespace mode13::tds
