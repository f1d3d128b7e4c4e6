#include "codec/write_jpeg.hpp"

#include <turbojpeg.h>

#include <memory>

#include "mode13/error.hpp"

namespace mode13 {

void encode_jpeg(const Image& image, int quality, Bytes& file) {
  const int subsampling = quality > 90 ? TJSAMP_444 : TJSAMP_420;
  const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), &tjDestroy);
  unsigned long size = tjBufSize(image.width(), image.height(), subsampling);
  file.resize(size);
  unsigned char* bytes = file.data();
  if (tjCompress2(encoder.get(), reinterpret_cast<const unsigned char*>(image.values().data()),
                  image.width(), 0, image.height(), TJPF_RGBX, &bytes, &size, subsampling, quality,
                  TJFLAG_NOREALLOC | TJFLAG_ACCURATEDCT) != 0) {
    throw Error(std::string("cannot encode a JPEG: ") + tjGetErrorStr2(encoder.get()));
  }
  file.resize(size);
}

}  // namespace mode13
