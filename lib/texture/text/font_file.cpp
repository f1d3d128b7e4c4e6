#include "texture/text/font_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <string_view>

#include "mode13/error.hpp"

namespace mode13 {
namespace {

/// The tables whose offsets and counts are followed. `head` has no plain checksum.
constexpr std::array<std::string_view, 9> kSummedTables{"cmap", "hhea", "hmtx", "maxp", "loca",
                                                        "glyf", "CFF ", "kern", "GPOS"};

ByteSpan font_part(ByteSpan bytes, std::size_t offset, std::size_t length) {
  if (offset + length > bytes.size()) throw Error("the font is cut short or damaged");
  return bytes.subspan(offset, length);
}

std::size_t font_number(ByteSpan bytes, std::size_t offset, std::size_t length) {
  std::size_t value = 0;
  for (const std::uint8_t byte : font_part(bytes, offset, length)) value = value << 8 | byte;
  return value;
}

std::string font_tag(ByteSpan bytes, std::size_t offset) {
  const ByteSpan tag = font_part(bytes, offset, 4);
  return {tag.begin(), tag.end()};
}

std::uint32_t font_checksum(ByteSpan table) {
  std::uint32_t sum = 0;
  for (std::size_t i = 0; i < table.size(); ++i) sum += std::uint32_t{table[i]} << (24 - i % 4 * 8);
  return sum;
}

std::size_t first_font(ByteSpan file) {
  const std::string kind = file.size() < 4 ? "" : font_tag(file, 0);
  if (kind == "ttcf") return font_number(file, 12, 4);
  if (kind == "OTTO" || kind == "true" || kind == std::string_view("\0\1\0\0", 4)) return 0;
  if (kind == "wOFF" || kind == "wOF2") throw Error("WOFF is not read; convert it to .ttf or .otf");
  throw Error("this is not a TrueType or OpenType font");
}

using FontTables = std::map<std::string, ByteSpan>;

FontTables read_font_tables(ByteSpan file, std::size_t start) {
  FontTables tables;
  for (std::size_t i = 0; i < font_number(file, start + 4, 2); ++i) {
    const ByteSpan record = font_part(file, start + 12 + 16 * i, 16);
    const ByteSpan table = font_part(file, font_number(record, 8, 4), font_number(record, 12, 4));
    const std::string tag = font_tag(record, 0);
    if (tables.emplace(tag, table).second && std::ranges::count(kSummedTables, tag) > 0 &&
        font_checksum(table) != font_number(record, 4, 4)) {
      throw Error(fmt::format("the font is damaged: its \"{}\" table fails its checksum", tag));
    }
  }
  return tables;
}

/// Each glyph must have its metrics and its outline inside their tables.
void check_glyph_tables(FontTables tables) {
  if (!tables.contains("glyf") && !tables.contains("CFF ")) {
    throw Error("the font has no outlines that can be read; use a static .ttf or .otf");
  }
  const std::size_t glyphs = font_number(tables["maxp"], 4, 2);
  const std::size_t metrics = font_number(tables["hhea"], 34, 2);
  font_part(tables["hmtx"], 0, 4 * std::max<std::size_t>(metrics, 1));
  const std::size_t entry = font_number(tables["head"], 50, 2) == 0 ? 2 : 4;
  if (!tables.contains("glyf")) return;
  for (std::size_t glyph = 0, previous = 0; glyph <= glyphs; ++glyph) {
    const std::size_t offset = font_number(tables["loca"], glyph * entry, entry) * (4 / entry);
    if (offset < previous || offset > tables["glyf"].size()) {
      throw Error("the font is damaged: its outlines are out of place");
    }
    previous = offset;
  }
}

}  // namespace

std::size_t check_font_file(ByteSpan file, const std::filesystem::path& path) {
  try {
    const std::size_t start = first_font(file);
    check_glyph_tables(read_font_tables(file, start));
    return start;
  } catch (const Error& fault) {
    throw Error({path.string()}, fault.diagnostics().front().message);
  }
}

}  // namespace mode13
