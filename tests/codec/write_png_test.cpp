#include "codec/write_png.hpp"

#include <libdeflate.h>

#include "codec/deflate/deflate.hpp"
#include "codec/deflate/huffman.hpp"
#include "codec/read_picture.hpp"
#include "core/pixels.hpp"
#include "core/random.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/png_decoder.hpp"

namespace mode13 {
namespace {

/// Stretches of noise, of one value, and copied from earlier on, as pictures have.
template <class T, class Make>
void fill_with_stretches(std::span<T> values, Random& random, const Make& make_value) {
  for (std::size_t at = 0; at < values.size();) {
    const int kind = at == 0 ? 0 : random.below(3);
    const std::size_t length = 1 + random.below(1 << random.below(11));
    const std::size_t back = kind == 1 ? 1 : 1 + random.below(1 << random.below(17));
    for (const std::size_t end = std::min(values.size(), at + length); at < end; ++at) {
      values[at] = kind == 0 || back > at ? make_value() : values[at - back];
    }
  }
}

Image patchy_image(Size size, int seed, int colors, bool opaque) {
  Random random(seed, "patchy");
  const Image palette = test::noise_image({colors, 1}, seed, opaque);
  Image image(size);
  fill_with_stretches(image.values(), random, [&] { return palette.at(random.below(colors), 0); });
  return image;
}

Image enlarged_by(const Image& image, Scale scale) {
  Image large({image.width() * scale.x, image.height() * scale.y});
  enlarge(image.view(), scale, large.view());
  return large;
}

TEST_CASE("random pictures come back exactly through libpng", "[png]") {
  Random random(0, "pictures");
  for (int seed = 0; seed < 150; ++seed) {
    const Size size{1 + random.below(1 << random.below(9)), 1 + random.below(1 << random.below(7))};
    const int colors = 1 + random.below(1 << random.below(13));
    const Image image = patchy_image(size, seed, colors, seed % 2 == 0);
    PngOptions options;
    if (seed % 3 == 0) options.scale = {1 + random.below(5), 1 + random.below(3)};
    if (seed % 25 == 0) options.compression = Compression::kBest;
    CAPTURE(seed, size.width, size.height, colors);
    const Bytes file = encode_png(image.view(), options);
    const Image expected = enlarged_by(image, options.scale);
    REQUIRE(test::decode_png(file).image == expected);
    REQUIRE(read_image(file, "file") == expected);
  }
}

TEST_CASE("a PNG of several strips has the same bytes on every machine", "[png]") {
  for (const int colors : {3, 200, 5000}) {
    const Image image = patchy_image({701, 420}, colors, colors, colors != 200);
    const ConstImageView part = image.view().crop({3, 1, 695, 417});
    const Bytes expected = encode_png(part);
    CHECK(test::decode_png(expected).image == Image(part));
    test::on_every_machine([&] { CHECK((encode_png(part) == expected)); });
  }
}

TEST_CASE("Paeth's predictor agrees with libpng's near every tie", "[png]") {
  // Steep slopes make the filter win; small steps make its three distances often equal.
  Random random(0, "slopes");
  Image image({300, 200});
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const auto level = [&](int slope) {
        return static_cast<std::uint8_t>(x * x * slope + y * 3 + random.below(7) / 3);
      };
      image.at(x, y) = pack({level(1), level(0), level(37)});
    }
  }
  test::on_every_machine([&] { CHECK(test::decode_png(encode_png(image.view())).image == image); });
}

TEST_CASE("a PNG takes the smallest kind of pixel that holds its colours", "[png]") {
  const auto kind = [](int colors, Pixel last) {
    Image image({colors, 2});
    for (int x = 0; x < colors; ++x) image.at(x, 0) = image.at(x, 1) = kAlphaMask | (x + 1);
    image.at(colors - 1, 1) = image.at(colors - 1, 0) = last;
    const test::DecodedPng decoded = test::decode_png(encode_png(image.view()));
    CHECK(decoded.image == image);
    return std::pair(decoded.color_type, decoded.depth);
  };
  CHECK(kind(1, 0) == std::pair(3, 1));
  CHECK(kind(2, kAlphaMask) == std::pair(3, 1));
  CHECK(kind(3, kAlphaMask) == std::pair(3, 2));
  CHECK(kind(16, 0x80123456) == std::pair(3, 4));
  CHECK(kind(17, kAlphaMask) == std::pair(3, 8));
  CHECK(kind(256, 0) == std::pair(3, 8));
  CHECK(kind(257, kAlphaMask) == std::pair(2, 8));
  CHECK(kind(257, 0xfe000000) == std::pair(6, 8));
}

