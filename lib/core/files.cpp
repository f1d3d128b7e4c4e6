#include "core/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "core/text.hpp"
#include "mode13/error.hpp"

namespace mode13 {

Bytes read_file(const std::filesystem::path& path, std::size_t limit) {
  const auto fail = [&](const std::string& why) { return Error({path.string()}, why); };
  std::error_code code;
  const auto status = std::filesystem::status(path, code);
  if (code) throw fail("cannot read: " + code.message());
  if (is_directory(status)) throw fail("is a folder, not a file");
  // Opening a pipe could wait for ever, and a device may never end.
  if (!is_regular_file(status)) throw fail("is a pipe or a device, not a regular file");
  const std::uintmax_t size = std::filesystem::file_size(path, code);
  if (code) throw fail("cannot read: " + code.message());
  if (size > limit) {
    throw fail(fmt::format("is {} MB; the limit is {} MB", size / 1'000'000, limit / 1'000'000));
  }

  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             &std::fclose);
  if (!file) throw fail("cannot read: " + std::generic_category().message(errno));
  Bytes bytes(size);
  if (size > 0 && std::fread(bytes.data(), 1, size, file.get()) != size) {
    throw fail("could not be read to its end");
  }
  return bytes;
}

std::string_view as_text(const Bytes& bytes, const std::filesystem::path& path) {
  std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") ||
      text.substr(0, 2).find('\0') != std::string_view::npos) {
    throw Error({path.string()}, "is UTF-16 or binary, not UTF-8 text; save it as UTF-8");
  }
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  return text;
}

std::filesystem::path resolve(const std::filesystem::path& from, std::string name) {
  std::ranges::replace(name, '\\', '/');
  return from.parent_path() / name;
}

std::string extension_of(const std::filesystem::path& path) {
  return to_lower(path.extension().string());
}

Bytes Inputs::read(const std::filesystem::path& path, std::size_t limit) {
  note(path);
  return read_file(path, limit);
}

std::string Inputs::read_text(const std::filesystem::path& path) {
  return std::string(as_text(read(path, kMaxTextBytes), path));
}

}  // namespace mode13
