// Turns masks into lists.
#if defined(MODE13_MESH_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MODE13_MESH_LANES_INL
#undef MODE13_MESH_LANES_INL
#else
#define MODE13_MESH_LANES_INL
#endif

#include <array>

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::raster::HWY_NAMESPACE {

using namespace mode13::HWY_NAMESPACE;

inline constexpr int kLanesPerByte = kLanes < 8 ? kLanes : 8;

/// For each byte of a mask, its set bits in order.
alignas(32) inline constexpr auto kSetLanes = [] {
  std::array<std::array<std::int32_t, kLanesPerByte>, 1 << kLanesPerByte> table{};
  for (int byte = 0; byte < 1 << kLanesPerByte; ++byte) {
    for (int lane = 0, count = 0; lane < kLanesPerByte; ++lane) {
      if ((byte >> lane & 1) != 0) table[byte][count++] = lane;
    }
  }
  return table;
}();

/// Writes `first` + i for each lane i that is set, and returns the end of them. It may write up to
/// a vector. CompressStore would do, but under GCC Highway 1.0 copies its table on every call.
HWY_INLINE std::int32_t* list_lanes(hn::Mask<hn::ScalableTag<std::int32_t>> mask,
                                    std::int32_t first, std::int32_t* list) {
  constexpr hn::CappedTag<std::int32_t, kLanesPerByte> kGroup;
  std::uint8_t bytes[8];
  hn::StoreMaskBits(kI32, mask, bytes);
  for (int i = 0; i < kLanes / kLanesPerByte; ++i) {
    const auto lanes = hn::Load(kGroup, kSetLanes[bytes[i]].data());
    hn::StoreU(lanes + hn::Set(kGroup, first + i * kLanesPerByte), kGroup, list);
    list += hwy::PopCount(bytes[i]);
  }
  return list;
}

}  // namespace mode13::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
