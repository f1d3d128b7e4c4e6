#include "codec/read_picture.hpp"

#include <fmt/format.h>

#include <sstream>

#include "codec/append.hpp"
#include "codec/png/png_chunks.hpp"
#include "codec/write_jpeg.hpp"
#include "codec/write_png.hpp"
#include "codec/write_stb.hpp"
#include "core/files.hpp"
#include "core/random.hpp"
#include "mode13/pictures.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/paths.hpp"
#include "support/png_decoder.hpp"

namespace mode13 {
namespace {

using namespace std::string_literals;
using test::contains;

Image image_at(const std::filesystem::path& path) { return read_image(read_file(path), "file"); }

std::string reading_error(ByteSpan bytes) {
  return test::error_of([&] { read_picture(bytes, "file"); });
}

Image image_of(Size size, const std::vector<Pixel>& pixels) {
  return Image(ConstImageView{pixels.data(), size.width, size.height, size.width});
}

double share_like(const Image& image, const Image& other, int levels) {
  REQUIRE(image.size() == other.size());
  return test::share_within(image, levels, [&](int x, int y) { return other.at(x, y); });
}

/// Fields of a header, each as a value and its number of bytes.
std::string little_endian(std::initializer_list<std::pair<std::int64_t, int>> fields) {
  std::string bytes;
  for (const auto& [value, count] : fields) {
    for (int i = 0; i < count; ++i) bytes += static_cast<char>(i < 8 ? value >> (8 * i) : 0);
  }
  return bytes;
}

constexpr Pixel kRed = 0xff0000ff;
constexpr Pixel kGreen = 0xff00ff00;
constexpr Pixel kBlue = 0xffff0000;

/// With a palette of red, green and blue.
std::string bmp_file(Size size, int bits, int compression, const std::string& data) {
  return "BM" +
         little_endian({{0, 8},
                        {66, 4},
                        {40, 4},
                        {size.width, 4},
                        {size.height, 4},
                        {1, 2},
                        {bits, 2},
                        {compression, 4},
                        {0, 20},
                        {0xff0000, 4},
                        {0xff00, 4},
                        {0xff, 4}}) +
         data;
}

std::string tga_file(Size size, int flags, const std::string& bgra) {
  return little_endian({{0, 2}, {2, 10}, {size.width, 2}, {size.height, 2}, {32, 1}, {flags, 1}}) +
         bgra;
}

/// One pixel of a GIF whose colours are red, green, blue and transparent.
std::string gif_dot(int x, int index, int disposal, int delay = 5) {
  return "!\xf9\x04" + little_endian({{disposal << 2 | 1, 1}, {delay, 2}, {3, 2}}) + "," +
         little_endian({{x, 4}, {1, 2}, {1, 3}, {2, 1}, {2, 1}, {4 | index << 3 | 5 << 6, 3}});
}

std::string gif_file(int width, const std::string& blocks) {
  return "GIF89a" +
         little_endian({{width, 2}, {1, 2}, {0x81, 3}, {0xff, 3}, {0xff00, 3}, {0xff0000, 6}}) +
         blocks + ";";
}

std::vector<Bytes> one_file_of_each_format() {
  const Image image = test::noise_image({9, 7}, 1);
  std::vector<Bytes> files(6);
  files[0] = encode_png(image.view());
  encode_jpeg(image, 90, files[1]);
  encode_bmp(image, files[2]);
  encode_tga(image, files[3]);
  append(files[4], bytes_of(tga_file({2, 1}, 8, "12345678")));
  append(files[5], bytes_of(bmp_file({2, 2}, 8, 1, "\2\1\0\0\2\2\0\1"s)));
  return files;
}

TEST_CASE("every kind of PNG loads as its expected pixels", "[pictures]") {
  const auto folder = test::corpus("images/pngsuite");
  if (!folder) return;
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*folder / "expected")) {
    const std::string name = entry.path().stem().string();
    CAPTURE(name);
    std::string text = test::read_text(entry.path());
    std::ranges::replace_if(
        text, [](char c) { return c < '0' || c > '9'; }, ' ');
    std::istringstream numbers(text);
    const Image image = image_at(*folder / (name + ".png"));
    const double share = test::share_within(image, 0, [&](int x, int y) {
      Pixel pixel = 0;
      for (int shift = 0, value = 0; shift < 32 && numbers >> value; shift += 8) {
        pixel |= static_cast<Pixel>(name.ends_with("16") ? (value + 128) / 257 : value) << shift;
      }
      // The colour of a transparent pixel is not given.
      return pixel < 1 << 24 ? image.at(x, y) & ~kAlphaMask : pixel;
    });
    CHECK(share == 1);
    ++files;
  }
  CHECK(files > 100);
}

