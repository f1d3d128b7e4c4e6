// Included once for each target, after core/simd-inl.hpp.
#if defined(MODE13_DOTS_SCRAMBLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MODE13_DOTS_SCRAMBLE_INL
#undef MODE13_DOTS_SCRAMBLE_INL
#else
#define MODE13_DOTS_SCRAMBLE_INL
#endif

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

/// Random bits for each number, by the last step of MurmurHash3.
HWY_INLINE U32 scramble(U32 bits) {
  bits = (bits ^ hn::ShiftRight<16>(bits)) * u32(0x85ebca6b);
  bits = (bits ^ hn::ShiftRight<13>(bits)) * u32(0xc2b2ae35);
  return bits ^ hn::ShiftRight<16>(bits);
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
