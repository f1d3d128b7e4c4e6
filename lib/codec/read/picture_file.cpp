#include "codec/read/picture_file.hpp"

#include <fmt/format.h>

#include <array>

#include "codec/png/png_format.hpp"
#include "core/limits.hpp"
#include "mode13/error.hpp"

namespace mode13 {
namespace {

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  std::string_view name;
};

using namespace std::string_view_literals;

/// What people are likely to bring that is not read.
constexpr std::array<Signature, 17> kForeignFormats{{
    {8, "WEBP", "a WebP picture"},
    {4, "ftypavi", "an AVIF picture"},
    {4, "ftyphei", "a HEIC picture"},
    {4, "ftypmif", "a HEIC picture"},
    {4, "ftyp", "a video"},
    {0, "\x1a\x45\xdf\xa3", "a video"},
    {0, "II*\0"sv, "a TIFF picture"},
    {0, "MM\0*"sv, "a TIFF picture"},
    {0, "\xff\x0a", "a JPEG XL picture"},
    {4, "JXL ", "a JPEG XL picture"},
    {0, "8BPS", "a Photoshop file"},
    {0, "DDS ", "a DDS texture"},
    {1, "KTX", "a KTX texture"},
    {0, "qoif", "a QOI picture"},
    {0, "%PDF", "a PDF document"},
    {0, "<", "SVG, HTML or other markup"},
    {0, "version https://git-lfs", "a Git LFS pointer (`git lfs pull` fetches the real file)"},
}};

PictureFile open_by_content(ByteReader reader) {
  if (reader.left() == 0) throw Error("is empty");
  const ByteSpan first = reader.peek(std::min<std::uint64_t>(reader.left(), 32));
  const std::string head(first.begin(), first.end());
  if (head.starts_with(kPngSignature.substr(0, 4))) return open_png(reader);
  if (head.starts_with("GIF8")) return open_gif(reader);
  if (head.starts_with("\xff\xd8")) return open_jpeg(reader);
  if (head.starts_with("BM")) return open_bmp(reader);
  // TGA has no signature, but its second byte is 0 or 1 and its third is one of six types.
  if (head.size() > 2 && first[1] <= 1 && (first[2] & ~8) >= 1 && (first[2] & ~8) <= 3 &&
      (first[1] == 1 || (first[2] & ~8) != 1)) {
    return open_tga(reader);
  }
  for (const Signature& format : kForeignFormats) {
    if (head.find(format.bytes, format.offset) != format.offset) continue;
    throw Error(fmt::format("is {}, which cannot be read; {}", format.name, kSaveAsReadable));
  }
  throw Error(fmt::format("is not a picture of a known kind; {}", kSaveAsReadable));
}

template <class Work>
auto naming_file(const std::string& file, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error({file}, error.diagnostics().front().message);
  }
}

template <class Source>
PictureFile open_named(const Source& source, const std::string& file) {
  PictureFile picture = naming_file(file, [&] { return open_by_content(ByteReader(source)); });
  picture.decode = [file, decode = std::move(picture.decode)](const Patch& patch, ImageView to) {
    naming_file(file, [&] { decode(patch, to); });
  };
  return picture;
}

}  // namespace

PictureFile PictureFile::still(Size size, std::function<void(ImageView)> decode) {
  return {size,
          kForever,
          {Patch{{0, 0, size.width, size.height}}},
          [decode = std::move(decode)](const Patch& /*patch*/, ImageView to) { decode(to); }};
}

void PictureFile::add(const Patch& patch) {
  if (std::ssize(patches) == kMaxFrames) {
    throw Error(fmt::format("has more than {} frames, which is the limit", kMaxFrames));
  }
  patches.push_back(patch);
}

PictureFile open_picture(ByteSpan bytes, const std::string& file) {
  return open_named(bytes, file);
}

PictureFile open_picture(const std::filesystem::path& file) {
  return open_named(file, file.string());
}

void throw_damaged(std::string_view format, std::string_view why) {
  throw Error(fmt::format("is a damaged {}: {}", format, why));
}

}  // namespace mode13
