#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace mode13 {

/// The order of a file manager: `2` before `10`, and letters in either case together.
bool naturally_before(std::string_view a, std::string_view b);

/// `paths`, with each folder replaced by the pictures in it, in natural order.
std::vector<std::filesystem::path> list_pictures(const std::vector<std::filesystem::path>& paths);

}  // namespace mode13
