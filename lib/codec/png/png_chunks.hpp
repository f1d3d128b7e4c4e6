#pragma once

#include <functional>

#include "codec/png/png_layout.hpp"

namespace mode13 {

/// The type and content of the chunk that follows the header in every file from here.
inline constexpr std::string_view kSoftwareText{"tEXtSoftware\0mode13", 19};
inline constexpr std::size_t kSoftwareTextOffset = 37;

/// Adds a chunk to `file`, with whatever `append_content` adds to `file` in it.
void append_chunk(Bytes& file, std::string_view type, const std::function<void()>& append_content);

/// The signature, and the chunks that describe the pixels.
void append_png_header(Bytes& file, Size size, const PngLayout& layout);

}  // namespace mode13
