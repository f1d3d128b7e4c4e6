#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Small string helpers that ignore the locale.
namespace mode13 {

std::string to_lower(std::string_view text);  ///< ASCII letters only.
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// Lines ended by LF, CRLF or CR, without their ends.
std::vector<std::string_view> split_lines(std::string_view text);

/// The UTF-8 characters of `text`, each as its bytes.
std::vector<std::string_view> split_characters(std::string_view text);

/// `a, b or c`.
std::string list_with_or(std::span<const std::string_view> words);

}  // namespace mode13
