#pragma once

#include "codec/write_png.hpp"
#include "core/byte_sink.hpp"
#include "mode13/output.hpp"

namespace mode13 {

/// Encodes frames that stand alone: stills, and those of raw RGBA and Y4M. It keeps its memory
/// from one to the next, so each frame in flight has its own.
class FrameEncoder {
 public:
  FrameEncoder(Format format, const OutputOptions& options) : format_(format), options_(options) {}

  /// How many to use at once on frames of this size.
  static int slots_for(Size size);

  /// Draws and encodes a frame.
  void encode(const Animation& animation, int index);

  /// The last frame encoded.
  ByteSpan bytes() const;

 private:
  const Image& enlarged(Scale scale);
  void flatten();

  Format format_;
  const OutputOptions& options_;
  Image drawn_;
  Image enlarged_;
  PngCompressor compressor_;
  Bytes file_;
  const Image* raw_ = nullptr;
};

}  // namespace mode13
