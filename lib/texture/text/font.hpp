#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "mode13/image.hpp"

namespace mode13 {

/// How much of each texel is inked, from 0 to 255.
using Coverage = Grid<std::uint8_t>;

/// Letter shapes at one size. Lengths are in texels, from the pen on the baseline, y downward.
/// `shift`, from 0 to 1, is how far the pen stands into its texel.
class Font {
 public:
  virtual ~Font() = default;

  /// What messages call it.
  virtual std::string name() const = 0;
  virtual int cap_height() const = 0;
  virtual int line_height() const = 0;

  /// The members below take only characters that the font has.
  virtual bool has(char32_t character) const = 0;

  /// How far the pen moves on to `next`, which is 0 at the end of a line.
  virtual double advance(char32_t character, char32_t next) const = 0;
  virtual Rect box(char32_t character, double shift) const = 0;

  /// A picture of the size of `box`.
  virtual Coverage draw(char32_t character, double shift) const = 0;
};

/// ASCII, Latin-1, Latin Extended-A and some punctuation and symbols.
std::unique_ptr<Font> make_pixel_font();

/// Throws an `Error` that names `path` unless `file` is a whole TrueType or OpenType font.
std::unique_ptr<Font> make_truetype_font(Bytes file, const std::filesystem::path& path, double em);

}  // namespace mode13