TEST_CASE("PNG filters are undone alike on every machine", "[pictures]") {
  const auto folder = test::corpus("images/pngsuite");
  if (!folder) return;
  for (const char* name :
       {"f01n0g08", "f02n2c08", "f03n2c08", "f04n0g08", "basn2c08", "basi6a16"}) {
    const auto path = *folder / (name + ".png"s);
    const Image expected = test::decode_png(path).image;
    test::on_every_machine([&] { CHECK(image_at(path) == expected); });
  }
}

TEST_CASE("BMP and TGA files load as their reference pictures", "[pictures]") {
  const auto images = test::corpus("images");
  if (!images) return;
  std::vector<std::pair<std::string, std::string>> pairs{
      {"bmp/pal1wb.bmp", "bmp/expected/pal1.png"},
      {"bmp/rgb32.bmp", "bmp/expected/rgb24.png"},
      {"bmp/pal8nonsquare.bmp", "bmp/expected/pal8nonsquare-e.png"},
      {"tga/bricks-color.tga", "tga/bricks-color.png"}};
  for (const std::string name :
       {"pal1", "pal4", "pal8", "pal8w124", "pal8w126", "rgb16", "rgb16-565", "rgb24"}) {
    pairs.emplace_back("bmp/" + name + ".bmp", "bmp/expected/" + name + ".png");
  }
  for (const std::string kind : {"os2", "rle", "topdown", "v4"}) {
    pairs.emplace_back("bmp/pal8" + kind + ".bmp", "bmp/expected/pal8.png");
  }
  for (const std::string mode : {"l", "p", "rgba"}) {
    for (const std::string kind : {"bl_raw", "bl_rle", "tl_raw", "tl_rle"}) {
      pairs.emplace_back(fmt::format("tga/200x32_{}_{}.tga", mode, kind),
                         "tga/200x32_" + mode + ".png");
    }
  }
  for (const auto& pair : pairs) {
    CAPTURE(pair.first);
    CHECK(image_at(*images / pair.first) == image_at(*images / pair.second));
  }
}

TEST_CASE("all eight EXIF orientations load upright", "[pictures]") {
  // Orientation, then where the first two pixels of the first stored row belong.
  const std::array<int, 5> turns[] = {{1, 0, 0, 1, 0},   {2, 19, 0, 18, 0}, {3, 19, 9, 18, 9},
                                      {4, 0, 9, 1, 9},   {5, 0, 0, 0, 1},   {6, 9, 0, 9, 1},
                                      {7, 9, 19, 9, 18}, {8, 0, 19, 0, 18}};
  const Image noise = test::noise_image({20, 10}, 2);
  Bytes jpeg;
  encode_jpeg(noise, 95, jpeg);
  const Bytes png = encode_png(noise.view());
  for (const std::array<int, 5>& turn : turns) {
    const std::string exif =
        "II*" + little_endian({{0, 1}, {8, 4}, {1, 2}, {0x112, 2}, {3, 2}, {1, 4}, {turn[0], 8}});
    const std::string segment = "\xff\xe1\0\x22"s + "Exif\0\0"s + exif;
    Bytes turned_jpeg = jpeg;
    turned_jpeg.insert(turned_jpeg.begin() + 2, segment.begin(), segment.end());
    Bytes turned_png(png.begin(), png.begin() + 33);
    append_chunk(turned_png, "eXIf", [&] { append(turned_png, bytes_of(exif)); });
    append(turned_png, ByteSpan(png).subspan(33));

    for (const bool is_png : {false, true}) {
      CAPTURE(turn[0], is_png);
      const Image stored = read_image(is_png ? png : jpeg, "file");
      const Image upright = read_image(is_png ? turned_png : turned_jpeg, "file");
      REQUIRE(upright.width() == (turn[0] < 5 ? 20 : 10));
      CHECK(upright.at(turn[1], turn[2]) == stored.at(0, 0));
      CHECK(upright.at(turn[3], turn[4]) == stored.at(1, 0));
    }
  }
}

TEST_CASE("a JPEG whose Huffman table has too many codes is an error", "[pictures]") {
  Bytes file;
  encode_jpeg(test::noise_image({16, 16}, 1), 90, file);
  const std::array<std::uint8_t, 2> marker{0xff, 0xc4};
  const auto table = std::search(file.begin(), file.end(), marker.begin(), marker.end());
  std::fill_n(table + 5, 16, 0xfe);
  CHECK(test::contains(test::error_of([&] { read_image(file, "file"); }), "damaged JPEG"));
}