TEST_CASE("an indexed PNG keeps a given palette's order", "[png]") {
  std::vector<Color> palette{kWhite, rgb(0xff0000), kBlack, kWhite};
  Image image({3, 1}, pack(kBlack));
  image.at(1, 0) = pack(kWhite);
  const auto written = [&] {
    const test::DecodedPng decoded =
        test::decode_png(encode_png(image.view(), {.palette = palette}));
    CHECK(decoded.image == image);
    return decoded.palette;
  };
  CHECK(written() == palette);

  image.at(2, 0) = pack(kTransparent);
  CHECK(written() == std::vector{kWhite, rgb(0xff0000), kBlack, kWhite, kTransparent});

  while (palette.size() < 256) palette.push_back(rgb(palette.size()));
  image.at(0, 0) = pack(palette[255]);
  std::vector<Color> with_hole = palette;
  with_hole[254] = kTransparent;
  CHECK(written() == with_hole);

  image.at(0, 0) = pack(rgb(0x123456));
  CHECK(written().size() == 3);
}

TEST_CASE("flat, enlarged and tiled pictures make small files", "[png]") {
  CHECK(encode_png(Image({1280, 720}, pack(kWhite)).view()).size() < 1500);

  const Image noise = test::noise_image({40, 30}, 1);
  const std::size_t plain = encode_png(noise.view()).size();
  CHECK(plain < noise.size().area() * 3 + 250);
  CHECK(encode_png(noise.view(), {.scale = {8, 8}}).size() < plain * 2);

  Image tiled({640, 30});
  for (int y = 0; y < 30; ++y) {
    for (int x = 0; x < 640; ++x) tiled.at(x, y) = noise.at(x % 40, y);
  }
  const std::size_t fast = encode_png(tiled.view()).size();
  CHECK(fast < plain * 3 / 2);
  CHECK(encode_png(tiled.view(), {Compression::kBest}).size() < fast);
}

TEST_CASE("deflated pieces join into one stream", "[png]") {
  Random random(0, "deflate");
  deflate::Tokens tokens;
  libdeflate_decompressor* inflater = libdeflate_alloc_decompressor();
  for (int round = 0; round < 120; ++round) {
    const std::size_t size = 2 + random.below(round % 20 == 0 ? 300'000 : 1 << random.below(12));
    Bytes padded(size + 2 * deflate::kDataMargin, 0);
    const std::span data(&padded[deflate::kDataMargin], size);
    // Rare values get the longest codes.
    fill_with_stretches(data, random, [&] {
      return static_cast<std::uint8_t>(std::countr_zero(random.next()) * round);
    });
    const std::size_t cut = 1 + random.below(static_cast<int>(size) - 1);
    Bytes stream;
    Bytes second;
    deflate::compress_piece(data.first(cut), false, tokens, stream);
    deflate::compress_piece(data.subspan(cut), true, tokens, second);
    stream.insert(stream.end(), second.begin(), second.end());

    CAPTURE(round, size, cut);
    Bytes back(size);
    CHECK(libdeflate_deflate_decompress(inflater, stream.data(), stream.size(), back.data(), size,
                                        nullptr) == LIBDEFLATE_SUCCESS);
    CHECK(std::ranges::equal(back, data));
    CHECK(deflate::join_adler32(libdeflate_adler32(1, data.data(), cut),
                                libdeflate_adler32(1, &data[cut], size - cut),
                                size - cut) == libdeflate_adler32(1, data.data(), size));
  }
  libdeflate_free_decompressor(inflater);
}

TEST_CASE("a Huffman code stays complete when its length is limited", "[png]") {
  std::vector<std::uint32_t> counts{1, 1};
  while (counts.size() < 30) counts.push_back(counts.back() + counts[counts.size() - 2]);
  for (const int longest : {5, 7, 15}) {
    std::vector<deflate::Code> codes(counts.size());
    deflate::build_code(counts, longest, codes);
    int filled = 0;
    for (const deflate::Code code : codes) {
      REQUIRE(code.length <= longest);
      filled += 1 << (longest - code.length);
    }
    CHECK(filled == 1 << longest);
    CHECK(codes.back().length < codes.front().length);
  }
}

}  // namespace
}  // namespace mode13
