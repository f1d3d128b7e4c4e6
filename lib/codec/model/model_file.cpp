#include "codec/model/model_file.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace mode13 {
namespace {

namespace fs = std::filesystem;

std::string_view unquoted(std::string_view name) {
  const bool quoted = name.size() >= 2 && name.front() == name.back() &&
                      (name.front() == '"' || name.front() == '\'');
  return quoted ? name.substr(1, name.size() - 2) : name;
}

std::string latin1_to_utf8(std::string_view text) {
  std::string converted;
  for (const unsigned char c : text) {
    if (c >= 0x80) converted += static_cast<char>(0xc0 | c >> 6);
    converted += static_cast<char>(c >= 0x80 ? c & 0xbf : c);
  }
  return converted;
}

/// Of names that differ only in case, the first in byte order: a folder's own order is arbitrary.
std::map<std::string, std::string> list_by_lower_case(const fs::path& folder) {
  std::map<std::string, std::string> names;
  std::error_code code;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, code), end;
       !code && entry != end; entry.increment(code)) {
    const std::string name = entry->path().filename().string();
    std::string& held = names[to_lower(name)];
    if (held.empty() || name < held) held = name;
  }
  return names;
}

}  // namespace

void check_model_limit(const Place& place, std::size_t count, std::size_t limit, const char* what) {
  if (count > limit) throw Error(place, fmt::format("too many {}; the limit is {}", what, limit));
}

ModelFile::ModelFile(fs::path path, Bytes bytes, Inputs& inputs, Diagnostics& diagnostics)
    : path_(std::move(path)),
      bytes_(std::move(bytes)),
      inputs_(inputs),
      diagnostics_(diagnostics) {}

void ModelFile::warn(Place place, std::string message) {
  diagnostics_.warn(std::move(place), std::move(message));
}

std::optional<fs::path> ModelFile::find(const Place& written_at, std::string_view name) {
  constexpr std::size_t kLongestPath = 1024;
  name = unquoted(trim(name));
  if (name.empty() || name.size() > kLongestPath) return std::nullopt;
  const fs::path from = written_at.file;
  inputs_.note(resolve(from, std::string(name)));
  for (const std::string& spelling : {std::string(name), latin1_to_utf8(name)}) {
    const fs::path written = resolve({}, spelling);
    for (const fs::path& guess : {written, written.filename(), "textures" / written.filename()}) {
      for (const fs::path& folder : {from.parent_path(), path_.parent_path()}) {
        if (auto found = find_in_any_case(folder, guess)) return found;
      }
    }
  }
  return std::nullopt;
}

std::optional<fs::path> ModelFile::find_in_any_case(fs::path folder, const fs::path& relative) {
  if (!relative.has_filename()) return std::nullopt;
  for (const fs::path& part : relative) {
    std::error_code code;
    if (fs::exists(folder / part, code)) {
      if (part != ".") folder /= part;
      continue;
    }
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) listing->second = list_by_lower_case(folder);
    const auto entry = listing->second.find(to_lower(part.string()));
    if (entry == listing->second.end()) return std::nullopt;
    folder /= entry->second;
  }
  return folder;
}

}  // namespace mode13
