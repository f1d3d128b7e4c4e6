#include "texture/text/unicode.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "core/text.hpp"

namespace mode13 {
namespace {

constexpr std::array kLatinAccents{
    Accent{0x300, U"AEIOUaeiou", U"ÀÈÌÒÙàèìòù"},                              // grave
    Accent{0x301, U"AEIOUYaeiouyCcLlNnRrSsZz", U"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź"},  // acute
    Accent{0x302, U"AEIOUaeiouCcGgHhJjSsWwYy", U"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ"},  // circumflex
    Accent{0x303, U"ANOanoIiUu", U"ÃÑÕãñõĨĩŨũ"},                              // tilde
    Accent{0x304, U"AaEeIiOoUu", U"ĀāĒēĪīŌōŪū"},                              // macron
    Accent{0x306, U"AaEeGgIiOoUu", U"ĂăĔĕĞğĬĭŎŏŬŭ"},                          // breve
    Accent{0x307, U"CcEeGgIZz", U"ĊċĖėĠġİŻż"},                                // dot above
    Accent{0x308, U"AEIOUaeiouyY", U"ÄËÏÖÜäëïöüÿŸ"},                          // diaeresis
    Accent{0x30a, U"AaUu", U"ÅåŮů"},                                          // ring above
    Accent{0x30b, U"OoUu", U"ŐőŰű"},                                          // double acute
    Accent{0x30c, U"CcDdEeLlNnRrSsTtZz", U"ČčĎďĚěĽľŇňŘřŠšŤťŽž"},              // caron
    Accent{0x326, U"SsTt", U"ȘșȚț"},                                          // comma below
    Accent{0x327, U"CcGgKkLlNnRrSsTt", U"ÇçĢģĶķĻļŅņŖŗŞşŢţ"},                  // cedilla
    Accent{0x328, U"AaEeIiUu", U"ĄąĘęĮįŲų"},                                  // ogonek
};

/// Soft hyphen, zero-width spaces and joiners, direction marks, emoji selectors, byte-order mark.
constexpr std::u32string_view kInvisible =
    U"\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff";

/// No-break, thin and narrow spaces, which look like the plain one.
constexpr std::u32string_view kSpaces = U"\u00a0\u2009\u202f";
constexpr int kSpacesPerTab = 4;

char32_t decode_character(std::string_view bytes, const Place& place) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  const int ones = std::countl_one(lead);
  if (ones == 1 || ones > 4 || std::ssize(bytes) != std::max(ones, 1)) {
    throw Error(place, "the text is not UTF-8");
  }
  char32_t character = lead & (0x7f >> ones);
  for (const char byte : bytes.substr(1)) character = character << 6 | (byte & 0x3f);
  return character;
}

void append_character(std::u32string& line, char32_t character) {
  for (const Accent& accent : kLatinAccents) {
    if (accent.mark != character || line.empty()) continue;
    const std::size_t index = accent.plain.find(line.back());
    if (index == std::u32string_view::npos) break;
    line.back() = accent.accented[index];
    return;
  }
  if (character == '\t') {
    line.append(kSpacesPerTab, ' ');
  } else if (kSpaces.find(character) != std::u32string_view::npos) {
    line += ' ';
  } else if (kInvisible.find(character) == std::u32string_view::npos) {
    line += character;
  }
}

}  // namespace

std::span<const Accent> latin_accents() { return kLatinAccents; }

std::vector<std::u32string> decode_lines(std::string_view text, const Place& place) {
  std::vector<std::u32string> lines;
  for (const std::string_view bytes : split_lines(text)) {
    std::u32string& line = lines.emplace_back();
    for (const std::string_view character : split_characters(bytes)) {
      append_character(line, decode_character(character, place));
    }
  }
  return lines;
}

std::string describe_character(char32_t character) {
  const std::uint32_t code = character;
  if (code < 0x20 || (code >= 0x7f && code < 0xa0)) {
    return fmt::format("control character U+{:04X}", code);
  }
  const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  std::string bytes(1, static_cast<char>(tail == 0 ? code : 0xff80 >> tail | code >> 6 * tail));
  for (int i = tail - 1; i >= 0; --i) bytes += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
  return fmt::format("\"{}\" (U+{:04X})", bytes, code);
}

}  // namespace mode13
