#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace mode13 {

/// Leaves new elements uninitialised, for memory that is about to be overwritten.
template <class T>
struct UninitializedAllocator : std::allocator<T> {
  template <class U>
  struct rebind {
    using other = UninitializedAllocator<U>;
  };
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
  template <class U, class... Args>
  void construct(U* place, Args&&... args) {
    std::construct_at(place, std::forward<Args>(args)...);
  }
};

/// A vector whose `resize` does not clear.
template <class T>
using Buffer = std::vector<T, UninitializedAllocator<T>>;

using Bytes = Buffer<std::uint8_t>;

}  // namespace mode13