TEST_CASE("JPEG files from other programs load", "[pictures]") {
  const auto images = test::corpus("images");
  if (!images) return;
  const Image upright = image_at(*images / "exif/hopper.jpg");
  for (int i = 2; i <= 8; ++i) {
    const Image turned = image_at(*images / fmt::format("exif/hopper_orientation_{}.jpg", i));
    CHECK(share_like(turned, upright, 24) > 0.95);
  }
  CHECK(image_at(*images / "jpeg/peacock.progressive.jpeg") ==
        image_at(*images / "jpeg/peacock.default.jpeg"));
  CHECK(test::distance(image_at(*images / "jpeg/pil_sample_cmyk.jpg").at(0, 0),
                       pack({255, 13, 25})) <= 3);
}

TEST_CASE("run-length BMP has runs, literals and jumps", "[pictures]") {
  const std::string runs4 = "\3\x12\0\0"s + "\0\3\x21\x20\0\0"s + "\0\2\2\0\1\x20\0\1"s;
  CHECK(read_image(bytes_of(bmp_file({3, 3}, 4, 2, runs4)), "file") ==
        image_of({3, 3}, {kRed, kRed, kBlue, kBlue, kGreen, kBlue, kGreen, kBlue, kGreen}));
  const std::string too_long = "\xff\1\0\0\0\2\xff\xff"s;
  CHECK(read_image(bytes_of(bmp_file({1, -2}, 8, 1, too_long)), "file") ==
        image_of({1, 2}, {kGreen, kRed}));
}

TEST_CASE("TGA may run from the right, and unused alpha is opaque", "[pictures]") {
  const std::string blue_then_red = "\xff\0\0\0\0\0\xff\0"s;
  CHECK(read_image(bytes_of(tga_file({2, 1}, 0x10, blue_then_red)), "file") ==
        image_of({2, 1}, {kRed, kBlue}));
  CHECK(read_image(bytes_of(tga_file({2, 1}, 8, blue_then_red)), "file").at(0, 0) == 0xff0000);
  CHECK(read_image(bytes_of(bmp_file({2, 1}, 32, 0, blue_then_red)), "file") ==
        image_of({2, 1}, {kBlue, kRed}));
}

TEST_CASE("GIF frames are disposed of, timed and looped as in a browser", "[pictures]") {
  const std::string twice_more = "!\xff\x0bNETSCAPE2.0\3\1\2\0\0"s;
  const std::string file = gif_file(3, twice_more + gif_dot(0, 0, 1) + gif_dot(0, 1, 3, 0) +
                                           gif_dot(1, 2, 2) + gif_dot(0, 3, 1) + gif_dot(7, 1, 2));
  const Picture picture = read_picture(bytes_of(file), "file");
  const Image red = image_of({3, 1}, {kRed, 0, 0});
  CHECK(picture.frames == std::vector{red, image_of({3, 1}, {kGreen, 0, 0}),
                                      image_of({3, 1}, {kRed, kBlue, 0}), red, red});
  CHECK(picture.ends[1] == Fraction(15, 100));
  CHECK(picture.plays == 3);
  CHECK(read_picture(bytes_of(gif_file(1, gif_dot(0, 0, 1))), "file").plays == 1);

  const ByteSpan no_trailer = bytes_of(file).first(file.size() - 1);
  CHECK(read_picture(no_trailer, "file").frames == picture.frames);
  CHECK(contains(reading_error(no_trailer.first(no_trailer.size() - 1)), "cut short"));
}

TEST_CASE("GIF files from other programs load as their expected frames", "[pictures]") {
  const auto folder = test::corpus("images/gif");
  if (!folder) return;
  const Picture picture = read_picture(read_file(*folder / "animated-red-blue.gif"), "file");
  REQUIRE(picture.frames.size() == 4);
  for (int i = 0; i < 4; ++i) {
    const Bytes nie = read_file(*folder / fmt::format("animated-red-blue.00000{}.nie", i));
    CHECK(test::share_within(picture.frames[i], 0, [&](int x, int y) {
            const std::uint8_t* bgra = &nie[16 + 4 * (y * 64 + x)];
            return pack({bgra[2], bgra[1], bgra[0], bgra[3]});
          }) == 1);
  }
  CHECK(read_picture(read_file(*folder / "different_transparency.gif"), "file").frames[1] ==
        image_at(*folder / "different_transparency_merged.png"));
}

