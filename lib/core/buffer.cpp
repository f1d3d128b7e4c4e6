#include "mode13/buffer.hpp"

#include <sys/mman.h>

#include <new>

namespace mode13 {
namespace {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kHugePage = std::size_t{2} << 20;

/// Below this, rounding up to whole huge pages would waste too much.
bool suits_huge_pages(std::size_t bytes) { return bytes >= kHugePage * 3 / 2; }

}  // namespace

void* allocate_buffer(std::size_t bytes) {
  if (!suits_huge_pages(bytes)) return ::operator new (bytes, std::align_val_t{kCacheLine});
  // Faulting in a large frame 4 KB at a time takes as long as drawing it.
  const std::size_t whole = (bytes + kHugePage - 1) / kHugePage * kHugePage;
  void* memory = ::operator new (whole, std::align_val_t{kHugePage});
  madvise(memory, whole, MADV_HUGEPAGE);
  return memory;
}

void free_buffer(void* memory, std::size_t bytes) {
  ::operator delete (memory, std::align_val_t{suits_huge_pages(bytes) ? kHugePage : kCacheLine});
}

}  // namespace mode13
