#include "color/nearest.hpp"

#include <algorithm>
#include <array>

namespace mode13 {
namespace {

constexpr int kNearestSlotBits = 16;

std::uint32_t nearest_slot(Pixel color) {
  return (color << 8) * 0x9e3779b1 >> (32 - kNearestSlotBits);
}

}  // namespace

NearestColor::NearestColor(std::vector<Pixel> palette)
    : palette_(std::move(palette)), slots_(std::size_t{1} << kNearestSlotBits) {
  // An empty slot reads as an answer for black, so black's must not be empty.
  const Pixel black = pack(kBlack);
  std::uint8_t index = 0;
  learn({&black, 1}, &index);
}

void NearestColor::learn(std::span<const Pixel> colors, std::uint8_t* indices) const {
  search_palette(palette_, colors, indices);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    slots_[nearest_slot(colors[i])].store(colors[i] << 8 | indices[i], std::memory_order_relaxed);
  }
}

void NearestColor::find(std::span<const Pixel> colors, std::uint8_t* indices) const {
  constexpr std::size_t kQuickerToSearch = 6;
  if (palette_.size() <= kQuickerToSearch) return search_palette(palette_, colors, indices);

  // What is not remembered is gathered, to be searched for a vector at a time.
  constexpr std::size_t kBatch = 1024;
  std::array<std::uint32_t, kBatch> places;
  std::array<Pixel, kBatch> unknown;
  std::array<std::uint8_t, kBatch> found;
  const std::atomic<std::uint32_t>* slots = slots_.data();
  for (std::size_t begin = 0; begin < colors.size(); begin += kBatch) {
    const std::size_t end = std::min(colors.size(), begin + kBatch);
    std::size_t count = 0;
    for (std::size_t i = begin; i < end; ++i) {
      const Pixel color = colors[i];
      const std::uint32_t entry = slots[nearest_slot(color)].load(std::memory_order_relaxed);
      indices[i] = static_cast<std::uint8_t>(entry);
      if ((entry ^ color << 8) > 0xff) [[unlikely]] {
        places[count] = static_cast<std::uint32_t>(i);
        unknown[count++] = color;
      }
    }
    if (count > 0) learn({unknown.data(), count}, found.data());
    for (std::size_t i = 0; i < count; ++i) indices[places[i]] = found[i];
  }
}

}  // namespace mode13
