#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mode13/error.hpp"

namespace mode13 {

/// A combining mark, and the letters that have a character of their own with it.
struct Accent {
  char32_t mark;
  std::u32string_view plain;
  std::u32string_view accented;  ///< In the order of `plain`.
};

/// Those of Latin-1, Latin Extended-A and Romanian.
std::span<const Accent> latin_accents();

/// The characters of each line of UTF-8 text, the same however an editor stored them: accents are
/// joined to their letters, tabs become spaces and invisible characters are dropped.
std::vector<std::u32string> decode_lines(std::string_view text, const Place& place);

/// `"é" (U+00E9)`.
std::string describe_character(char32_t character);

}  // namespace mode13
