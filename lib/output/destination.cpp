#include "output/destination.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/files.hpp"
#include "core/text.hpp"
#include "output/atomic_file.hpp"

namespace mode13 {
namespace {

/// In the order of `Format`.
constexpr std::array<std::string_view, 8> kFormatNames{"png", "jpg",  "bmp",  "tga",
                                                       "gif", "apng", "rgba", "y4m"};

std::string_view name_of(Format format) {
  return kFormatNames.at(static_cast<std::size_t>(format));
}

Format format_of_file(const std::filesystem::path& path, std::optional<Format> asked) {
  const std::string extension = extension_of(path);
  const std::optional<Format> named = format_named(extension.empty() ? "" : extension.substr(1));
  if (asked && named && asked != named && !(asked == Format::kApng && named == Format::kPng)) {
    throw Error({path.string()}, fmt::format("ends in {} but the format is {}; change one of them",
                                             extension, name_of(*asked)));
  }
  if (asked) return *asked;
  if (named) return *named;
  if (is_stream(path)) {
    throw Error(fmt::format("{} needs a format; add --format rgba, y4m, gif or png",
                            path == "-" ? "standard output" : path.string()));
  }
  if (extension.empty()) {
    throw Error({path.string()}, fmt::format("has no extension; write {0}.gif for an animation, "
                                             "{0}.png for a still or {0}/ for a folder of frames",
                                             path.string()));
  }
  throw Error({path.string()}, fmt::format("cannot write {}; the formats are {}. For video, use: "
                                           "-o - --format y4m | ffmpeg -i - clip.mp4",
                                           extension, list_with_or(kFormatNames)));
}

}  // namespace

std::optional<Format> format_named(std::string_view name) {
  const std::string lower = to_lower(name);
  const auto* found = std::ranges::find(kFormatNames, lower == "jpeg" ? "jpg" : lower);
  if (found == kFormatNames.end()) return {};
  return static_cast<Format>(found - kFormatNames.begin());
}

bool is_still(Format format) {
  return format == Format::kPng || format == Format::kJpeg || format == Format::kBmp ||
         format == Format::kTga;
}

Destination parse_destination(const std::filesystem::path& path, std::optional<Format> format,
                              int frames) {
  constexpr int kFewestDigits = 4;
  if (path.empty()) throw Error("the output has no name; try clip.gif, still.png or frames/");
  std::error_code code;
  if (path != "-" && (!path.has_filename() || is_directory(path, code))) {
    const Format kind = format.value_or(Format::kPng);
    if (!is_still(kind)) {
      throw Error({path.string()}, fmt::format("is a folder; name the file, as in {}.{}",
                                               (path / "clip").string(), name_of(kind)));
    }
    const int digits = std::max(kFewestDigits, static_cast<int>(std::to_string(frames - 1).size()));
    return {kind, FramePattern{path, "", digits, fmt::format(".{}", name_of(kind))}, true};
  }
  const Format kind = format_of_file(path, format);
  if (is_still(kind)) return {kind, FramePattern::parse(path)};
  if (FramePattern::parse(path)) {
    throw Error({path.string()}, fmt::format("one {} file holds every frame; leave the number out, "
                                             "or use .png for a file a frame",
                                             name_of(kind)));
  }
  return {kind};
}

}  // namespace mode13
