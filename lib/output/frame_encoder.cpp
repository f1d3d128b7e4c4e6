#include "output/frame_encoder.hpp"

#include "codec/write_jpeg.hpp"
#include "codec/write_stb.hpp"
#include "codec/y4m.hpp"
#include "core/parallel.hpp"
#include "core/pixels.hpp"

namespace mode13 {

int FrameEncoder::slots_for(Size size) { return pipeline_slots(2 * size.area() * sizeof(Pixel)); }

const Image& FrameEncoder::enlarged(Scale scale) {
  if (scale == Scale{}) return drawn_;
  enlarged_.resize({drawn_.width() * scale.x, drawn_.height() * scale.y});
  enlarge(drawn_.view(), scale, enlarged_.view());
  return enlarged_;
}

/// Puts the frame on the matte, for formats that have no alpha.
void FrameEncoder::flatten() {
  if (is_opaque(drawn_.view())) return;
  Buffer<Pixel> row(drawn_.width());
  for (int y = 0; y < drawn_.height(); ++y) {
    fill(row, pack(options_.gif.matte.value_or(kBlack)) | kAlphaMask);
    draw_over(drawn_.row(y), row);
    std::ranges::copy(row, drawn_.row(y).begin());
  }
}

void FrameEncoder::encode(const Animation& animation, int index) {
  constexpr int kJpegQuality = 92;
  const AnimationInfo& info = animation.info();
  drawn_.resize(info.drawn_size);
  animation.draw(index, drawn_.view());
  switch (format_) {
    case Format::kPng:
      return encode_png(drawn_.view(), {options_.compression, info.scale, info.palette},
                        compressor_, file_);
    case Format::kBmp: return encode_bmp(enlarged(info.scale), file_);
    case Format::kTga: return encode_tga(enlarged(info.scale), file_);
    case Format::kJpeg:
      flatten();
      return encode_jpeg(enlarged(info.scale), options_.gif.quality.value_or(kJpegQuality), file_);
    case Format::kY4m: flatten(); return encode_y4m_frame(enlarged(info.scale).view(), file_);
    default: raw_ = &enlarged(info.scale);
  }
}

ByteSpan FrameEncoder::bytes() const {
  if (raw_ == nullptr) return file_;
  return {reinterpret_cast<const std::uint8_t*>(raw_->values().data()),
          raw_->values().size_bytes()};
}

}  // namespace mode13
