#pragma once

#include <span>

#include "codec/png/png_compressor.hpp"

namespace mode13 {

struct PngOptions {
  Compression compression = Compression::kFast;
  Scale scale;                     ///< The file is this much larger than the pixels given.
  std::span<const Color> palette;  ///< If it has all the colours, the file keeps its order.
};

/// A lossless PNG: indexed if the colours fit, else RGB if they are opaque, else RGBA.
/// The bytes depend on neither the CPU nor the number of threads.
Bytes encode_png(ConstImageView pixels, const PngOptions& options = {});

/// The same, for many frames: it reuses the memory of `compressor` and `file`.
void encode_png(ConstImageView pixels, const PngOptions& options, PngCompressor& compressor,
                Bytes& file);

/// Whether `file` is a PNG from here, by its `Software` text.
bool is_own_png(const std::filesystem::path& file);

}  // namespace mode13
