#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "params/param.hpp"

// The forms that a scene's `palette` takes.
namespace mode13 {

/// A built-in palette's name or a palette file, and its colours.
struct NamedPalette {
  std::vector<Color> colors;
};

template <>
struct Param<NamedPalette> {
  static bool accepts(const Json& json) { return json.string() != nullptr; }
  static void read(const Node& node, NamedPalette& palette, const Rule& rule);
  static Json schema(Schema& schema, const Rule& rule);
};

struct PaletteRamp {
  static constexpr std::string_view kName = "ramp";
  Color from = kBlack;
  std::vector<Color> through;
  Color to = kWhite;
  int steps = 16;

  void describe(Fields& fields);
  void append_to(std::vector<Color>& colors) const;
};

struct PaletteCycle {
  static constexpr std::string_view kName = "palette_cycle";
  int first = 0;
  std::optional<int> last;
  int cycles = 1;
  Place place;

  void describe(Fields& fields);
};

struct PaletteParams {
  static constexpr std::string_view kName = "palette";
  std::vector<Color> colors;  ///< Those given, and then the ramps'.
  int automatic = 0;          ///< How many more to choose.
  int bits = 8;
  std::vector<PaletteCycle> cycles;

  void describe(Fields& fields);
};

/// Declares the key `palette`. Whatever its form, it is read as the object that means the same.
void describe_palette(Fields& fields, std::optional<PaletteParams>& palette);

}  // namespace mode13
