#include "codec/gif/blocks.hpp"

#include <algorithm>
#include <bit>
#include <string_view>

#include "mode13/animation.hpp"

namespace mode13::gif {
namespace {

constexpr int kExtension = 0x21;
constexpr int kHasColorTable = 0x80;

void put_bytes(std::initializer_list<int> values, Bytes& out) {
  for (const int value : values) out.push_back(static_cast<std::uint8_t>(value));
}

void put_words(std::initializer_list<int> values, Bytes& out) {
  for (const int value : values) put_bytes({value & 0xff, value >> 8}, out);
}

void put_text(std::string_view text, Bytes& out) {
  for (const char c : text) out.push_back(static_cast<std::uint8_t>(c));
}

int table_bits(std::size_t colors) {
  return static_cast<int>(std::bit_width(std::max<std::size_t>(colors, 2) - 1));
}

void put_color_table(std::span<const Pixel> colors, Bytes& out) {
  for (std::size_t i = 0; i < std::size_t{1} << table_bits(colors.size()); ++i) {
    const Color color = i < colors.size() ? unpack(colors[i]) : kBlack;
    put_bytes({color.r, color.g, color.b}, out);
  }
}

void put_sub_blocks(ByteSpan data, Bytes& out) {
  constexpr std::size_t kLongest = 255;
  std::size_t at = out.size();
  out.resize(at + data.size() + (data.size() + kLongest - 1) / kLongest + 1);
  while (!data.empty()) {
    const std::size_t length = std::min(kLongest, data.size());
    out[at] = static_cast<std::uint8_t>(length);
    std::copy_n(data.data(), length, &out[at + 1]);
    at += length + 1;
    data = data.subspan(length);
  }
  out[at] = 0;
}

}  // namespace

int symbol_bits(std::size_t colors) { return std::max(2, table_bits(colors)); }

void put_header(Size size, std::span<const Pixel> colors, int background, int plays, Bytes& out) {
  constexpr int kEightBitChannels = 0x70;
  put_text("GIF89a", out);
  put_words({size.width, size.height}, out);
  put_bytes({kHasColorTable | kEightBitChannels | (table_bits(colors.size()) - 1), background, 0},
            out);
  put_color_table(colors, out);
  if (plays == 1) return;
  put_bytes({kExtension, 0xff, 11}, out);
  put_text("NETSCAPE2.0", out);
  put_bytes({3, 1}, out);
  put_words({plays == kForever ? 0 : plays - 1}, out);  // The file counts repeats.
  put_bytes({0}, out);
}

void put_image(const ImageHeader& header, std::span<const BitString> strips, Bytes& out) {
  const bool has_transparent = header.transparent != kNoSymbol;
  const int disposal = header.clear_after ? 2 : 1;
  put_bytes({kExtension, 0xf9, 4, disposal << 2 | static_cast<int>(has_transparent)}, out);
  put_words({header.delay}, out);
  put_bytes({has_transparent ? header.transparent : 0, 0}, out);

  put_text(",", out);
  put_words({header.rect.x, header.rect.y, header.rect.width, header.rect.height}, out);
  if (header.colors_are_global) {
    put_bytes({0}, out);
  } else {
    put_bytes({kHasColorTable | (table_bits(header.colors.size()) - 1)}, out);
    put_color_table(header.colors, out);
  }
  const int bits = symbol_bits(header.colors.size());
  put_bytes({bits}, out);
  put_sub_blocks(join_strips(bits, strips).bytes(), out);
}

void put_trailer(Bytes& out) { put_text(";", out); }

}  // namespace mode13::gif