TEST_CASE("APNG frames blend and are disposed of, and the default picture may be no frame",
          "[pictures]") {
  const PngLayout rgba({.opaque = false, .too_many = true}, {});
  Bytes file;
  append_png_header(file, {2, 1}, rgba);
  const auto add_pixels = [&](const Image& image) {
    PngCompressor().append({image.view(), {}, rgba}, Compression::kFast, file);
  };
  append_chunk(file, "acTL", [&] { append(file, bytes_of("\0\0\0\4\0\0\0\0"s)); });
  append_chunk(file, "IDAT", [&] { add_pixels(Image({2, 1}, kGreen)); });
  int sequence = 0;
  const auto add_dot = [&](int x, Pixel color, int disposal, int blend) {
    append_chunk(file, "fcTL", [&] {
      for (const int field : {sequence++, 1, 1, x, 0, 7 << 16}) append_big_endian(file, field);
      append_big_endian(file, disposal << 8 | blend, 2);
    });
    append_chunk(file, "fdAT", [&] {
      append_big_endian(file, sequence++);
      add_pixels(Image({1, 1}, color));
    });
  };
  add_dot(0, kRed, 0, 0);
  add_dot(0, 0x33ff0000, 2, 1);
  add_dot(1, kBlue, 1, 0);
  add_dot(0, 0x33ff0000, 0, 0);
  append_chunk(file, "IEND", [] {});

  const Picture picture = read_picture(file, "file");
  CHECK(picture.frames ==
        std::vector{image_of({2, 1}, {kRed, 0}), image_of({2, 1}, {0xff3300cc, 0}),
                    image_of({2, 1}, {kRed, kBlue}), image_of({2, 1}, {0x33ff0000, 0})});
  CHECK(picture.ends.back() == Fraction(28, 100));
}

TEST_CASE("a JPEG is like its picture, with colour at either resolution", "[pictures]") {
  Image image({50, 1201});
  for (int y = 0; y < image.height(); ++y)
    std::ranges::fill(image.row(y), pack(rgb(y / 5 * 0x010100)));
  for (const int quality : {80, 95}) {
    Bytes file;
    encode_jpeg(image, quality, file);
    const Image back = read_image(file, "file");
    CHECK(share_like(Image(back.view().crop({45, 0, 5, 1201})),
                     Image(image.view().crop({0, 0, 5, 1201})), 6) == 1);
  }
}

TEST_CASE("the frames of a long GIF can be had in any order", "[pictures]") {
  Random random(1, "gif");
  std::string blocks;
  for (int i = 0; i < 200; ++i) {
    const int x = random.below(9);
    const int index = random.below(4);
    blocks += gif_dot(x, index, 1 + random.below(3));
  }
  const test::TempDir folder;
  const std::string file = gif_file(9, blocks);
  const Picture expected = read_picture(bytes_of(file), "file");
  const auto animation = open_pictures({folder.write("a.gif", file)});
  int wrong = 0;
  for (int i = 0; i < 400; ++i) {
    const int index = random.below(200);
    wrong += animation->frame(index) == expected.frames[index] ? 0 : 1;
  }
  CHECK(wrong == 0);
  CHECK(animation->start(200) == 10);
}

TEST_CASE("a picture cut at any byte is an error that names it", "[pictures]") {
  for (const Bytes& file : one_file_of_each_format()) {
    CAPTURE(file[0], file[2]);
    CHECK(reading_error(file) == "no error");
    int accepted = 0;
    for (std::size_t size = 0; size < file.size(); ++size) {
      accepted += reading_error(ByteSpan(file).first(size)).starts_with("file: error: ") ? 0 : 1;
    }
    CHECK(accepted == 0);
  }
}

TEST_CASE("a flipped bit in a PNG is an error or changes nothing", "[pictures]") {
  const Image image = test::noise_image({5, 4}, 3, false);
  const Bytes file = encode_png(image.view());
  int wrong = 0;
  for (std::size_t i = 0; i < file.size(); ++i) {
    Bytes damaged = file;
    damaged[i] ^= 1 << (i % 8);
    if (reading_error(damaged) == "no error" && read_image(damaged, "file") != image) ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("huge and foreign pictures are refused with the reason", "[pictures]") {
  const auto error = [](const std::string& file) { return reading_error(bytes_of(file)); };
  CHECK(contains(error(bmp_file({20000, 20000}, 8, 1, "\0\1"s)), "is 20000x20000; the limit"));
  CHECK(contains(error(bmp_file({12000, 12000}, 24, 0, "")), "cut short"));
  CHECK(contains(error(tga_file({12000, 12000}, 0, "")), "cut short"));
  std::string dots;
  for (int i = 0; i < 10000; ++i) dots += gif_dot(0, 0, 1);
  CHECK(contains(error(gif_file(32000, dots)), "10000 frames of 32000x1; the limit"));
  CHECK(contains(error("RIFF\0\0\0\0WEBPVP8 "s),
                 "is a WebP picture, which cannot be read; save it as PNG"));
  CHECK(contains(error("\0\0\1\0\1\0\x20\x20"s), "not a picture of a known kind"));
  CHECK(contains(error("\x89PNG\n\x1a\n\0\0\0\0"s), "copy it as binary"));
}

}  // namespace
}  // namespace mode13
