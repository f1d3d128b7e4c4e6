#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace mode13 {

/// Memory for pixels: aligned for any vector, and on huge pages if there is much of it.
void* allocate_buffer(std::size_t bytes);
void free_buffer(void* memory, std::size_t bytes);

/// Leaves new elements uninitialised, for memory that is about to be overwritten.
template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class U>
  BufferAllocator(BufferAllocator<U> /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_buffer(count * sizeof(T))); }
  void deallocate(T* values, std::size_t count) { free_buffer(values, count * sizeof(T)); }

  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
  template <class U, class... Args>
  void construct(U* place, Args&&... args) {
    std::construct_at(place, std::forward<Args>(args)...);
  }

  friend bool operator==(BufferAllocator, BufferAllocator) = default;
};

/// A vector whose `resize` does not clear.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

using Bytes = Buffer<std::uint8_t>;

}  // namespace mode13
