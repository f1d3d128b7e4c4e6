#include "color/palette_file.hpp"

#include <fmt/format.h>

#include <charconv>
#include <optional>

#include "codec/read_picture.hpp"
#include "color/nearest.hpp"
#include "color/survey.hpp"
#include "core/color_text.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "mode13/error.hpp"

namespace mode13 {
namespace {

/// Takes a whole number from the front of `text`, if one stands there alone.
std::optional<int> take_number(std::string_view& text) {
  text = trim(text);
  int value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  text.remove_prefix(end - text.data());
  const bool alone = text.empty() || text[0] == ' ' || text[0] == '\t';
  return fault == std::errc{} && alone ? std::optional(value) : std::nullopt;
}

/// Reads a palette a line at a time, passing over blank ones.
class PaletteText {
 public:
  PaletteText(std::string_view text, std::string file) : rest_(text), file_(std::move(file)) {}

  std::vector<Color> read() {
    if (!advance()) return {};
    const std::string first = to_lower(line_);
    if (first == "gimp palette") {
      read_gimp();
    } else if (first == "jasc-pal") {
      read_jasc();
    } else if (line_.starts_with("RIFF") || line_.find('\0') != std::string_view::npos) {
      fail("this is a binary palette; save it as a JASC .pal, a .gpl or a .hex");
    } else {
      read_hex();
    }
    return colors_;
  }

 private:
  bool advance() {
    do {
      if (rest_.empty()) return false;
      const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
      line_ = trim(rest_.substr(0, end));
      rest_.remove_prefix(end);
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
      ++number_;
    } while (line_.empty() || line_[0] == ';' || line_.starts_with("//"));
    return true;
  }

  [[noreturn]] void fail(const std::string& message) const {
    throw Error({file_, number_}, message);
  }

  void add(Color color) {
    if (colors_.size() == kMaxPaletteColors) fail("a palette has at most 256 colours");
    colors_.push_back(color);
  }

  /// `red green blue`, and then anything: a name, or alpha.
  void add_numbers() {
    const auto channel = [&] {
      const int value = take_number(line_).value_or(-1);
      if (value < 0 || value > 255) fail("expected red, green and blue, each from 0 to 255");
      return static_cast<std::uint8_t>(value);
    };
    add(Color{channel(), channel(), channel(), 255});
  }

  void read_gimp() {
    while (advance()) {
      const std::string key = to_lower(trim(line_.substr(0, line_.find(':'))));
      if (line_[0] != '#' && key != "name" && key != "columns" && key != "channels") add_numbers();
    }
  }

  void read_jasc() {
    const auto next = [&] {
      bool more = advance();
      while (more && line_[0] == '#') more = advance();
      return more;
    };
    if (!next() || line_ != "0100") fail("expected the version, 0100");
    const int count = next() ? take_number(line_).value_or(-1) : -1;
    if (count < 0 || !line_.empty()) fail("expected the number of colours");
    while (next()) add_numbers();
    if (std::ssize(colors_) != count) {
      fail(fmt::format("the file promises {} colours and has {}", count, colors_.size()));
    }
  }

  void read_hex() {
    do {
      std::string_view word = line_.substr(0, line_.find_first_of(" \t;,"));
      std::string_view after = trim(line_.substr(word.size()));
      if (after == ",") after = {};
      const bool marked = word.starts_with('#');
      word.remove_prefix(marked ? 1 : word.starts_with("0x") ? 2 : 0);
      const bool digits =
          word.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
      if (marked && (word.empty() || !digits)) continue;  // A comment.
      const std::optional<Color> color = parse_color("#" + std::string(word));
      const bool one_colour =
          after.empty() || after[0] == ';' || after.starts_with("//") || after.starts_with("# ");
      if (!color || word.size() != 6 || !one_colour) {
        fail(
            "expected one colour of six hexadecimal digits, such as ff8000, or a first line of "
            "\"GIMP Palette\" or \"JASC-PAL\"");
      }
      add(*color);
    } while (advance());
  }

  std::string_view rest_;
  std::string file_;
  std::string_view line_;
  int number_ = 0;
  std::vector<Color> colors_;
};

std::vector<Color> colors_of_picture(Image image, const std::string& file) {
  // Transparent pixels become the first colour, so that they add none.
  const auto shows = [](Pixel pixel) { return (pixel & kAlphaMask) != 0; };
  const auto first = std::ranges::find_if(image.values(), shows);
  if (first == image.values().end()) return {};
  const Pixel filler = *first;
  for (Pixel& pixel : image.values()) pixel = (shows(pixel) ? pixel : filler) | kAlphaMask;

  const auto pixels = distinct_colors(image.view(), kMaxPaletteColors);
  if (!pixels) {
    throw Error(
        {file},
        R"(the picture has more than 256 colours; use a strip of flat swatches, or {"auto": 256})");
  }
  std::vector<Color> colors(pixels->size());
  std::ranges::transform(*pixels, colors.begin(), unpack);
  return colors;
}

}  // namespace

std::vector<Color> parse_palette(const Bytes& bytes, const std::filesystem::path& path) {
  const std::string file = path.string();
  const std::string extension = extension_of(path);
  const bool is_text = extension == ".gpl" || extension == ".pal" || extension == ".hex";
  std::vector<Color> colors = is_text ? PaletteText(as_text(bytes, path), file).read()
                                      : colors_of_picture(read_image(bytes, file), file);
  if (colors.empty()) throw Error({file}, "the palette has no colours");
  return colors;
}

}  // namespace mode13
