#include "codec/picture_paths.hpp"

#include <algorithm>
#include <array>

#include "core/files.hpp"
#include "core/text.hpp"
#include "mode13/error.hpp"

namespace mode13 {
namespace {

/// With some that cannot be read: an error that names one is better than a missing frame.
constexpr std::array<std::string_view, 12> kPictureExtensions{".png", ".apng", ".jpg",  ".jpeg",
                                                              ".gif", ".bmp",  ".tga",  ".webp",
                                                              ".tif", ".tiff", ".avif", ".heic"};

/// Sorts as plain text in natural order: each number is led by its length.
std::string natural_key(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    std::string_view piece = name.substr(0, std::max<std::size_t>(digits, 1));
    name.remove_prefix(piece.size());
    if (digits > 0) {
      piece.remove_prefix(std::min(piece.find_first_not_of('0'), digits));
      key += {'0', static_cast<char>(piece.size())};
    }
    key += piece;
  }
  return to_lower(key);
}

std::vector<std::filesystem::path> pictures_in(const std::filesystem::path& folder) {
  std::vector<std::pair<std::string, std::filesystem::path>> found;
  std::error_code code;
  for (const auto& entry : std::filesystem::directory_iterator(folder, code)) {
    const std::string name = entry.path().filename().string();
    std::error_code ignored;
    if (name.starts_with('.') || entry.is_directory(ignored) ||
        std::ranges::count(kPictureExtensions, extension_of(name)) == 0) {
      continue;
    }
    found.emplace_back(natural_key(entry.path().stem().string()), entry.path());
  }
  if (code) throw Error({folder.string()}, "cannot read: " + code.message());
  if (found.empty())
    throw Error({folder.string()}, "has no PNG, JPEG, GIF, BMP or TGA files in it");
  std::ranges::sort(found);
  std::vector<std::filesystem::path> paths;
  paths.reserve(found.size());
  for (auto& [key, path] : found) paths.push_back(std::move(path));
  return paths;
}

}  // namespace

bool naturally_before(std::string_view a, std::string_view b) {
  return natural_key(a) < natural_key(b);
}

std::vector<std::filesystem::path> list_pictures(const std::vector<std::filesystem::path>& paths) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& path : paths) {
    std::error_code code;
    if (is_directory(path, code)) {
      std::ranges::move(pictures_in(path), std::back_inserter(files));
    } else {
      files.push_back(path);
    }
  }
  return files;
}

}  // namespace mode13
