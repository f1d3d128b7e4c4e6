#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/byte_sink.hpp"
#include "mode13/image.hpp"

namespace mode13::test {

struct DecodedGifFrame {
  Image image;  ///< All that is on show. Transparent pixels are 0.
  int delay = 0;
  Rect rect;
  bool has_local_table = false;
};

/// A GIF as giflib reads it, composited apart from the library's own reader.
struct DecodedGif {
  std::vector<DecodedGifFrame> frames;
  /// The first frame of the second play, in a decoder that does not clear between plays.
  Image replayed;
  std::vector<Color> global_table;
  std::optional<int> repeats;  ///< The loop block's count, if there is one.

  /// In hundredths of a second.
  int duration() const;
  const Image& shown_at(int time) const;
};

/// Throws on any fault, an index outside its table included.
DecodedGif decode_gif(ByteSpan bytes);
DecodedGif decode_gif(const std::filesystem::path& file);

}  // namespace mode13::test
